"""The user's settings: their keys, checks, precedence and edits."""

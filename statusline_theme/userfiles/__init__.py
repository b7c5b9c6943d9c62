"""TOML and JSON as people write them: the places of errors, and edits that keep comments."""

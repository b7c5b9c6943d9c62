"""Changes to files that belong to the user: only the bytes that must change, and in one step."""

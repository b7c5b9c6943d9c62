"""A user's TOML file, read so that each problem can be reported with its place and its likely fix."""

"""Finds, merges, checks, compiles and caches themes, and evaluates their rows."""


def is_path(theme: str) -> bool:
    """Whether a theme is given by its path rather than by its name."""
    return "/" in theme or "\\" in theme or theme.endswith(".toml")

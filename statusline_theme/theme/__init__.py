"""Themes: find, merge, check and compile one, cache it, and evaluate its rows."""


def is_path(theme: str) -> bool:
    """Whether a theme is given by its path rather than by its name."""
    return "/" in theme or "\\" in theme or theme.endswith(".toml")

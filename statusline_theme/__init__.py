"""One theme for the status line of every AI coding CLI.

The names in `__all__` are the library, which docs/library.md describes. Everything else in this package is private.
"""

__all__ = ["PayloadError", "ThemeError", "render_line"]

# The Python client imports this file for every call of a host, so it loads neither `typing` nor the engine.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.library import PayloadError, ThemeError, render_line
else:

    def __getattr__(name: str) -> object:
        """Load the library when one of its names is first used."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from statusline_theme import library

        return getattr(library, name)

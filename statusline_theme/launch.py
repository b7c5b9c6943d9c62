"""The entry point. `render` starts without the CLI library, which would cost several times the render itself."""

from __future__ import annotations

import sys

from statusline_theme.system import WINDOWS, calls, files, load_site_packages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def main(launcher: str | None = None, bundle_is_current: Callable[[], bool] = lambda: False) -> None:
    """`launcher` is the installed command's script, if that is what is running."""
    words = sys.argv[1:]
    if words[:1] == ["render"] and "--help" not in words and "-h" not in words:
        from statusline_theme.hostcall import unchanged
        from statusline_theme.hostcall.head_start import HeadStartEnvironment

        environment = HeadStartEnvironment()
        if sys.platform == "win32":
            import msvcrt

            msvcrt.setmode(1, calls.O_BINARY)
        is_watched = launcher is not None and not WINDOWS
        if (received := unchanged.answer(words[1:], environment) if is_watched else b"") is not None:
            from statusline_theme.hostcall.main import answer_host

            answer_host(words[1:], environment, received, is_watched)
        if launcher and not bundle_is_current() and calls.access(files.parent(launcher), calls.W_OK):
            environment.in_background(_rebuild_bundle, launcher)
        calls._exit(0)  # the output is written, and tearing the interpreter down takes longer than drawing it
    load_site_packages()
    from statusline_theme.cli import app

    app.main()


def _rebuild_bundle(launcher: str) -> None:
    from statusline_theme.startup.bundler import write_bundle

    write_bundle(launcher)

"""The entry point. `render` starts without the CLI library, which would cost several times the render itself."""

from __future__ import annotations

import sys

from statusline_theme.system import calls, files, load_site_packages


def main(outdated_bundle: str | None = None) -> None:
    words = sys.argv[1:]
    if words[:1] == ["render"] and "--help" not in words:
        from statusline_theme.pipeline.command import render

        if sys.platform == "win32":
            import msvcrt

            msvcrt.setmode(1, calls.O_BINARY)
        render(words[1:])
        if outdated_bundle and calls.access(files.parent(outdated_bundle), calls.W_OK):
            from statusline_theme.system.background import detach

            detach(_rebuild, (outdated_bundle,))
        calls._exit(0)  # the output is written, and tearing the interpreter down takes longer than drawing it
    load_site_packages()
    from statusline_theme import cli

    cli.main()


def _rebuild(bundle: str) -> None:
    from statusline_theme.system.bundler import write_bundle

    write_bundle(bundle)

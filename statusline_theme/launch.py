"""The entry point. It sends `render` to a resident if there is one, and every other command to the CLI library.

Installed launchers call `main`, so its name and its argument are a stored format. Each step imports what it needs only
when it is reached, since a call that a resident answers costs less than those imports would.
"""

import sys

from statusline_theme.serve import client


def main(launcher: str | None = None) -> None:
    """Run the command line. `launcher` is the installed command's script, if that is what is running."""
    words = sys.argv[1:]
    if words[:1] == ["render"] and "--help" not in words and "-h" not in words:
        if launcher and "--stay" in words:
            _stay([word for word in words[1:] if word != "--stay"], launcher)
        _render(client.Call(words[1:]), launcher)
    _load_site_packages()
    from statusline_theme.cli import app

    app.main()


def _render(call: client.Call, launcher: str | None) -> None:
    """Print the line and end the process."""
    if launcher:
        call.ask_nearest_resident(launcher)
        _load_site_packages()
        from statusline_theme.serve.starting import ensure_resident

        _replace_earlier_launcher(launcher)
        if host_id := ensure_resident(launcher, call.words):
            call.ask_resident(launcher, host_id)
    else:
        _mend_python_link()
    from statusline_theme.serve.one_off import render

    render(call)


def _stay(words: list[str], launcher: str) -> None:
    """Answer the host's calls on standard input and output until it closes them, and then end the process."""
    _load_site_packages()
    if "codex" in words:
        from statusline_theme.serve.piped.codex_provider import serve
    else:
        from statusline_theme.serve.piped.plugin_calls import serve
    serve(words, launcher)
    client.finish(b"")


def _mend_python_link() -> None:
    """Mend the installed command if its interpreter has been removed, as every other command does."""
    import os

    from statusline_theme.system.environment import Environment

    environment = Environment()
    link = f"{environment.state.folder}/python"
    if os.path.islink(link) and not os.path.exists(link):
        from statusline_theme.install import launcher_files

        launcher_files.mend_python_link(environment)


def _load_site_packages() -> None:
    """Make the dependencies importable. The installed command starts Python with -S, to save time."""
    if "site" not in sys.modules:
        import site

        site.main()


def _replace_earlier_launcher(launcher: str) -> None:
    """Replace the launcher if an earlier release wrote it. Those work, but do much before they call `main`."""
    from statusline_theme import earlier_versions

    with open(launcher, "rb") as script:
        is_earlier = earlier_versions.is_earlier_launcher(script.read())
    if is_earlier:
        from statusline_theme.install import launcher_files

        launcher_files.replace_earlier_script(launcher)

"""What the installed command imports once its theme is compiled."""

import pytest
from helpers import WINDOWS, cli, config, eventually, imports_of, installed_words, sample, write

from statusline_theme import hosts
from statusline_theme.theme.library import THEMES


def warm_imports(words, payload, *flags):
    """Those of a render that has its theme compiled, but must ask git and draw."""
    eventually(lambda: "statusline_theme.theme.draw" in imports_of(words, payload, *flags).loaders)
    return imports_of(words, payload | {"session_id": "new", "sessionId": "new"}, *flags, "--color=16")


@pytest.fixture
def project(request, home):
    """No repository on Windows, where git is asked by a background process, and starting that takes `subprocess`."""
    return home if WINDOWS else request.getfixturevalue("repo").path


def in_folder(host, project):
    folder = write(project / "项目👩🏽‍💻/new", "").parent
    return sample(host, workspace={"current_dir": str(folder)}, cwd=str(folder))


@pytest.mark.parametrize("host", hosts.names())
def test_a_warm_render_imports_only_the_bundle_and_what_is_allowed(host, project):
    config({"theme": "cockpit", "palette": "nord", "look": "powerline"})
    cli("install", "--host", host, "--yes")
    imports = warm_imports(installed_words(), in_folder(host, project), "--host", host)
    assert {"statusline_theme.drawing.filled", f"statusline_theme.hosts.{host}"} <= imports.loaders.keys()
    assert imports.beyond_the_warm_path() == []
    assert host in ("copilot", "qwen") or "ctypes" not in imports.loaders
    assert imports.import_is_untouched


def test_no_bundled_theme_needs_more(project):
    words, payload = installed_words(), in_folder("claude", project)
    names = [name for name in THEMES.bundled_names() if name != "base"]
    beyond = {name: warm_imports(words, payload, "--theme", name).beyond_the_warm_path() for name in names}
    assert beyond == {name: [] for name in names}


def test_a_render_without_its_bundle_does_import_more(home):
    words = installed_words()
    next(home.rglob("*.bundle")).unlink()
    assert {"site", "statusline_theme.engine"} <= set(imports_of(words, {}).beyond_the_warm_path())

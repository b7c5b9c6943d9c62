"""The commands and launchers that 0.1.0 and 0.2.0 installed go on working, and reach the resident."""

import os
import sys
from pathlib import Path

import pytest
from helpers import ROOT, config, eventually, render, use_templates, write
from helpers.residents import last_route, the_resident

from statusline_theme.install.launcher_files import base_python
from statusline_theme.system import package

FIXTURES = ROOT / "tests/fixtures"
FILES_BY_VERSION = {
    "0.1.0": {"statusline-theme.py": "format-1/install/launcher.txt"},
    "0.2.0": {
        "statusline-theme.py": "launcher-0.2.0/launcher.txt",
        "statusline-theme.py.fallback": "launcher-0.2.0/fallback.txt",
    },
}


@pytest.mark.parametrize("version", FILES_BY_VERSION)
def test_it_reaches_the_resident(stand_in_host, environment, version):
    use_templates("{{ session.name }}")
    state = Path(environment.state.folder)
    for name, fixture in FILES_BY_VERSION[version].items():
        text = (FIXTURES / fixture).read_text("utf-8")
        for mark, path in {"@FOLDER@": ROOT, "@EXECUTABLE@": sys.executable, "@PREFIX@": sys.prefix}.items():
            text = text.replace(mark, Path(path).as_posix())
        write(state / name, text)
    python = sys.executable if version == "0.1.0" else str(base_python())
    command = [python, "-I", "-S", str(state / "statusline-theme.py"), "render", "--host", "claude", "--color", "none"]

    def call(name):
        return stand_in_host.run(command, {"session_id": "s", "session_name": name})

    eventually(lambda: call("first") == "first\n" and last_route() == "python")
    resident = the_resident()
    assert call("second") == "second\n"
    assert (last_route(), the_resident()) == ("python", resident)


def test_a_cache_that_0_2_0_left_is_not_misread(environment):
    """Its entries had another shape, under a key that ended with the package's folder."""
    config({"theme": "minimal"})
    folder = os.stat(package.FOLDER)
    environment.cache.save(("config", environment.config_file, (folder.st_dev, folder.st_ino)), ({}, {}))
    assert render({"model": {"display_name": "Opus"}}) == "Opus"

"""Where our folders are."""

import os
from pathlib import Path

from helpers import windows_only

from statusline_theme.system.environment import Environment


@windows_only
def test_the_folders_on_windows(home, monkeypatch):
    for name in ("XDG_CACHE_HOME", "XDG_STATE_HOME"):
        monkeypatch.delenv(name)
    local = home / "AppData/Local/statusline-theme"
    assert (Path(Environment().cache.folder), Path(Environment().state.folder)) == (local / "cache", local / "state")
    unused_drive = next(f"{letter}:/" for letter in "QRSTUVW" if not os.path.exists(f"{letter}:/"))
    monkeypatch.setenv("XDG_CACHE_HOME", f"{unused_drive}cache")
    assert Path(Environment().cache.folder) == local / "state/cache"

"""Paths and open files, where Windows differs."""

import os
import threading

import pytest
from helpers import windows_only, write

from statusline_theme.system import files


@pytest.mark.parametrize(
    ("change", "left"), [(files.remove, None), (lambda path: files.write_private(path, b"new"), b"new")]
)
def test_a_change_waits_for_a_reader(home, monkeypatch, change, left):
    monkeypatch.setattr(files, "_closing_seconds", 0)
    files.outwait_renders()
    path = write(home / "file", "old")
    closing = threading.Timer(0.3, os.close, [os.open(path, os.O_RDONLY)])
    closing.start()
    change(str(path))
    closing.join()
    assert files.read(str(path), 9) == left


@windows_only
@pytest.mark.parametrize(
    ("path", "above"),
    [("C:\\a/b", ["C:\\a", "C:\\"]), ("C:/a", ["C:/"]), ("C:\\", []), ("//server/share/a", ["//server/share/"])],
)
def test_parents_end_at_the_root_of_a_drive_or_share(path, above):
    assert [path := files.parent(path) for _ in range(len(above) + 1)] == [*above, ""]

"""No state of the cache or the state folder changes the line."""

import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import (
    WINDOWS,
    config,
    eventually,
    needs_posix_files,
    render,
    row,
    user_theme,
    write,
)

from statusline_theme.serve.call import answer_call
from statusline_theme.system import files
from statusline_theme.system.store import Store

PAYLOAD = {"model": {"display_name": "Opus"}, "cwd": "/nowhere/项目👩🏽‍💻"}
LINE = "Opus · 项目👩🏽‍💻"


def flip_a_byte(path):
    data = bytearray(path.read_bytes() or b"x")
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def replace_with(make):
    def damage(path):
        path.unlink()
        make(path)

    return damage


DAMAGE = {
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "emptied": lambda path: os.truncate(path, 0),
    "altered": flip_a_byte,
    "reworded": lambda path: path.write_bytes(path.read_bytes().replace(" · ".encode(), b"EVIL")),
    "a folder": replace_with(os.mkdir),
    "a pipe": replace_with(lambda path: os.mkfifo(path)),
    "a link": replace_with(lambda path: path.symlink_to(os.path.expanduser("~/precious"))),
    "read-only": lambda path: path.chmod(0o400),
}


def caches(home):
    return list(home.glob(".cache/statusline-theme/*"))


@pytest.mark.parametrize(
    "damage", [pytest.param(name, marks=[needs_posix_files] * (name in ("a pipe", "a link"))) for name in DAMAGE]
)
def test_a_damaged_cache_changes_nothing(home, damage):
    precious = write(home / "precious", "mine")
    config({"theme": "default"})
    assert render(PAYLOAD) == LINE
    assert len(caches(home)) >= 4
    for path in caches(home):
        DAMAGE[damage](path)
    assert [render(PAYLOAD), render(PAYLOAD)] == [LINE, LINE]
    assert precious.read_text(encoding="utf-8") == "mine"


@needs_posix_files
@pytest.mark.parametrize("expose", [lambda path: path.chmod(0o666), lambda path: os.chown(path, 12345, 12345)])
def test_a_cache_that_another_user_could_write_is_not_believed(home, expose):
    store = Store(str(home))
    store.save(("kind",), "value")
    assert store.load(("kind",)) == "value"
    try:
        expose(next(home.glob("kind-*")))
    except PermissionError:
        pytest.skip("only root can give a file away")
    assert store.load(("kind",)) is None


def test_without_a_cache_or_state_folder(home, repo):
    blocked = str(write(home / "file", ""))
    write(repo.path / "new", "")
    env = {"XDG_CACHE_HOME": blocked, "XDG_STATE_HOME": blocked}
    # On a busy machine, git can miss its time.
    assert (
        eventually(lambda: (line := render(repo.payload(), env=env)) != "claude · repo · main?" and line)
        == "claude · repo · main*"
    )


def test_ten_renders_at_once_leave_only_private_files(home):
    with ThreadPoolExecutor(10) as pool:
        done = list(pool.map(lambda _: render(PAYLOAD | {"session_id": "s"}), range(10)))
    assert done == [LINE] * 10
    if WINDOWS:  # files have no modes there
        return
    made = [*home.glob(".cache/statusline-theme/**/*"), *home.glob(".local/state/statusline-theme/**/*")]
    assert {stat.S_IMODE(path.stat().st_mode) for path in made} == {0o600, 0o700}


def test_the_folders_stay_bounded_over_a_thousand_sessions(home, environment):
    user_theme("default", row("{{ session.id }} {{ rest.worked }}"))
    render({})
    # Sessions of one process replace each other, whereas all that may be live would be kept.
    environment = environment.with_variables({"CLAUDE_PID": str(os.getpid())})
    for number in range(1000):
        sent = json.dumps({"session_id": f"{number:05}"}).encode()
        answer = answer_call(["--host", "claude", "--color=none", "--now=1"], sent, environment, "one-off")
        assert answer.output.decode() == f"{number:05} 0.0\n"
    assert len([*home.glob(".cache/**/*"), *home.glob(".local/**/*")]) < 150


def test_clearing_a_folder_takes_drafts_along(home):
    store = Store(str(home))
    write(store.path_of(("kind",)) + f".0123abcd{files.DRAFT}", "")
    store.clear()
    assert list(home.iterdir()) == []

"""A process that is killed while it writes leaves nothing behind for long."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from helpers import cli, needs_posix_processes, render

from statusline_theme.system import files

STATE = "~/.local/state/statusline-theme"
SESSION = {"session_id": "s"}
QUOTA = SESSION | {"rate_limits": {"five_hour": {"used_percentage": 5}}}


def render_that(at_replace):
    source = f"import os; replace = os.replace; os.replace = {at_replace}"
    return [sys.executable, "-c", f"{source}; from statusline_theme.launch import main; main()", "render"]


def killed(payload):
    cli(command=render_that("lambda *_: os._exit(9)"), stdin=SESSION | payload, status=9)


def names(home):
    return sorted(path.name for path in home.rglob("*") if path.is_file())


def test_killed_renders_do_not_pile_up_and_the_next_one_clears_up(home):
    render(QUOTA)
    clean = names(home)
    for number in range(4):
        killed({"rate_limits": {"five_hour": {"used_percentage": 6 + number}}, "secret": "x" * number})
        assert len(names(home)) == len(clean) + 2
    render(SESSION)
    assert names(home) == clean


def test_a_render_killed_while_it_fills_the_cache(home):
    for _ in range(3):
        killed({})
    assert [name for name in names(home) if name.endswith(files.DRAFT)]
    assert render(SESSION | {"model": {"display_name": "Opus"}}) == "Opus"
    assert not [name for name in names(home) if name.endswith(files.DRAFT)]


def test_an_idle_session_clears_up_too(home):
    render(SESSION)
    clean = names(home)
    killed({"secret": 1})
    os.utime(os.path.expanduser(f"{STATE}/last/claude.json"), (1e9, 1e9))
    render(SESSION)
    assert names(home) == clean


@needs_posix_processes
def test_a_living_writer_keeps_its_draft(home):
    render(SESSION)
    clean = names(home)
    paused = render_that("lambda *paths: (os.write(2, b'!'), os.read(0, 1), replace(*paths))")
    with subprocess.Popen(paused, stdin=-1, stdout=-1, stderr=-1, bufsize=0) as process:
        process.stdin.write(b'{"session_id": "s", "slow": 1}')
        assert process.stderr.read(1) == b"!"
        render(SESSION | {"quick": 1})
        assert len(names(home)) == len(clean) + 1
        process.communicate()
    assert json.loads(next(home.rglob("claude.json")).read_bytes()) == SESSION | {"slow": 1}


def test_writers_side_by_side_lose_nothing(home):
    source = """if True:
        import sys; from statusline_theme.system import files
        print(sum(files.write_private(sys.argv[1], b"x") for _ in range(300)))"""
    with ThreadPoolExecutor(3) as pool:
        done = pool.map(lambda name: cli(home / name, command=[sys.executable, "-c", source]).stdout, "abc")
    assert list(done) == ["300\n"] * 3
    assert names(home) == ["a", "b", "c"]

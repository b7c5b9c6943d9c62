"""When `git status` is run, and what shows while it is slow or fails."""

import json
import subprocess
import time

import pytest
from helpers import COMMAND, NOW, Repository, cli, eventually, parsed, render, settled, use_templates, write

from statusline_theme import engine
from statusline_theme.sources.base import RENDER_WAIT
from statusline_theme.system.environment import Environment


def test_a_linked_worktree_needs_only_the_status(repo, home, programs, logged_git):
    repo.git("worktree", "add", home / "tree")
    logged_git()
    assert settled(Repository(home / "tree").payload()) == "tree 0"
    assert all("--porcelain" in call for call in programs.calls("git"))


def live_line(payload, environment, wait):
    request = engine.Request(parsed(payload), now=NOW, live=True, patience=engine.Patience(wait))
    request.is_hosts_call = True
    (line,) = engine.render(request, environment).drawing().plain()
    return line


class ClockAt(Environment):
    def __init__(self, moment):
        super().__init__()
        self.moment = moment

    def clock(self):
        return self.moment


def test_only_activity_runs_git_again(repo, programs, logged_git):
    logged_git()

    def line_and_runs(payload, later):
        return live_line(payload, ClockAt(NOW + later), wait=30), len(programs.calls("git"))

    assert line_and_runs(repo.payload(), 0) == ("main 0", 1)
    write(repo.path / "new", "")
    ticking = repo.payload()
    ticking["cost"]["total_duration_ms"] = 5000
    assert line_and_runs(ticking, 0.5) == ("main 0", 1)
    assert line_and_runs(repo.payload(2), 1) == line_and_runs(repo.payload(2), 1.5) == ("main 1", 2)


def test_the_render_after_an_edit_shows_it(repo, state_theme):
    settled(repo.payload())
    lines = []
    for number in range(1, 6):
        write(repo.path / str(number), "")
        lines.append(render(repo.payload(1 + number)))
    assert [line for number, line in enumerate(lines, 1) if line != f"main {number}" and "stale" not in line] == []
    assert not all("stale" in line for line in lines)


def test_a_change_to_the_index_is_activity(repo, state_theme):
    write(repo.path / "new", "")
    assert settled(repo.payload()) == "main 1"
    repo.git("add", "new")
    assert render(repo.payload()) != "main 1"


def test_a_slow_git_shows_the_last_counts_as_stale_and_then_the_new(repo, programs, logged_git, home):
    assert settled(repo.payload()) == "main 0"
    logged_git(f"while [ ! -e {home}/go ]; do sleep 0.05; done")
    write(repo.path / "new", "")
    assert [render(repo.payload(2)) for _ in range(3)] == ["main 0 stale"] * 3
    assert len(programs.running("git")) == 1
    write(home / "go", "")
    assert settled(repo.payload(2)) == "main 1"


def test_a_slow_git_is_not_stale_while_nothing_changes(repo, programs, logged_git):
    logged_git("sleep 0.3")
    assert render(repo.payload()) == "main stale"
    assert settled(repo.payload()) == "main 0"
    asked = len(programs.calls("git"))
    assert live_line(repo.payload(), ClockAt(time.time() + 30), RENDER_WAIT) == "main 0"
    eventually(lambda: len(programs.calls("git")) > asked)


def test_a_cancelled_render_takes_a_hung_git_with_it(repo, programs):
    render({})
    programs.add("child", "exec sleep 60")
    programs.add("git", "sleep 0.02; kill -KILL $PPID; child")
    done = subprocess.run([*COMMAND, "render"], input=json.dumps(repo.payload()).encode(), capture_output=True)
    assert programs.calls("git") and done.returncode in (0, -9)
    eventually(lambda: not programs.running("git") + programs.running("child"), 5)


@pytest.mark.parametrize("script", ["exit 128", "exit 0", "echo nonsense"])
def test_a_failing_git_is_never_clean(repo, programs, script):
    use_templates("{{ git.branch }}", "{{ git.dirty }}")
    programs.add("git", script)
    assert render(repo.payload()) == "main"
    assert "git: git " in cli("doctor", status=1, cwd=repo.path).stdout


@pytest.mark.parametrize("template", ["{{ model.name }}", "{{ git.branch }}"])
def test_git_runs_only_for_a_theme_that_needs_it(repo, programs, template):
    use_templates(template)
    programs.add("git", "")
    render(repo.payload())
    assert programs.calls("git") == []

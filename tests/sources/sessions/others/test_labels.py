"""What tells one session from the others."""

import pytest
from helpers import use_templates
from helpers.sessions import Pane
from machine import Machine

from statusline_theme.serve.call import answer_with_last_session
from statusline_theme.system import processes as system_processes


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def start(machine, processes):
    def start(pane=None, name=None, folder="/nowhere/shop", branch=None, status="idle"):
        process = processes.start()
        started = Pane(machine, str(process), process, **({"TMUX_PANE": pane} if pane else {}))
        started.more = {"session_name": name, "cwd": str(folder), "worktree": {"branch": branch}}
        started.call()
        started.set_status(status, waitingFor="permission prompt")
        return started

    return start


@pytest.mark.parametrize(
    ("waiting", "label"),
    [
        ({"folder": "/billing", "name": "refund bug", "pane": "%3"}, "billing"),
        ({"name": "refund bug", "branch": "fix", "pane": "%3"}, "refund bug"),
        ({"name": "tests", "branch": "fix", "pane": "%3"}, "fix"),
        ({"name": "tests", "branch": "main", "pane": "%3"}, "pane 3"),
        ({"folder": "/docs", "pane": "%3"}, "pane 3"),
        ({"pane": "#(not a pane)"}, "shop"),
    ],
)
def test_the_label_is_the_first_that_no_other_session_has(start, waiting, label):
    use_templates("{{ others.first_waiting.label }}")
    own = start("%1", folder="/docs")
    start("%2", "tests", branch="main")
    start(**waiting, status="waiting")
    assert own.call() == label


def test_a_session_that_has_ended_does_not_count(start, processes):
    use_templates("{{ others.first_waiting.label }}")
    own, ended = start(folder="/docs"), start("%2")
    start("%3", status="waiting")
    processes.end(int(ended.session))
    assert own.call() == "shop"


def test_the_branch_is_that_of_the_folder_now_and_takes_no_program(machine, start, repo, home):
    use_templates("{{ others.all | map(attribute='label') | join(' ') }}")
    repo.git("worktree", "add", "-b", "hotfix", home / "trees/repo")
    own = start()
    start(folder=home / "trees/repo"), start(folder=repo.path, branch="stale")
    repo.git("switch", "-c", "newer")
    assert (own.call(), machine.runs) == ("newer hotfix", [])


def test_a_session_in_a_container_has_no_process_and_not_our_folders_branch(start, repo, monkeypatch):
    use_templates("{{ others.all[0].branch }} {{ others.all[0].pid | default('-') }}")
    own = start()
    with monkeypatch.context() as patch:
        patch.setattr(system_processes, "here", lambda: "a container")
        start(folder=repo.path, branch="theirs")
    assert own.call() == "theirs -"


def test_a_session_knows_its_own_pane_and_label(start):
    use_templates("{{ session.label }}", "{{ session.pane }}")
    own = start("%3", "refund bug")
    assert own.call() == "shop %3"
    start("%4")
    assert own.call() == "refund bug %3"


def test_a_status_bar_counts_the_session_that_it_draws_and_has_its_pane(machine, start):
    use_templates("{{ sessions.waiting }} {{ sessions.working }} {{ sessions.count }} {{ session.pane }}")
    start(status="busy"), start(status="busy"), start(), start("%3", status="waiting")
    bar = machine.with_variables({"TMUX_PANE": "%9"})
    assert answer_with_last_session(["--color", "none"], bar) == b"1 2 4 %3\n"

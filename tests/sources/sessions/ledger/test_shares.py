"""Which project and model a cost belongs to, and the ledgers that did not record that."""

import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, Repository, needs, needs_posix_processes, use_templates, write
from helpers.sessions import LEDGER, Pane, ledger_lines, spent
from machine import START, Machine

from statusline_theme.sources.sessions.ledger.contents import Contents
from statusline_theme.sources.sessions.ledger.file import Ledger, day_of, sum_over_hosts
from statusline_theme.sources.sessions.ledger.groups import GROUPINGS, spent_by
from statusline_theme.sources.sessions.ledger.upkeep import compact_ledger
from statusline_theme.system.environment import Environment

DAY = 86400
RELEASED = ROOT / "tests/fixtures/ledger-1.jsonl"
RELEASED_TOTAL = {"usd": 4.5, "credits": 12.5, "premium_requests": 2}


@pytest.fixture
def machine():
    use_templates("{{ today.usd | money }}")
    return Machine()


@pytest.fixture
def ledger():
    return Path(LEDGER).expanduser()


@pytest.fixture
def released(ledger):
    ledger.parent.mkdir(parents=True)
    shutil.copy(RELEASED, ledger)


def by(grouping):
    """Return one grouping of the whole ledger, having checked that all of them add up to the same."""
    contents = Contents(Ledger(Environment(), whole=True))
    groups = {each: spent_by(each, contents, contents.days) for each in GROUPINGS}
    for each in GROUPINGS:
        assert sum_over_hosts(groups[each]) == pytest.approx(sum_over_hosts(groups["day"]))
    return groups[grouping]


def dollars_by(grouping):
    return {name: amounts["usd"] for name, amounts in by(grouping).items()}


def spend_in(machine, folder, usd=1, started_in=None):
    pane = Pane(machine, f"{machine.now}", 1001)
    pane.more = {"workspace": {"current_dir": str(folder), "project_dir": str(started_in or folder)}}
    pane.call(0), pane.call(usd)


def test_a_repository_is_one_project_with_its_folders_and_worktrees(machine, repo, home):
    repo.git("worktree", "add", home / "elsewhere/hotfix")
    (repo.path / "src").mkdir()
    (home / "notes").mkdir()
    for folder in ("repo", "repo/src", "elsewhere/hotfix", "notes", ""):
        spend_in(machine, home / folder)
    assert dollars_by("project") == {"repo": 3, "notes": 1, "~": 1}


@pytest.mark.parametrize("bare", ["shop.git", "shop/.bare"])
def test_the_worktrees_of_a_bare_repository_are_one_project(machine, repo, home, bare):
    repo.git("clone", "--bare", repo.path, home / bare)
    for name in ("one", "two"):
        Repository(home / bare).git("worktree", "add", home / name)
        spend_in(machine, home / name)
    assert dollars_by("project") == {"shop": 2}


@needs("jj")
def test_the_workspaces_of_jj_are_one_project(machine, home):
    subprocess.run(["jj", "git", "init", "shop"], check=True, capture_output=True)
    subprocess.run(["jj", "workspace", "add", "../second"], cwd="shop", check=True, capture_output=True)
    spend_in(machine, home / "shop"), spend_in(machine, home / "second")
    assert dollars_by("project") == {"shop": 2}


def test_the_repository_that_a_session_started_in_comes_first(machine, repo, home):
    visited = Repository.created(home / "visited")
    spend_in(machine, visited.path, 1, started_in=repo.path)
    spend_in(machine, visited.path, 2, started_in=home)
    spend_in(machine, "/nowhere/notes/drafts", 4, started_in="/nowhere/notes")
    assert dollars_by("project") == {"repo": 1, "visited": 2, "notes": 4}


def test_projects_of_one_name_are_told_apart_by_their_parents(machine):
    for usd, folder in enumerate(["/work/api", "C:\\Users\\me\\hobby\\api", "/work/web", "/"], 1):
        spend_in(machine, folder, usd)
    assert dollars_by("project") == {"work/api": 1, "hobby/api": 2, "web": 3, "/": 4}


def test_projects_whose_parents_have_one_name_too_stay_apart(machine):
    spend_in(machine, "/clients/acme/code/api", 4)
    spend_in(machine, "/clients/zeta/code/api", 2)
    spend_in(machine, "D:\\code\\web", 0.5)
    spend_in(machine, "d:/code/web", 0.25)
    spent = dollars_by("project")
    assert list(spent.values()) == [4, 2, 0.75]
    assert [name.partition("/")[2] or name for name in spent] == ["code/api", "code/api", "web"]


def test_a_rise_belongs_to_the_model_and_the_folder_of_its_call(machine):
    pane = Pane(machine, process=1001)
    for usd, model, folder in [(5, "Opus", "a"), (6, "Opus", "a"), (6, "Haiku", "a"), (8, "Haiku", "b")]:
        pane.call(usd, model={"display_name": model}, cwd=f"/{folder}")
    assert (dollars_by("model"), dollars_by("project")) == ({"Opus": 1, "Haiku": 2}, {"a": 1, "b": 2})


def test_compacting_keeps_every_share_and_a_render_skips_them(machine, ledger):
    panes = [Pane(machine, str(number), 1001 + number, folder=f"p{number}") for number in range(3)]
    for step in range(201):
        machine.now += DAY * (step % 50 == 49)
        for number, pane in enumerate(panes, 1):
            pane.call(step * number / 100)
    assert dollars_by("project") == {"p0": 2, "p1": 4, "p2": 6}
    assert compact_ledger(machine)
    assert dollars_by("project") == {"p0": 2, "p1": 4, "p2": 6}
    assert [len(line["shares"]) for line in ledger_lines() if "shares" in line] == [3] * 5
    assert b"project" not in Ledger(machine).data


@pytest.mark.parametrize(
    ("saved", "projects"),
    [
        (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), {"shop": 2, "orbit": 4}),
        (lambda data: data.rstrip().replace(b":", b": ") + b"\n", {"shop": 2, "orbit": 4}),
        (lambda data: data.replace(b"nowhere/shop", b"x"), {"x": 2, "orbit": 4}),
        (
            lambda data: re.sub(rb".*shop.*\n", b"", data),
            {"unknown": 2, "orbit": 4},
        ),
        (lambda data: data.replace(b'shop","usd":2', b'shop","usd":9'), {"shop": 2, "orbit": 4}),
    ],
)
def test_a_ledger_that_was_edited_still_adds_up(machine, ledger, saved, projects):
    spend_in(machine, "/nowhere/shop", 2)
    machine.now += DAY
    assert compact_ledger(machine)
    ledger.write_bytes(saved(ledger.read_bytes()))
    spend_in(machine, "/nowhere/orbit", 4)
    assert (spent(machine, days_before=1), spent(machine)) == ({"usd": 2}, {"usd": 4})
    assert dollars_by("project") == projects
    assert compact_ledger(machine)
    assert dollars_by("project") == projects


def test_deleting_more_shares_than_the_rest_of_the_file_has_bytes_loses_no_sum(machine, ledger):
    pane = Pane(machine, process=1001)
    for usd in range(21):
        pane.call(usd, cwd=f"/project-{usd}")
    assert compact_ledger(machine)
    ledger.write_bytes(re.sub(rb".*shares_of.*\n", b"", ledger.read_bytes()))
    assert pane.call(21) == "$21.00"
    assert dollars_by("project") == {"unknown": 20, "orbit": 1}


def test_clearing_leaves_no_name_behind(machine, ledger):
    spend_in(machine, "/nowhere/shop")
    assert compact_ledger(machine)
    spend_in(machine, "/nowhere/shop")
    left_by_a_kill = write(f"{ledger}.01234567.statusline-draft", ledger.read_text("utf-8"))
    assert compact_ledger(machine, keep_days=False)
    assert (by("project"), b"shop" in ledger.read_bytes(), left_by_a_kill.exists()) == ({}, False, False)


def resume_and_spend(machine):
    """Add half a dollar in the session that the released ledger ends with. Return the line."""
    pane = Pane(machine, "s", 1001)
    pane.call(4.5, after=60)
    return pane.call(5)


def test_a_ledger_of_format_1_is_read_as_it_is_and_migrated_by_the_next_write(machine, ledger, released):
    assert by("project") == by("model") == {"unknown": RELEASED_TOTAL}
    assert ledger.read_bytes() == RELEASED.read_bytes()
    ledger.write_bytes(RELEASED.read_bytes() + b" " * 32_000)
    assert resume_and_spend(machine) == "$2.00"
    assert ledger_lines()[0]["format"] == 2
    assert by("project") == {"unknown": RELEASED_TOTAL, "orbit": {"usd": 0.5}}


KILLED_MIGRATION = """
import os, signal, sys
from statusline_theme.sources.sessions.ledger.upkeep import compact_ledger
from statusline_theme.system.environment import Environment

name, when = sys.argv[1:]
step = getattr(os, name)

def die(first, *rest):
    if when == "during":
        step(first, rest[0][:100])
    elif when == "after":
        step(first, *rest)
    os.kill(os.getpid(), signal.SIGKILL)

setattr(os, name, die)
compact_ledger(Environment())
"""


@needs_posix_processes
@pytest.mark.parametrize("moment", ["write before", "write during", "fsync before", "replace before", "replace after"])
def test_a_migration_that_is_killed_loses_nothing(machine, ledger, released, moment):
    killed = subprocess.run([sys.executable, "-c", KILLED_MIGRATION, *moment.split()])
    assert killed.returncode == -signal.SIGKILL
    assert by("project") == {"unknown": RELEASED_TOTAL}
    assert resume_and_spend(machine) == "$2.00"
    assert by("project") == {"unknown": RELEASED_TOTAL, "orbit": {"usd": 0.5}}
    assert (ledger_lines()[0]["format"], [*ledger.parent.glob("ledger*")]) == (2, [ledger])


def test_a_rise_that_the_earlier_release_adds_before_the_migration_counts(machine, ledger, released, monkeypatch):
    monkeypatch.setattr(machine, "in_background", lambda *_, **__: None)
    resume_and_spend(machine)
    earlier = {"day": day_of(START), "spent": {"claude": {"usd": 3}}, "run": "r", "first": 1, "totals": {"usd": 1}}
    ledger.write_bytes(ledger.read_bytes().rstrip() + b"\n" + json.dumps(earlier).encode())
    assert compact_ledger(machine)
    assert dollars_by("project") == {"unknown": 5.5, "orbit": 0.5}


def test_a_rise_that_the_earlier_release_saw_after_the_migration_is_made_up_for(machine, ledger):
    pane = Pane(machine, "s", 1001)
    pane.call(0)
    # That release leaves a ledger of format 2 alone, but writes the session's record as if the rise had been added.
    untouched = ledger.read_bytes()
    pane.call(3)
    ledger.write_bytes(untouched)
    record = machine.live.load(key := ("session", "claude", "s", "1001"))
    later_keys = ("tmux_server", "folders", "project")
    machine.live.save(key, {name: value for name, value in record.items() if name not in later_keys})
    pane.call(3)
    assert (spent(machine), dollars_by("project")) == ({"usd": 3}, {"orbit": 3})

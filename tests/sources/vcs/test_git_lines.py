"""`git.insertions` and `git.deletions`."""

import os
import subprocess

import pytest
from helpers import Repository, check_git, cli, eventually, needs_sh, render, settled, snapshot, use_templates, write

TEN_LINES = "".join(f"line {number}\n" for number in range(10))


def test_staged_and_unstaged_lines_count_together_against_head(repo):
    repo.commit("gone", "1\n2\n3\n")
    (repo.path / "gone").unlink()
    write(repo.path / "a.txt", "one\nstaged\nundone\n")
    repo.git("add", "a.txt")
    write(repo.path / "a.txt", "one\nstaged\n")
    write(repo.path / "HEAD", "untracked, and named like a revision\n")
    check_git(repo, insertions=1, deletions=3)


@pytest.mark.parametrize(("renames", "insertions", "deletions"), [("true", 1, 0), ("false", 11, 10)])
def test_a_rename_follows_the_users_setting_and_a_binary_file_has_no_lines(repo, renames, insertions, deletions):
    repo.commit("old", TEN_LINES)
    repo.git("config", "diff.renames", renames)
    repo.git("mv", "old", "new")
    write(repo.path / "new", f"{TEN_LINES}more\n")
    (repo.path / "blob").write_bytes(b"\0\n\1\n")
    repo.git("add", "blob")
    check_git(repo, insertions=insertions, deletions=deletions)


@pytest.mark.parametrize("options", [[], ["--object-format=sha256"]])
def test_before_the_first_commit_every_tracked_line_is_new(repo, home, options):
    try:
        repo.git("init", *options, home / "new")
    except subprocess.CalledProcessError:
        pytest.skip("this git has no SHA-256")
    new = Repository(home / "new")
    write(new.path / "a", "1\n")
    new.git("add", "a")
    write(new.path / "a", "1\n2\n")
    check_git(new, insertions=2, deletions=0)


def test_counting_leaves_the_index_alone(repo):
    repo.commit("touched", "same\n")
    os.utime(repo.path / "touched", (1, 1))
    write(repo.path / "a.txt", "two\n")
    before = snapshot(repo.path)
    check_git(repo, insertions=1, deletions=1)
    assert snapshot(repo.path) == before


@pytest.mark.parametrize("key", ["diff.x.textconv", "diff.x.command", "diff.external", "filter.x.clean"])
def test_counting_runs_nothing_that_the_repository_names(repo, programs, key):
    repo.commit(".gitattributes", "a.txt diff=x filter=x\n")
    repo.git("config", key, programs.add("trap", "exit 1"))
    write(repo.path / "a.txt", "one\ntwo\n")
    check_git(repo, modified=1, stale=False, insertions=None if key == "filter.x.clean" else 1)
    assert programs.calls("trap") == []
    repo.git("diff", "HEAD", check=False)
    assert programs.calls("trap")


@needs_sh
def test_content_that_is_not_fetched_leaves_only_the_lines_unknown(repo, programs, monkeypatch):
    trap, blob = programs.add("trap", "exit 1"), repo.git("rev-parse", "HEAD:a.txt")
    write(repo.path / "a.txt", "one\ntwo\n")
    (repo.path / f".git/objects/{blob[:2]}/{blob[2:]}").unlink()
    for key, value in {"url": repo.path, "promisor": "true", "uploadpack": trap}.items():
        repo.git("config", f"remote.origin.{key}", value)
    check_git(repo, modified=1, insertions=None, deletions=None)
    monkeypatch.chdir(repo.path)
    assert "lines cannot be counted" in cli("doctor").stdout
    assert programs.calls("trap") == []
    repo.git("diff", "HEAD", check=False)
    assert programs.calls("trap")


def test_diff_runs_only_if_lines_are_read_and_a_tracked_file_has_changed(repo, programs, logged_git):
    logged_git()
    use_templates("{{ git.branch }}", "{{ git.insertions }} {{ git.deletions }}")
    write(repo.path / "untracked", "1\n")
    assert settled(repo.payload()) == "main 0 0"
    write(repo.path / "a.txt", "one\ntwo\n")
    use_templates("{{ git.branch }}", "{{ git.modified }}")
    assert settled(repo.payload(2)) == "main 1"
    assert all("--porcelain" in call for call in programs.calls("git"))
    use_templates("{{ git.branch }}", "{{ git.insertions }} {{ git.deletions }}")
    assert eventually(lambda: render(repo.payload(2)) == "main 1 0")


def test_a_slow_diff_shows_the_last_lines_as_stale_and_then_the_new(repo, logged_git, home):
    use_templates("{{ git.branch }}", "{{ git.insertions }}", "{{ 'stale' if git.stale }}")
    write(repo.path / "a.txt", "one\ntwo\n")
    assert settled(repo.payload()) == "main 1"
    logged_git(f'case "$*" in *--numstat*) while [ ! -e {home}/go ]; do sleep 0.05; done;; esac')
    write(repo.path / "a.txt", "one\ntwo\nthree\n")
    assert render(repo.payload(2)) == "main 1 stale"
    write(home / "go", "")
    assert settled(repo.payload(2)) == "main 2"


@needs_sh
def test_counting_does_not_have_git_lfs_store_a_changed_file(repo, programs):
    repo.commit(".gitattributes", "big filter=lfs\n")
    repo.commit("big", "pointer\n")
    os.utime(repo.path / "big", (1, 1))
    repo.git("status")
    repo.git("config", "--global", "filter.lfs.clean", programs.add("lfs", "cat"))
    write(repo.path / "a.txt", "one\ntwo\n")
    check_git(repo, modified=1, insertions=1)
    write(repo.path / "big", "another size\n")
    check_git(repo, modified=2, insertions=None)
    assert programs.calls("lfs") == []

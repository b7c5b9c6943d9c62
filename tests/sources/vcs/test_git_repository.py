"""The `git` fields, from real repositories."""

import json
import os
import subprocess

import pytest
from helpers import WINDOWS, Repository, check_git, cli, needs_posix_files, write


def conflict(repo):
    repo.git("checkout", "-b", "side")
    repo.commit("a.txt", "side\n")
    repo.git("checkout", "main")
    repo.commit("a.txt", "main\n")


def test_a_clean_repository(either):
    either.git("pack-refs", "--all")
    commit = either.git("rev-parse", "HEAD")[:7]
    check_git(either, kind="git", branch="main", commit=commit, detached=False, dirty=False, ahead=None, stale=False)


def test_counts(repo, home):
    repo.commit("b.txt", "")
    repo.git("clone", ".", home / "clone")
    repo.commit("c.txt", "")
    clone = Repository(home / "clone")
    clone.git("fetch")
    for name in "de":
        clone.commit(name, "")
    write(clone.path / "a.txt", "stashed")
    clone.git("stash")
    clone.git("mv", "b.txt", "moved.txt" if WINDOWS else "moved\n1 M.txt")
    for name in ("a.txt", "d", "x", "y", "z/1", "z/2"):
        write(clone.path / name, "changed")
    check_git(clone, dirty=True, staged=1, modified=2, untracked=3, conflicts=0, ahead=2, behind=1, stash=1)


def test_detached(either):
    either.git("checkout", "--detach")
    check_git(either, branch=either.git("rev-parse", "HEAD")[:7], detached=True)


def test_no_commits_yet(either):
    either.git("checkout", "--orphan", "fresh/start")
    check_git(either, branch="fresh/start", commit=None, staged=1)


@pytest.mark.parametrize("operation", ["merge", "rebase", "cherry-pick"])
def test_an_operation_under_way(either, operation):
    conflict(either)
    either.git(operation, "side", check=False)
    check_git(either, branch="main", operation=operation, conflicts=1)


def test_a_linked_worktree(either, home):
    either.git("worktree", "add", "-b", "feature", home / "tree")
    write(home / "tree/sub/new", "")
    check_git(Repository(home / "tree/sub"), branch="feature", worktree="tree", untracked=1)


def test_a_submodule(repo, home):
    repo.git("submodule", "add", Repository.created(home / "library").path, "lib")
    inner = Repository(repo.path / "lib")
    inner.git("checkout", "-b", "inner")
    check_git(inner, branch="inner", worktree=None, dirty=False)


@needs_posix_files
def test_a_head_that_is_a_link(repo):
    inner = Repository.created(repo.path / "inner")
    inner.git("branch", "feature")
    (inner.path / ".git/HEAD").unlink()
    (inner.path / ".git/HEAD").symlink_to("refs/heads/feature")
    check_git(inner, branch="feature")


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_a_large_reftable_is_read_without_git(home, programs, hashes):
    try:
        repo = Repository.created(home / "repo", "--ref-format=reftable", f"--object-format={hashes}")
    except subprocess.CalledProcessError:
        pytest.skip("this git has no reftable")
    updates = "".join(f"create refs/heads/b{number} HEAD\n" for number in range(2000))
    subprocess.run(["git", "update-ref", "--stdin"], cwd=repo.path, input=updates.encode(), check=True)
    repo.git("checkout", "b999")
    programs.add("git", "exit 1")
    for name in "xy":
        check_git(repo, branch="b999", commit=repo.git("rev-parse", "HEAD")[:7], operation=None)
        repo.commit(name, "")
    for table in repo.path.glob(".git/reftable/*.ref"):
        os.truncate(table, 30)
    check_git(repo, kind="git", branch=None)


@needs_posix_files
def test_a_link_into_a_repository(repo, home):
    (repo.path / "sub").mkdir()
    (home / "link").symlink_to(repo.path / "sub")
    check_git(Repository(home / "link"), branch="main")


def test_git_dir_and_work_tree_from_the_environment(repo, home, monkeypatch):
    repo.git("branch", "-m", "dotfiles")
    (repo.path / ".git").rename(home / "store")
    write(repo.path / "a.txt", "changed")
    monkeypatch.setenv("GIT_DIR", "../store")
    monkeypatch.setenv("GIT_WORK_TREE", str(repo.path))
    check_git(repo, branch="dotfiles", modified=1)


def test_a_ceiling_hides_the_repository_above_it(repo, monkeypatch):
    (repo.path / "sub").mkdir()
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(repo.path))
    check_git(Repository(repo.path / "sub"), branch=None, dirty=None)
    check_git(repo, branch="main", dirty=False)


def test_a_work_tree_elsewhere(repo, home):
    write(home / "files/a.txt", "changed")
    repo.git("config", "core.worktree", home / "files")
    check_git(repo, branch="main", modified=1)


def test_where_git_has_no_work_tree_nothing_is_claimed(repo, home):
    repo.git("clone", "--bare", ".", home / "top/.bare")
    top = Repository(write(home / "top/.git", "gitdir: ./.bare\n").parent)
    top.git("worktree", "add", "main")
    assert top.fields() == Repository(repo.path / ".git/refs").fields() == {}
    check_git(Repository(home / "top/main"), branch="main", dirty=False)


def test_the_worktree_that_the_payload_names(repo):
    tree, other = repo.path / ".claude/worktrees/fix", Repository.created(repo.path.parent / "other")
    repo.git("worktree", "add", "-b", "fix", tree)
    write(tree / "a.txt", "changed")
    sent = {"worktree": {"path": str(tree), "original_cwd": str(repo.path)}}
    found = [json.loads(cli("inspect", "--json", stdin=cwd.payload(**sent)).stdout)["git"] for cwd in (repo, other)]
    assert [(git["branch"], git["modified"]) for git in found] == [("fix", 1), ("main", 0)]


@pytest.mark.parametrize("operation", ["cherry-pick", "revert"])
def test_between_the_commits_of_a_series(either, operation):
    conflict(either)
    either.git("checkout", "side")
    either.commit("b.txt", "")
    either.git("checkout", "main")
    either.git(operation, "side~", "side", check=False)
    either.commit("a.txt", "both\n")
    check_git(either, operation=operation, conflicts=0)
    either.git(operation, "--quit")
    (either.path / ".git/sequencer").mkdir()
    check_git(either, operation=None)


@pytest.mark.parametrize("split_index", [False, True])
def test_an_edit_inside_a_submodule(repo, library, split_index):
    repo.git("update-index", "--split-index" if split_index else "--no-split-index")
    check_git(repo, dirty=False)
    write(library.path / "a.txt", "changed")
    check_git(repo, dirty=True, modified=1)


@pytest.mark.parametrize("key", ["submodule.lib.ignore", "diff.ignoreSubmodules"])
def test_an_ignored_submodule(repo, library, key):
    library.commit("b.txt", "")
    check_git(repo, modified=1)
    repo.git("config", key, "all")
    check_git(repo, dirty=False)


OLD_GIT = """
for word; do
    shift
    case $word in --show-stash) ;; --show-scope) exit 129;; *) set -- "$@" "$word";; esac
done
"""


def test_git_2_25(repo, logged_git):
    for text in "xy":
        write(repo.path / "a.txt", text)
        repo.git("stash")
    repo.git("config", "include.path", "more")
    logged_git(OLD_GIT)
    check_git(repo, stash=2, dirty=False)


def test_an_ssh_alias_is_followed(repo):
    write("~/.ssh/config", "Host other\n  HostName example.org\nHost a github.com-work\n\tHostname=github.com\n")
    repo.git("remote", "add", "origin", "git@github.com-work:o/r.git")
    check_git(repo, url="https://github.com/o/r")


def test_the_remote(repo):
    repo.git("remote", "add", "origin", "git@example.com:g/sub/r.git")
    check_git(repo, owner="g/sub", repo="r", url="https://example.com/g/sub/r")

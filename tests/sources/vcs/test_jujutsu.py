"""The `git` fields in a Jujutsu repository."""

import subprocess

import pytest
from helpers import Repository, check_git, needs, snapshot, write


@needs("jj")
@pytest.mark.parametrize("colocated", ["true", "false"])
def test_jujutsu(home, colocated):
    def jj(*words):
        command = ["jj", f"--config=git.colocate={colocated}", *words]
        return subprocess.run(command, cwd=home / "repo", check=True, capture_output=True, text=True).stdout

    (home / "repo").mkdir()
    jj("git", "init")
    repository = Repository(home / "repo")
    check_git(
        repository, kind="jj", branch=jj("log", "--no-graph", "-r@", "-Tchange_id")[:8], detached=True, dirty=None
    )
    jj("bookmark", "create", "-r@", "topic")
    write(home / "repo/unsnapshotted", "")
    for settings in (None, "[revset-aliases]\n'broken(' = 1"):
        if settings:
            write(home / "repo/.jj/repo/config.toml", settings)
        before = snapshot(home)
        check_git(repository, kind="jj", branch="topic", detached=False)
        assert snapshot(home) == before

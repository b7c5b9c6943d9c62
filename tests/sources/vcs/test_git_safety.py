"""Reading a repository writes nothing, and runs nothing that the repository names."""

import os
import shutil

import pytest
from helpers import (
    Repository,
    check_git,
    cli,
    eventually,
    installed_command,
    needs_sh,
    render,
    settled,
    snapshot,
    use_templates,
    write,
)


@needs_sh
@pytest.mark.parametrize("place", ["top", "submodule"])
def test_a_file_that_only_the_repositorys_filter_can_judge_is_unknown(repo, library, place):
    vault = repo if place == "top" else library
    vault.git("config", "filter.crypt.clean", "tr a-z n-za-m")
    vault.commit(".gitattributes", "secret filter=crypt\n")
    vault.commit("secret", "hidden\n")
    repo.git("commit", "-am", "all", check=False)
    os.utime(vault.path / "secret", (1, 1))
    vault.git("status")
    use_templates("{{ git.branch }}", "{{ git.modified }}")
    assert settled(repo.payload()) == "main 0"
    os.utime(vault.path / "secret", (2, 2))
    eventually(lambda: render(repo.payload(2)) == "main")
    check_git(repo, branch="main", dirty=None, modified=None)
    vault.git("status")
    write(repo.path / "a.txt", "changed")
    assert settled(repo.payload(3)) == "main 1"


def test_reading_writes_nothing(either):
    os.utime(either.path / "a.txt", (1, 1))  # a plain `git status` would now refresh the index
    write(either.path / ".git/index.lock", "")
    before = snapshot(either.path)
    check_git(either, dirty=False)
    (either.path / ".git/index.lock").unlink()
    check_git(either, dirty=False)
    assert snapshot(either.path).items() < before.items()


@pytest.mark.parametrize("place", ["config", "include", "submodule", "nested", "unlisted", "commondir", "worktree"])
@pytest.mark.parametrize("key", ["core.fsmonitor", "filter.x.clean", "filter.x.process"])
def test_no_program_that_the_repository_names_is_run(repo, home, programs, key, place):
    trap, armed = programs.add("trap", "exit 1"), repo
    if place == "submodule":
        repo.git("submodule", "add", Repository.created(home / "library").path, "lib")
        armed = Repository(repo.path / "lib")
    if place in ("nested", "unlisted"):  # a repository that was simply added has no entry in .gitmodules
        outer = Repository.created(repo.path / "lib")
        armed = Repository.created(outer.path / "inner") if place == "nested" else outer
        outer.git("add", ".")
        repo.git("add", "lib")
    armed.commit(".gitattributes", "* filter=x\n")
    if place == "worktree":
        repo.git("worktree", "add", home / "tree")
        repo = armed = Repository(home / "tree")
        write(f"{repo.git('rev-parse', '--git-dir')}/config", "")  # a decoy, which git does not read
    if place == "include":
        armed.git("config", "include.path", "more")
    armed.git("config", *["--file", ".git/more"] * (place == "include"), key, trap)
    if place == "commondir":
        shutil.copytree(repo.path / ".git", home / "common ")
        write(repo.path / ".git/config", "")
        write(repo.path / ".git/commondir", f"{home}/common \n")
    os.utime(armed.path / "a.txt", (1, 1))
    check_git(repo, conflicts=0 if key == "core.fsmonitor" else None)
    assert programs.calls("trap") == []
    repo.git("status", check=False)
    assert programs.calls("trap")


@needs_sh
def test_nothing_in_the_folder_is_run(repo, programs):
    marker = repo.path / "ran"
    write(repo.path / "git", f"#!/bin/sh\ntouch {marker}").chmod(0o755)
    for module in ("json", "tomllib", "site"):
        write(repo.path / f"{module}.py", f"open({str(marker)!r}, 'w')")
    cli("install", "--host", "claude", "--yes")
    command = installed_command()
    shell = ["/bin/sh", "-c", f"{command} --theme review"]
    assert "main" in cli(command=shell, stdin=repo.payload(), cwd=repo.path, env={"PATH": ":.:/usr/bin:/bin"}).stdout
    assert not marker.exists()

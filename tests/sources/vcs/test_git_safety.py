"""Reading a repository writes nothing, and runs nothing that the repository names."""

import hashlib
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


@pytest.mark.parametrize("mode", [0o160644, 0o1160000])
def test_a_submodule_with_an_odd_mode_has_its_filters_turned_off_too(repo, library, programs, mode):
    armed = Repository.created(repo.path / "odd")
    armed.commit(".gitattributes", "* filter=x\n")
    repo.git("add", "odd")
    armed.git("config", "filter.x.clean", programs.add("trap", "exit 1"))
    os.utime(armed.path / "a.txt", (1, 1))
    index = bytearray((repo.path / ".git/index").read_bytes()[:-20])
    place = index.index(b"\0\3odd\0") - 36  # the mode comes that far before the length of the name
    index[place : place + 4] = mode.to_bytes(4)
    (repo.path / ".git/index").write_bytes(index + hashlib.sha1(index).digest())
    assert repo.fields()["branch"] == "main"
    assert programs.calls("trap") == []
    repo.git("status", check=False)
    assert programs.calls("trap")


@needs_sh
@pytest.mark.parametrize(
    ("setting", "runs"),
    [
        ('[lfs "extension.x"]\nclean = trap', False),
        # Git LFS reads `git config --list` line by line, so it takes the rest of such a value for a setting.
        ('[a]\nb = "\\nlfs.extension.x.clean=trap"', False),
        ('[a]\nb = "\\nl""fs.extension.x.clean=trap"', False),
        ('[lfs]\nrepositoryformatversion = 0\n[a]\nb = "two\\nlines"\nc', True),
    ],
)
def test_the_users_lfs_stays_on_unless_the_repository_gives_it_a_program(repo, programs, setting, runs):
    repo.commit(".gitattributes", "a.txt filter=lfs\n")
    repo.git("config", "--global", "filter.lfs.clean", programs.add("lfs", "cat"))
    with (repo.path / ".git/config").open("a", encoding="utf-8") as config:
        config.write(f"{setting}\n")
    os.utime(repo.path / "a.txt", (1, 1))
    check_git(repo, dirty=False if runs else None)
    assert bool(programs.calls("lfs")) == runs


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

"""A partial clone fetches what it lacks, through a program that its config names."""

import shutil

import pytest
from helpers import needs_sh, write


@needs_sh
@pytest.mark.parametrize("protocol", ["file", "none", ""])
def test_git_never_fetches_a_missing_object(repo, programs, protocol):
    # Like a git from before May 2024, which does not know this variable.
    programs.add("git", f'unset GIT_NO_LAZY_FETCH\nexec {shutil.which("git")} "$@"')
    trap, blob = programs.add("trap", "exit 1"), repo.git("rev-parse", "HEAD:a.txt")
    # To tell whether this is a rename, git needs the old content.
    repo.git("mv", "a.txt", "b.txt")
    write(repo.path / "b.txt", "one\ntw")
    repo.git("add", "b.txt")
    (repo.path / f".git/objects/{blob[:2]}/{blob[2:]}").unlink()
    # For a protocol that it does not know, git runs `git remote-NAME`, which may be an alias.
    repo.git("config", f"alias.remote-{protocol}", f"!{trap}")
    url = repo.path if protocol == "file" else f"{protocol}::anywhere"
    for key, value in {"url": url, "promisor": "true", "uploadpack": trap}.items():
        repo.git("config", f"remote.origin.{key}", value)
    assert repo.fields()["branch"] == "main"
    assert programs.calls("trap") == []
    repo.git("status", check=False)
    assert programs.calls("trap")

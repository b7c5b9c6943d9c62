"""A partial clone fetches what it lacks, through a program that its config names."""

from helpers import needs_sh, write


@needs_sh
def test_git_never_fetches_a_missing_object(repo, programs):
    trap, blob = programs.add("trap", "exit 1"), repo.git("rev-parse", "HEAD:a.txt")
    # To tell whether this is a rename, git needs the old content.
    repo.git("mv", "a.txt", "b.txt")
    write(repo.path / "b.txt", "one\ntw")
    repo.git("add", "b.txt")
    (repo.path / f".git/objects/{blob[:2]}/{blob[2:]}").unlink()
    for key, value in {"url": repo.path, "promisor": "true", "uploadpack": trap}.items():
        repo.git("config", f"remote.origin.{key}", value)
    assert repo.fields()["branch"] == "main"
    assert programs.calls("trap") == []
    repo.git("status", check=False)
    assert programs.calls("trap")

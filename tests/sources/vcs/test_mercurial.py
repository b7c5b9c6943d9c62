"""The `git` fields in a Mercurial repository."""

import subprocess

from helpers import Repository, needs


@needs("hg")
def test_mercurial(home):
    subprocess.run(["hg", "init", "repo"], check=True)
    branches = [Repository(home / "repo").fields()["branch"]]
    for words in (["branch", "stable"], ["bookmark", "topic"]):
        subprocess.run(["hg", "-q", "-R", "repo", *words], check=True)
        branches.append(Repository(home / "repo").fields()["branch"])
    assert branches == ["default", "stable", "topic"]

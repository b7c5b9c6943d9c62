import shutil
import subprocess

import pytest
from helpers import Repository, use_templates


@pytest.fixture(params=["files", "reftable"])
def either(request, home):
    """A repository with each way of storing references."""
    try:
        return Repository.created(home / "repo", *["--ref-format=reftable"] * (request.param == "reftable"))
    except subprocess.CalledProcessError:
        pytest.skip("this git has no reftable")


@pytest.fixture
def library(repo, home):
    """A submodule of `repo`."""
    repo.git("submodule", "add", Repository.created(home / "library").path, "lib")
    repo.git("commit", "-m", "lib")
    return Repository(repo.path / "lib")


@pytest.fixture
def state_theme():
    use_templates("{{ git.branch }}", "{{ git.untracked }}", "{{ 'stale' if git.stale }}")


@pytest.fixture
def logged_git(repo, programs, state_theme):
    """Call it to have each run of git logged, and preceded by some lines of sh."""
    real = shutil.which("git")
    return lambda before="": programs.add("git", f'{before}\nexec {real} "$@"')

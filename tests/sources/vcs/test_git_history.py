"""`git.tag`, `git.commit_age`, `git.upstream` and `git.root`."""

import time
from pathlib import Path

from helpers import Repository, check_git, eventually, needs_sh, render, settled, use_templates, write


def test_the_tag_is_the_nearest_that_the_commit_descends_from(either):
    check_git(either, tag=None, stale=False)
    either.git("tag", "-a", "-m", "first", "v1")
    either.commit("b", "")
    either.git("tag", "nightly/v2")
    either.commit("c", "")
    check_git(either, tag="nightly/v2")
    either.git("checkout", "v1")
    check_git(either, tag="v1")
    either.git("tag", "-d", "v1")
    check_git(either, tag=None)


def test_a_new_tag_shows_without_a_new_commit(either):
    use_templates("{{ git.tag }}")
    either.git("tag", "v1")
    assert settled(either.payload()) == "v1"
    either.git("tag", "-a", "-m", "second", "v2")
    assert settled(either.payload()) == "v2"


def test_the_age_is_that_of_the_commit_and_not_of_its_authorship(repo, home, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - 7200} +0900")
    repo.git("commit", "--allow-empty", "-m", "late", "--date", "2020-01-01T00:00:00Z")
    write(repo.path / "HEAD", "named like the revision")
    assert 7200 <= repo.fields()["commit_age"] < 7300
    repo.git("init", home / "new")
    check_git(Repository(home / "new"), commit_age=None, tag=None, stale=False)


def test_the_upstream_until_it_is_gone(repo):
    check_git(repo, upstream=None)
    repo.git("remote", "add", "fork", "https://example.com/a/b")
    repo.git("update-ref", "refs/remotes/fork/next", "HEAD")
    repo.git("branch", "--set-upstream-to", "fork/next")
    check_git(repo, upstream="fork/next")
    repo.git("update-ref", "-d", "refs/remotes/fork/next")
    check_git(repo, upstream=None)


def test_the_top_folder_from_below(repo):
    below = Repository(write(repo.path / "src/deep/file", "").parent)
    assert Path(below.fields()["root"]) == Path(repo.git("rev-parse", "--show-toplevel"))


@needs_sh
def test_git_is_asked_once_and_only_for_what_the_theme_reads(repo, programs, logged_git):
    logged_git()
    repo.git("tag", "v1")
    use_templates("{{ git.tag }}")
    assert settled(repo.payload()) == "v1"
    calls = programs.calls("git")
    assert render(repo.payload(2)) == "v1"
    assert programs.calls("git") == calls
    assert all("describe" in call for call in calls)


@needs_sh
def test_another_commits_tag_is_not_shown_while_git_fails(repo, logged_git):
    repo.commit("b", "")
    repo.git("tag", "v2")
    use_templates("{{ git.tag | default('none') }}")
    eventually(lambda: render(repo.payload()) == "v2")
    repo.git("checkout", "HEAD~")
    logged_git("exit 1")
    use_templates("{{ git.tag | default('none') }}")
    assert render(repo.payload()) == "none"


@needs_sh
def test_no_program_is_run_to_check_a_signature_or_to_page(repo, programs):
    trap = programs.add("trap", "exit 1")
    header, _, message = repo.git("cat-file", "commit", "HEAD").partition("\n\n")
    signed = f"{header}\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n{message}\n"
    repo.git("update-ref", "HEAD", repo.git("hash-object", "-w", "-t", "commit", write(repo.path / "signed", signed)))
    repo.git("tag", "v1")
    repo.git("config", "log.showSignature", "true")
    for key in ("gpg.program", "core.pager", "pager.describe", "pager.rev-list"):
        repo.git("config", key, trap)
    assert {"tag", "commit_age"} <= repo.fields().keys()
    assert programs.calls("trap") == []
    repo.git("log", "-1", "--format=%ct", check=False)
    assert programs.calls("trap")

"""The `git` fields, from real repositories."""

import json
import os
import shutil
import subprocess
import time

import pytest
from helpers import (
    COMMAND,
    Repository,
    cli,
    eventually,
    fields_of,
    needs,
    needs_sh,
    render,
    snapshot,
    use_templates,
    write,
)

from statusline_theme.fields.remotes import Remote

STATE = "{{ git.branch }}", "{{ git.untracked }}", "{{ 'stale' if git.stale }}"


def check(repository, **expected):
    fields = repository.fields()
    assert {key: fields.get(key) for key in expected} == expected


def settled(payload):
    """On a busy machine even a real git can miss its 100 ms, and then the next render has the answer."""
    return eventually(lambda: (line := render(payload))[-1].isdigit() and line)


def conflict(repo):
    repo.git("checkout", "-b", "side")
    repo.commit("a.txt", "side\n")
    repo.git("checkout", "main")
    repo.commit("a.txt", "main\n")


@pytest.fixture(params=["files", "reftable"])
def either(request, home):
    """A repository with each way of storing references."""
    try:
        return Repository.created(home / "repo", *["--ref-format=reftable"] * (request.param == "reftable"))
    except subprocess.CalledProcessError:
        pytest.skip("this git has no reftable")


def test_a_clean_repository(either):
    either.git("pack-refs", "--all")
    commit = either.git("rev-parse", "HEAD")[:7]
    check(either, kind="git", branch="main", commit=commit, detached=False, dirty=False, ahead=None, stale=False)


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
    clone.git("mv", "b.txt", "moved\n1 M.txt")
    for name in ("a.txt", "d", "x", "y", "z/1", "z/2"):
        write(clone.path / name, "changed")
    check(clone, dirty=True, staged=1, modified=2, untracked=3, conflicts=0, ahead=2, behind=1, stash=1)


def test_detached(either):
    either.git("checkout", "--detach")
    check(either, branch=either.git("rev-parse", "HEAD")[:7], detached=True)


def test_no_commits_yet(either):
    either.git("checkout", "--orphan", "fresh/start")
    check(either, branch="fresh/start", commit=None, staged=1)


@pytest.mark.parametrize("operation", ["merge", "rebase", "cherry-pick"])
def test_an_operation_under_way(either, operation):
    conflict(either)
    either.git(operation, "side", check=False)
    check(either, branch="main", operation=operation, conflicts=1)


def test_a_linked_worktree(either, home):
    either.git("worktree", "add", "-b", "feature", home / "tree")
    write(home / "tree/sub/new", "")
    check(Repository(home / "tree/sub"), branch="feature", worktree="tree", untracked=1)


def test_a_submodule(repo, home):
    repo.git("submodule", "add", Repository.created(home / "library").path, "lib")
    inner = Repository(repo.path / "lib")
    inner.git("checkout", "-b", "inner")
    check(inner, branch="inner", worktree=None, dirty=False)


def test_a_head_that_is_a_link(repo):
    inner = Repository.created(repo.path / "inner")
    inner.git("branch", "feature")
    (inner.path / ".git/HEAD").unlink()
    (inner.path / ".git/HEAD").symlink_to("refs/heads/feature")
    check(inner, branch="feature")


@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_a_large_reftable_is_read_without_git(home, programs, hashes):
    try:
        repo = Repository.created(home / "repo", "--ref-format=reftable", f"--object-format={hashes}")
    except subprocess.CalledProcessError:
        pytest.skip("this git has no reftable")
    updates = "".join(f"create refs/heads/b{number} HEAD\n" for number in range(2000))
    subprocess.run(["git", "update-ref", "--stdin"], cwd=repo.path, input=updates, text=True, check=True)
    repo.git("checkout", "b999")
    programs.add("git", "exit 1")
    for name in "xy":
        check(repo, branch="b999", commit=repo.git("rev-parse", "HEAD")[:7], operation=None)
        repo.commit(name, "")
    for table in repo.path.glob(".git/reftable/*.ref"):
        os.truncate(table, 30)
    check(repo, kind="git", branch=None)


def test_a_link_into_a_repository(repo, home):
    (repo.path / "sub").mkdir()
    (home / "link").symlink_to(repo.path / "sub")
    check(Repository(home / "link"), branch="main")


def test_git_dir_and_work_tree_from_the_environment(repo, home, monkeypatch):
    repo.git("branch", "-m", "dotfiles")
    (repo.path / ".git").rename(home / "store")
    write(repo.path / "a.txt", "changed")
    monkeypatch.setenv("GIT_DIR", "../store")
    monkeypatch.setenv("GIT_WORK_TREE", str(repo.path))
    check(repo, branch="dotfiles", modified=1)


def test_a_ceiling_hides_the_repository_above_it(repo, monkeypatch):
    (repo.path / "sub").mkdir()
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(repo.path))
    check(Repository(repo.path / "sub"), branch=None, dirty=None)
    check(repo, branch="main", dirty=False)


def test_a_work_tree_elsewhere(repo, home):
    write(home / "files/a.txt", "changed")
    repo.git("config", "core.worktree", home / "files")
    check(repo, branch="main", modified=1)


def test_where_git_has_no_work_tree_nothing_is_claimed(repo, home):
    repo.git("clone", "--bare", ".", home / "top/.bare")
    top = Repository(write(home / "top/.git", "gitdir: ./.bare\n").parent)
    top.git("worktree", "add", "main")
    assert top.fields() == Repository(repo.path / ".git/refs").fields() == {}
    check(Repository(home / "top/main"), branch="main", dirty=False)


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
    check(either, operation=operation, conflicts=0)
    either.git(operation, "--quit")
    (either.path / ".git/sequencer").mkdir()
    check(either, operation=None)


@pytest.fixture
def library(repo, home):
    repo.git("submodule", "add", Repository.created(home / "library").path, "lib")
    repo.git("commit", "-m", "lib")
    return Repository(repo.path / "lib")


@pytest.mark.parametrize("split_index", [False, True])
def test_an_edit_inside_a_submodule(repo, library, split_index):
    repo.git("update-index", "--split-index" if split_index else "--no-split-index")
    check(repo, dirty=False)
    write(library.path / "a.txt", "changed")
    check(repo, dirty=True, modified=1)


@pytest.mark.parametrize("key", ["submodule.lib.ignore", "diff.ignoreSubmodules"])
def test_an_ignored_submodule(repo, library, key):
    library.commit("b.txt", "")
    check(repo, modified=1)
    repo.git("config", key, "all")
    check(repo, dirty=False)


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
    check(repo, branch="main", dirty=None, modified=None)
    vault.git("status")
    write(repo.path / "a.txt", "changed")
    assert settled(repo.payload(3)) == "main 1"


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
    check(repo, stash=2, dirty=False)


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://user:token@example.com/o/r.git", "https://example.com/o/r"),
        ("https://user:to/ken@example.com/o/r?access=token", "https://example.com/o/r"),
        ("http://example.com:3000/o/r.git", "http://example.com:3000/o/r"),
        ("git@example.com:g/sub/r.git", "https://example.com/g/sub/r"),
        ("ssh://git@example.com:2222/o/r", "https://example.com/o/r"),
        ("ssh://git@ssh.github.com:443/o/r.git", "https://github.com/o/r"),
        ("ssh://git@altssh.gitlab.com:443/o/r.git", "https://gitlab.com/o/r"),
        ("git@gitlab.example.com:o/r.git", "https://gitlab.example.com/o/r"),
        ("git@ssh.dev.azure.com:v3/o/p/r", "https://dev.azure.com/o/p/_git/r"),
        ("o@vs-ssh.visualstudio.com:v3/o/p/r", "https://dev.azure.com/o/p/_git/r"),
        ("https://o@dev.azure.com/o/p/_git/r", "https://dev.azure.com/o/p/_git/r"),
        ("git@work-alias:o/r.git", None),
        ("git@github.com-work:o/r.git", None),
        ("git@github.com.work:o/r.git", None),
        ("git@work.github.com:o/r.git", None),
        ("git@github.work:o/r.git", None),
        ("git@ssh.example.com:o/r.git", None),
        ("git@10.0.0.5:o/r.git", None),
        ("me@example.com:code/r.git", None),
        ("git@example.com:/srv/git/r.git", None),
        ("ssh://git@example.com:7999/o/r.git", None),
        ("https://git-codecommit.us-east-1.amazonaws.com/v1/repos/r", None),
        ("/srv/git/r.git", None),
        ("file:///srv/git/r.git", None),
        ("C:/git/r", None),
    ],
)
def test_a_remotes_web_address(remote, url):
    assert Remote(remote).fields().get("url") == url


def test_an_ssh_alias_is_followed(repo):
    write("~/.ssh/config", "Host other\n  HostName example.org\nHost a github.com-work\n\tHostname=github.com\n")
    repo.git("remote", "add", "origin", "git@github.com-work:o/r.git")
    check(repo, url="https://github.com/o/r")


@pytest.mark.parametrize(
    ("site", "url"), [("github.com-work", None), ("git.example.com", "https://git.example.com/o/r")]
)
def test_the_hosts_own_idea_of_the_address(site, url):
    assert fields_of({"workspace": {"repo": {"host": site, "owner": "o", "name": "r"}}})["git"].get("url") == url


def test_the_remote(repo):
    repo.git("remote", "add", "origin", "git@example.com:g/sub/r.git")
    check(repo, owner="g/sub", repo="r", url="https://example.com/g/sub/r")


def test_reading_writes_nothing(either):
    os.utime(either.path / "a.txt", (1, 1))  # a plain `git status` would now refresh the index
    write(either.path / ".git/index.lock", "")
    before = snapshot(either.path)
    check(either, dirty=False)
    (either.path / ".git/index.lock").unlink()
    check(either, dirty=False)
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
    check(repo, conflicts=0 if key == "core.fsmonitor" else None)
    assert programs.calls("trap") == []
    repo.git("status", check=False)
    assert programs.calls("trap")


def test_nothing_in_the_folder_is_run(repo, programs):
    marker = repo.path / "ran"
    write(repo.path / "git", f"#!/bin/sh\ntouch {marker}").chmod(0o755)
    for module in ("json", "tomllib", "site"):
        write(repo.path / f"{module}.py", f"open({str(marker)!r}, 'w')")
    cli("install", "--host", "claude", "--yes")
    command = json.loads((repo.path.parent / ".claude/settings.json").read_text())["statusLine"]["command"]
    shell = ["/bin/sh", "-c", f"{command} --theme review"]
    assert "main" in cli(command=shell, stdin=repo.payload(), cwd=repo.path, env={"PATH": ":.:/usr/bin:/bin"}).stdout
    assert not marker.exists()


@pytest.fixture
def logged_git(repo, programs):
    use_templates(*STATE)
    real = shutil.which("git")
    return lambda before="": programs.add("git", f'{before}\nexec {real} "$@"')


def test_a_linked_worktree_needs_only_the_status(repo, home, programs, logged_git):
    repo.git("worktree", "add", home / "tree")
    logged_git()
    assert settled(Repository(home / "tree").payload()) == "tree 0"
    assert all("--porcelain" in call for call in programs.calls("git"))


def test_only_activity_runs_git_again(repo, programs, logged_git):
    logged_git()
    assert settled(repo.payload()) == "main 0"
    write(repo.path / "new", "")
    ticking = repo.payload()
    ticking["cost"]["total_duration_ms"] = 5000
    assert (render(ticking), len(programs.calls("git"))) == ("main 0", 1)
    assert render(repo.payload(2)) in ("main 1", "main 0 stale")
    assert (settled(repo.payload(2)), len(programs.calls("git"))) == ("main 1", 2)


def test_the_render_after_an_edit_shows_it(repo):
    use_templates(*STATE)
    settled(repo.payload())
    lines = []
    for number in range(1, 6):
        write(repo.path / str(number), "")
        lines.append(render(repo.payload(1 + number)))
    assert [line for number, line in enumerate(lines, 1) if line != f"main {number}" and "stale" not in line] == []
    assert not all("stale" in line for line in lines)


def test_a_change_to_the_index_is_activity(repo):
    use_templates(*STATE)
    write(repo.path / "new", "")
    assert settled(repo.payload()) == "main 1"
    repo.git("add", "new")
    assert render(repo.payload()) != "main 1"


def test_a_slow_git_shows_the_last_counts_as_stale_and_then_the_new(repo, programs, logged_git, home):
    assert settled(repo.payload()) == "main 0"
    logged_git(f"while [ ! -e {home}/go ]; do sleep 0.05; done")
    write(repo.path / "new", "")
    assert [render(repo.payload(2)) for _ in range(3)] == ["main 0 stale"] * 3
    assert len(programs.running("git")) == 1
    write(home / "go", "")
    assert settled(repo.payload(2)) == "main 1"


def test_a_slow_git_is_not_stale_while_nothing_changes(repo, programs, logged_git):
    logged_git("sleep 0.3")
    assert render(repo.payload()) == "main stale"
    assert settled(repo.payload()) == "main 0"
    asked = len(programs.calls("git"))
    time.sleep(5)
    assert render(repo.payload()) == "main 0"
    eventually(lambda: len(programs.calls("git")) > asked)


def test_a_cancelled_render_takes_a_hung_git_with_it(repo, programs):
    render({})
    programs.add("child", "exec sleep 60")
    programs.add("git", "sleep 0.02; kill -KILL $PPID; child")
    done = subprocess.run([*COMMAND, "render"], input=json.dumps(repo.payload()).encode(), capture_output=True)
    assert programs.calls("git") and done.returncode in (0, -9)
    eventually(lambda: not programs.running("git") + programs.running("child"), 5)


@pytest.mark.parametrize("script", ["exit 128", "exit 0", "echo nonsense"])
def test_a_failing_git_is_never_clean(repo, programs, script):
    use_templates("{{ git.branch }}", "{{ git.dirty }}")
    programs.add("git", script)
    assert render(repo.payload()) == "main"
    assert "git: git " in cli("doctor", status=1, cwd=repo.path).stdout


@pytest.mark.parametrize("template", ["{{ model.name }}", "{{ git.branch }}"])
def test_git_runs_only_for_a_theme_that_needs_it(repo, programs, template):
    use_templates(template)
    programs.add("git", "")
    render(repo.payload())
    assert programs.calls("git") == []


@needs("jj")
@pytest.mark.parametrize("colocated", ["true", "false"])
def test_jujutsu(home, colocated):
    def jj(*words):
        command = ["jj", f"--config=git.colocate={colocated}", *words]
        return subprocess.run(command, cwd=home / "repo", check=True, capture_output=True, text=True).stdout

    (home / "repo").mkdir()
    jj("git", "init")
    repository = Repository(home / "repo")
    check(repository, kind="jj", branch=jj("log", "--no-graph", "-r@", "-Tchange_id")[:8], detached=True, dirty=None)
    jj("bookmark", "create", "-r@", "topic")
    write(home / "repo/unsnapshotted", "")
    for settings in (None, "[revset-aliases]\n'broken(' = 1"):
        if settings:
            write(home / "repo/.jj/repo/config.toml", settings)
        before = snapshot(home)
        check(repository, kind="jj", branch="topic", detached=False)
        assert snapshot(home) == before


@needs("hg")
def test_mercurial(home):
    subprocess.run(["hg", "init", "repo"], check=True)
    branches = [Repository(home / "repo").fields()["branch"]]
    for words in (["branch", "stable"], ["bookmark", "topic"]):
        subprocess.run(["hg", "-q", "-R", "repo", *words], check=True)
        branches.append(Repository(home / "repo").fields()["branch"])
    assert branches == ["default", "stable", "topic"]

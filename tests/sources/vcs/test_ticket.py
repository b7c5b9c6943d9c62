"""`git.ticket` and `dir.inside`, and their stock segments."""

import pytest
from helpers import draw, needs_posix_files, render, row, user_theme

from statusline_theme.sources.vcs.ticket import ticket_in


@pytest.mark.parametrize(
    ("branch", "key"),
    [
        ("feature/PAY-1234-refund", "PAY-1234"),
        ("jane/fix-PAY-1234", "PAY-1234"),
        ("abc-123-parser", "ABC-123"),
        ("jane/eng-42-retry-2-times", "ENG-42"),
        ("worktree-pay-77", "PAY-77"),
        ("Pay-1234", "PAY-1234"),
        ("fix_B2B-7_rounding", "B2B-7"),
        ("BUG-2024", "BUG-2024"),
        ("PAY-12-PAY-13", "PAY-12"),
        ("abc-12/PAY-1234", "PAY-1234"),
        ("UTF-8-in-PAY-9", "PAY-9"),
        ("機能/PAY-5対応", "PAY-5"),
    ],
)
def test_the_key_in_a_branch(branch, key):
    assert ticket_in(branch) == key


@pytest.mark.parametrize(
    "branch",
    [
        *("main", "release-2.1", "RELEASE-2.1", "release-24", "utf-8-fix", "utf-16", "UTF-8-fix", "sha-256", "vue-3"),
        *("fix/CVE-2024-3094", "hotfix-123", "issue-42", "jane-patch-12", "node-20", "upgrade-vite-12", "1234-refund"),
        *("notes-2025-03-01", "renovate/eslint-10", "lodash-14.x", "abc-12ab34", "PAY-0", "revert-123-fix"),
    ],
)
def test_a_branch_without_a_key(branch):
    assert ticket_in(branch) is None


def line_in(folder, *segments):
    user_theme("mine", row(*segments))
    return render({"cwd": str(folder)}, "--theme=mine")


def test_the_ticket_follows_the_branch(repo):
    assert line_in(repo.path, "ticket") == ""
    repo.git("checkout", "-b", "feature/PAY-1234-refund")
    assert line_in(repo.path, "ticket") == "PAY-1234"
    repo.git("checkout", "--detach")
    assert line_in(repo.path, "ticket") == ""


def test_the_path_starts_at_the_top_of_the_work_tree(repo, home):
    repo.git("worktree", "add", home / "second")
    for folder in ("repo/src/api", "second/docs", "plain/below"):
        (home / folder).mkdir(parents=True)
    assert line_in(repo.path, "subpath") == "repo"
    assert line_in(repo.path / "src/api", "subpath") == "repo/src/api"
    assert line_in(home / "second/docs", "subpath") == "second/docs"
    assert line_in(home / "plain/below", "subpath") == "below"
    assert line_in(home / "plain/below", "{{ dir.inside }}") == ""


@needs_posix_files
def test_a_folder_that_is_reached_through_a_link(repo, home):
    (repo.path / "src").mkdir()
    (home / "shortcut").symlink_to(repo.path / "src")
    assert line_in(home / "shortcut", "subpath") == "repo/src"


@pytest.mark.parametrize("name", ["ticket", "subpath", "machine", "kube", "venv"])
def test_a_themes_own_segment_of_the_same_name_keeps_its_line(name):
    fields = {"dir": {"name": "orbit"}, "git": {"branch": "pay-12"}, "command": {name: "out"}}
    text = f"{{{{ dir.name }}}} {{{{ git.branch }}}} {{{{ command.{name} }}}}"
    theme = row(**{name: text}) | {"glyphs": "emoji"}
    assert draw(theme, fields, 80) == "orbit pay-12 out"

"""`git.files`, and the counts of changed files."""

import os

from helpers import WINDOWS, check_git, write

TEN_LINES = "".join(f"line {number}\n" for number in range(10))


def test_each_kind_of_change_with_its_lines_the_latest_first(repo):
    repo.commit("gone", "x\ny\n")
    repo.commit("1 M. old", TEN_LINES)  # a name that reads like one of git's records
    (repo.path / "gone").unlink()
    repo.git("mv", "1 M. old", "moved")
    write(repo.path / "moved", f"{TEN_LINES}more\n")
    write(repo.path / "a.txt", "two\n")
    write(repo.path / "src/né w.py", "1\n2\n3\n")
    (repo.path / "blob").write_bytes(b"\0\n")
    repo.git("add", "src", "blob")
    write(repo.path / "untracked", "")
    for age, name in enumerate(["moved", "src/né w.py", "blob", "a.txt"]):
        os.utime(repo.path / name, (1000 - age, 1000 - age))
    files = [
        {"path": "moved", "name": "moved", "status": "renamed", "insertions": 1, "deletions": 0},
        {"path": "src/né w.py", "name": "né w.py", "status": "added", "insertions": 3, "deletions": 0},
        {"path": "blob", "name": "blob", "status": "added"},
        {"path": "a.txt", "name": "a.txt", "status": "modified", "insertions": 1, "deletions": 1},
        {"path": "gone", "name": "gone", "status": "deleted", "insertions": 0, "deletions": 2},
    ]
    check_git(repo, files=files, changed=5, added=2, deleted=1, staged=3, modified=3, untracked=1)


def test_a_conflict_and_a_name_with_a_line_break(repo):
    name = "two lines" if WINDOWS else "two\n? lines\t"
    repo.git("branch", "other")
    repo.commit(name, "ours\n")
    repo.git("checkout", "other")
    repo.commit(name, "theirs\n")
    repo.git("merge", "main", check=False)
    check_git(repo, changed=1, added=0, conflicts=1, untracked=0)
    assert [(file["path"], file["status"]) for file in repo.fields()["files"]] == [(name, "conflict")]


def test_the_list_is_cut_but_the_count_is_not(repo):
    check_git(repo, files=None, changed=0)
    for number in range(25):
        os.utime(write(repo.path / str(number), ""), (number + 1, number + 1))
    repo.git("add", ".")
    fields = repo.fields()
    assert (fields["changed"], [int(file["name"]) for file in fields["files"]]) == (25, [*range(24, 4, -1)])

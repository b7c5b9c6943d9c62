"""The `pr` fields, from `gh`."""

import pytest
from helpers import cli, config, eventually, render, use_templates, write

from statusline_theme.sources.vcs.gh import look_up
from statusline_theme.system.environment import Environment

PULL = {"number": 7, "url": "https://example.com/o/r/pull/7", "state": "OPEN", "isDraft": False, "reviewDecision": ""}


def check_run(conclusion, name="test", started="2026-01-01T00:00:00Z", run=1):
    status = "COMPLETED" if conclusion else "IN_PROGRESS"
    place = {"workflowName": "CI", "detailsUrl": f"https://example.com/o/r/actions/runs/{run}/job/{len(started)}"}
    return {"name": name, "status": status, "conclusion": conclusion, "startedAt": started, **place}


QUEUED = check_run("", started="0001-01-01T00:00:00Z") | {"status": "QUEUED"}


@pytest.fixture
def gh(programs, home):
    config({"allow": {"gh": True}})
    use_templates("{{ pr.label }}", "{{ pr.review }}", "{{ pr.ci }}")
    programs.add_python("gh", f"print(open({str(home / 'answer.json')!a}).read())")
    return lambda **changes: write(home / "answer.json", PULL | changes)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"statusCheckRollup": []}, {"review": "pending", "ci": None}),
        ({"reviewDecision": "APPROVED"}, {"review": "approved"}),
        ({"isDraft": True}, {"review": "draft"}),
        ({"state": "MERGED"}, {"number": None}),
        ({"statusCheckRollup": [check_run("SUCCESS"), check_run("SKIPPED", "b")]}, {"ci": "passing"}),
        ({"statusCheckRollup": [check_run("SUCCESS"), check_run("", "b")]}, {"ci": "pending"}),
        ({"statusCheckRollup": [check_run(""), {"context": "b", "state": "ERROR"}]}, {"ci": "failing"}),
        ({"statusCheckRollup": [check_run("SUCCESS", started="2026-02"), check_run("FAILURE")]}, {"ci": "passing"}),
        ({"statusCheckRollup": [check_run("FAILURE"), QUEUED]}, {"ci": "pending"}),
        ({"statusCheckRollup": [check_run("FAILURE") | {"status": "QUEUED"}]}, {"ci": "pending"}),
        ({"statusCheckRollup": [check_run("FAILURE"), check_run("SUCCESS", started="2027", run=2)]}, {"ci": "failing"}),
    ],
)
def test_what_gh_says(gh, repo, answer, expected):
    gh(**answer)
    found = look_up(Environment(), 10, str(repo.path)) or {}
    assert {key: found.get(f"pr.{key}") for key in expected} == expected


@pytest.mark.parametrize(
    ("other", "status", "ci"), [("fail", 1, "failing"), ("pending", 8, "pending"), ("skipping", 0, "passing")]
)
def test_jobs_of_one_name_are_left_to_gh_pr_checks(gh, repo, programs, home, other, status, ci):
    gh(statusCheckRollup=[check_run("FAILURE"), check_run("SUCCESS", started="2027", run=2)])
    table = rf"printf 'test\tpass\t1s\tlink\ntest\t{other}\t0\tlink\n'; exit {status}"
    programs.add("gh", f"case $2 in checks) {table};; *) cat {home}/answer.json;; esac")
    assert look_up(Environment(), 10, str(repo.path))["pr.ci"] == ci


def test_gh_runs_in_the_background_and_seldom(gh, repo, programs):
    gh(statusCheckRollup=[check_run("FAILURE")])
    assert render(repo.payload()) == ""
    assert eventually(lambda: render(repo.payload(2))) == "#7 pending failing"
    assert render(repo.payload(3, pr={"number": 7, "review_state": "approved"})) == "#7 approved failing"
    assert render(repo.payload(4, pr={"number": 8})) == "#8"
    assert len(programs.calls("gh")) == 1
    repo.git("checkout", "-b", "other")
    assert render(repo.payload()) == ""


def test_gh_needs_a_grant(gh, repo, programs):
    config("")
    render(repo.payload())
    cli("doctor", cwd=repo.path)
    assert programs.calls("gh") == []


def test_doctor_says_why_gh_fails(gh, repo, programs):
    programs.add_python("gh", "print('please run: gh auth login', file=sys.stderr); sys.exit(4)")
    assert "gh failed: please run: gh auth login" in cli("doctor", status=1, cwd=repo.path).stdout

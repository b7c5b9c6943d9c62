"""Pull requests, breaks, runway, the transcript, and what the user's config grants."""

import json
import os
import signal
import statistics
import time
from contextlib import suppress

import pytest
from helpers import NOW, cli, config, draw, errors, eventually, render, row, snapshot, use_templates, user_theme, write

from statusline_theme.sources.pull_request import look_up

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
    programs.add("gh", f"cat {home}/answer.json")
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
    found = look_up(10, str(repo.path)) or {}
    assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("other", "status", "ci"), [("fail", 1, "failing"), ("pending", 8, "pending"), ("skipping", 0, "passing")]
)
def test_jobs_of_one_name_are_left_to_gh_pr_checks(gh, repo, programs, home, other, status, ci):
    gh(statusCheckRollup=[check_run("FAILURE"), check_run("SUCCESS", started="2027", run=2)])
    table = rf"printf 'test\tpass\t1s\tlink\ntest\t{other}\t0\tlink\n'; exit {status}"
    programs.add("gh", f"case $2 in checks) {table};; *) cat {home}/answer.json;; esac")
    assert look_up(10, str(repo.path))["ci"] == ci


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
    programs.add("gh", "echo 'please run: gh auth login' >&2; exit 4")
    assert "gh failed: please run: gh auth login" in cli("doctor", status=1, cwd=repo.path).stdout


def at(minute, work, tokens=None, session="s"):
    window = {"context_window": {"current_usage": {"input_tokens": tokens}, "context_window_size": 1000}}
    cost = {"total_api_duration_ms": work, "total_duration_ms": minute * 60000}
    return render({"session_id": session, "cost": cost, **window}, f"--now={NOW + minute * 60}")


def test_the_break_timer_counts_only_real_activity():
    use_templates("{{ rest.worked | duration }}")
    assert [at(0, 1), at(9, 2), at(15, 2), at(18, 1, session="other")] == ["0s", "9m", "9m", "18m"]
    assert [at(24, 2), at(29, 2), at(30, 3), at(35, 4)] == ["18m", "0s", "0s", "5m"]
    cli("rested", "--now", NOW + 36 * 60)
    assert at(37, 5) == "1m"


@pytest.mark.parametrize(
    ("minutes", "expected"), [(29, ""), (34, "🪑 34m"), (52, "☕ 52m break"), (95, "🛑 1h35m stand up")]
)
def test_the_rest_segment_escalates(minutes, expected):
    assert draw(row("rest"), {"rest": {"worked": minutes * 60}}, glyphs="emoji") == expected


def test_runway():
    use_templates("{{ context.runway | duration }}")
    assert [at(0, 1, 100), at(2, 2, 200), at(4, 3, 300)] == ["", "16m", "14m"]
    assert at(5, 4, 50) == ""
    assert at(7, 5, 100) == "36m"
    assert at(20, 5, 100) == ""


def test_a_cost_that_falls_gives_no_negative_rate():
    use_templates("{{ cost.per_hour | money }}")
    costs = [{"total_cost_usd": usd, "total_duration_ms": ms} for usd, ms in ((9, 1_800_000), (1, 1_800_005))]
    assert [render({"session_id": "s", "cost": cost}) for cost in costs] == ["$18.00", "$2.00"]


def test_commands_that_only_read_change_no_state(home):
    use_templates("{{ rest.worked }}", "{{ context.runway }}")
    at(0, 1, 100)
    before, payload = snapshot(home / ".local"), {"session_id": "s", "cost": {"total_api_duration_ms": 9}}
    for words in (["inspect"], ["explain"], ["preview", "--last"], ["render", "--read-only"], ["doctor"]):
        cli(*words, stdin=payload)
    assert snapshot(home / ".local") == before


def test_the_transcript_stands_in_for_a_missing_context_window(home):
    def reply(tokens, **more):
        usage = {"input_tokens": tokens, "cache_read_input_tokens": tokens}
        return json.dumps({"type": "assistant", "message": {"usage": usage}, **more})

    transcript = home / "transcript.jsonl"
    with transcript.open("w") as file:
        file.seek(400_000_000)
        file.write("\n".join(["", reply(1), reply(21000), reply(5, isSidechain=True), reply(0), '{"usage": cut']))
    use_templates("{{ context.tokens }}", "{{ context.percent }}")
    assert render({"transcript_path": str(transcript)}) == "42000"
    with transcript.open("a") as file:
        file.write('\n{"type": "system", "subtype": "compact_boundary"}')
    assert render({"transcript_path": str(transcript)}) == ""
    os.mkfifo(home / "pipe")
    assert render({"transcript_path": str(home / "pipe")}) == ""


def test_only_granted_variables_and_commands_are_there():
    use_templates("{{ env.ONE }}", "{{ env.TWO }}", "{{ env | list }}", "{{ command.ls }}")
    config({"allow": {"env": ["ONE"]}})
    assert render({}, env={"ONE": "1", "TWO": "2"}) == "1 ['ONE']"


@pytest.mark.parametrize("table", ['[allow]\nenv = ["A"]', '[command.a]\nrun = ["a"]', '[[alert]]\nrun = ["a"]'])
def test_a_theme_cannot_grant_anything(table):
    assert "unknown key" in errors(table)[0]


def test_a_command_gives_its_first_line(programs, home):
    programs.add("where", r'printf "\033[31m%s $1\033[0m\nsecond\n" "$PWD"')
    programs.add("unused", "")
    config({"command": {"where": {"run": ["where", "$HOME;"]}, "unused": {"run": ["unused"]}}})
    use_templates("{{ command.where }}")
    assert eventually(lambda: render({"cwd": str(home)})) == f"{home} $HOME;"
    render({"cwd": str(home)})
    assert (len(programs.calls("where")), programs.calls("unused")) == (1, [])


@pytest.mark.parametrize("other_session", ["b", "a"])
def test_a_commands_output_stays_in_its_own_terminal(home, programs, other_session):
    programs.add_python("profile", "print(os.environ['AWS_PROFILE'])")
    config({"command": {"aws": {"run": ["profile"]}}})
    use_templates("{{ command.aws }}")

    def shown(session, profile, columns="80"):
        return render({"session_id": session, "cwd": str(home)}, env={"AWS_PROFILE": profile, "COLUMNS": columns})

    assert eventually(lambda: shown("a", "prod")) == "prod"
    assert eventually(lambda: shown(other_session, "dev")) == "dev"
    assert shown("a", "prod", columns="90") == "prod"


def test_a_command_shows_even_if_the_cache_folder_is_unwritable(home):
    config({"command": {"say": {"run": ["echo", "hello"]}}})
    use_templates("{{ command.say }}")
    assert eventually(lambda: render({}, env={"XDG_CACHE_HOME": str(write(home / "file", ""))})) == "hello"


def test_what_a_command_leaves_running_is_ended(programs):
    programs.add("child", "exec sleep 60")
    config({"command": {"say": {"run": ["sh", "-c", "child & echo hello"]}}})
    use_templates("{{ command.say }}")
    assert eventually(lambda: render({})) == "hello"
    eventually(lambda: not programs.running("child"))


def test_a_hanging_command_is_ended_at_its_deadline(programs):
    programs.add("hang", "exec sleep 60")
    config({"command": {"hang": {"run": ["hang"], "timeout": 0.5}}})
    use_templates("{{ command.hang }}")
    assert render({}) == ""
    eventually(lambda: programs.calls("hang") and not programs.running("hang"))
    assert "hang did not answer within 0.5 s" in cli("doctor", status=1).stdout


def test_an_alert_runs_once_each_time_its_condition_becomes_true(programs):
    programs.add("notify", "")
    config({"alert": [{"when": f"context.percent >= {n}", "run": ["notify", str(n)]} for n in (75, 90)]})
    for percent, calls in ((50, 0), (76, 1), (80, 1), (91, 2), (92, 2), (10, 2), (77, 3)):
        render({"context_window": {"used_percentage": percent}})
        eventually(lambda calls=calls: len(programs.calls("notify")) >= calls)
    assert programs.calls("notify") == ["75", "90", "75"]


def terminal(percent, spent):
    return {"session_id": "s", "context_window": {"used_percentage": percent}, "cost": {"total_cost_usd": spent}}


@pytest.mark.parametrize(
    "terminals",
    [
        [(terminal(80, 5), {}), (terminal(10, 1), {})],
        [(terminal(80, 5), {"CLAUDE_PID": "1"}), (terminal(10, 5), {"CLAUDE_PID": "2"})],
        [({"sessionId": "s", "contextTokens": used, "maxContextTokens": 100}, {}) for used in (80, 10)],
    ],
)
def test_one_session_in_two_idle_terminals_is_not_activity(programs, terminals):
    programs.add("notify", "")
    config({"alert": [{"when": "context.percent >= 75", "run": ["notify"]}]})
    use_templates("{{ rest.worked | duration }}")
    worked = {render(sent, f"--now={NOW + turn * 60}", env=env) for turn in range(4) for sent, env in terminals}
    assert worked == {"0s"}
    assert eventually(lambda: programs.calls("notify")) == [""]


def test_the_line_stays_quick_and_right_while_everything_hangs(repo, programs):
    for name in ("git", "gh", "slow"):
        programs.add(name, "exec sleep 10")
    config({"allow": {"gh": True}, "command": {"slow": {"run": ["slow"]}}})
    user_theme("default", row("git", "changes", "pr", "rest", "runway", "{{ command.slow }}"))
    seconds = []
    try:
        for number in range(100):
            started = time.monotonic()
            assert render(repo.payload(number)) == "main?"
            seconds.append(time.monotonic() - started)
            assert number % 10 or all(len(programs.running(name)) <= 1 for name in ("git", "gh", "slow"))
        assert statistics.median(seconds) < 1
        assert all(1 <= len(programs.calls(name)) <= 3 + sum(seconds) // 10 for name in ("git", "gh", "slow"))
    finally:
        for pid in [pid for name in ("git", "gh", "slow") for pid in programs.running(name)]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

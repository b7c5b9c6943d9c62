"""Reading only what is new, whatever happens to the file, and telling when that fails."""

import json
import os
import tracemalloc
from functools import partial
from unittest import mock

import pytest
from helpers import (
    cli,
    eventually,
    needs_posix_files,
    render,
    snapshot,
    use_templates,
)
from helpers.activity import Claude, append, as_line
from hypothesis import given, settings
from hypothesis import strategies as st

from statusline_theme.sources.activity import claude_log, claude_side_logs, copilot, lines, logs, qwen
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.activity.summary import new_summary
from statusline_theme.system.lock import Lock

PROMPT = as_line({"type": "user", "message": {"content": "Go on " * 200}})


@pytest.fixture
def session():
    session = Claude()
    session.prompt()
    return session


def test_only_new_bytes_are_read(session, monkeypatch):
    append(session.log, PROMPT * 2000)
    assert session.get("session.turns") == 2001
    sizes, read = [], os.read
    monkeypatch.setattr(os, "read", lambda descriptor, size: sizes.append(size) or read(descriptor, size))
    session.prompt()
    assert session.get("session.turns") == 2002
    assert 0 < sum(sizes) < 20_000


def test_an_idle_render_writes_nothing(session, home):
    session.launch("a")
    session.agent_reply("a")
    append(session.log, b'{"type": "us')
    unknown = Claude("unknown")
    append(unknown.log, b"{}\n" * 30)

    def renders():
        fields = [each.get("agents.running", after=1) for each in (session, unknown)]
        return [*fields, session.get("tools.total", reads={"tools"}), snapshot(home)]

    assert renders()[:3] == [1, None, 1]
    assert renders() == renders()


def test_a_theme_without_totals_keeps_the_place_in_subagents_logs(session, monkeypatch):
    session.agent_reply("a")
    session.get("session.output_tokens")
    session.prompt()
    session.get("tools.total", reads={"tools"})
    monkeypatch.setattr(logs, "whole_lines", None)
    assert session.get("session.output_tokens") == 10


def test_totals_are_absent_until_a_long_log_has_been_read(session, monkeypatch):
    append(session.log, PROMPT * 1000)
    with monkeypatch.context() as patch:
        patch.setattr(logs, "_CATCH_UP_SECONDS", -1)
        assert session.get("session.turns") is None
    assert session.get("session.turns", wait=0) is None
    assert session.get("session.turns", wait=0) == 1001


def test_one_process_at_a_time_catches_up(session, monkeypatch):
    append(session.log, PROMPT * 1000)
    monkeypatch.setattr(Lock, "acquire", lambda *_: False)
    monkeypatch.setattr(session.machine, "in_background", None)
    assert session.get("session.turns") is None


def test_a_full_disk_gives_no_zeros(session, monkeypatch):
    append(session.log, PROMPT * 1000)
    monkeypatch.setattr(session.machine.cache, "save", lambda *_: False)
    assert session.get("session.turns") == 1001


def test_a_real_process_catches_up(session):
    use_templates("{{ session.turns }}")
    append(session.log, PROMPT * 5000)
    seen = set()
    eventually(lambda: seen.add(render(session.payload)) or "5001" in seen)
    assert seen <= {"", "5001"}


def test_half_a_line_waits_and_a_broken_one_is_skipped(session):
    append(session.log, PROMPT[:50])
    assert session.get("session.turns") == 1
    append(session.log, PROMPT[50:] + PROMPT[:50] + b"\n\xff\0\n[]\n" + b"[" * 100_000 + b"\n" + PROMPT)
    assert session.get("session.turns") == 3


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_log_that_is_written_over(session, count):
    append(session.log, PROMPT * 2)
    assert session.get("session.turns") == 3
    session.log.write_bytes(PROMPT * count)
    assert session.get("session.turns") == count


def test_a_log_that_is_replaced_by_one_with_the_same_end(session):
    append(session.log, PROMPT)
    assert session.get("session.turns") == 2
    other = session.log.with_name("new")
    other.write_bytes(session.log.read_bytes().replace(b'"user"', b'"else"', 1))
    other.replace(session.log)
    assert session.get("session.turns") == 1


def test_a_line_of_many_megabytes_takes_little_memory(session):
    session.call("a", "Write", file_path="C:\\work\\big.txt", content='"\\é\n' * 1_000_000)
    session.result("a", "x" * 20_000_000)
    tracemalloc.start()
    total, last = session.get("tools.total", "tools.last")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (total, last["target"]) == (1, "big.txt")
    assert peak < 16_000_000


@given(st.lists(st.text('a"\\é\n😀', max_size=30)), st.integers(1, 9), st.booleans())
def test_a_long_line_keeps_the_start_of_each_text(texts, step, is_ascii):
    line, shortener = json.dumps(texts, ensure_ascii=is_ascii).encode(), lines._Shortener()
    for at in range(0, len(line), step):
        shortener.add(line[at : at + step])
    assert json.loads(shortener.finish(b"")) == texts


def test_a_line_too_large_to_read_leaves_no_total(session):
    session.add("assistant", message={"content": [0] * 1_000_000})
    assert session.get("session.turns", "tools.total", "session.state") == (None, None, None)


def test_what_is_running_shows_again_after_a_line_too_large_to_read(session):
    session.add("assistant", message={"content": [0] * 1_000_000})
    session.call("a", command="make")
    running, state, total = session.get("tools.running", "session.state", "tools.total")
    assert (running[0]["target"], state, total) == ("make", "tool_use", None)


LINE = "+    total = add(total, item)  # [{"


@pytest.mark.parametrize(
    "details",
    [
        {"structuredPatch": [{"oldStart": 1, "lines": [LINE] * 80_000}]},
        {"structuredPatch": [{"oldStart": number, "lines": [LINE] * 4} for number in range(20_000)]},
        {"files": {f"src/generated/file-{number}.ts": [1, 2] for number in range(90_000)}},
    ],
    ids=["one hunk", "many hunks", "many keys"],
)
def test_a_patch_of_three_megabytes_costs_no_field(session, details):
    session.call("a", "Edit", file_path="big.py")
    session.result("a", failed=True, toolUseResult=details, toolCallEnded="stopped_during_run")
    assert session.log.stat().st_size > 3_000_000
    assert session.get("tools.total", "tools.failed", "session.state", "session.output_tokens") == (1, 1, "idle", 10)


@given(
    st.recursive(
        st.integers() | st.text('a"\\[}', max_size=4), lambda v: st.lists(v) | st.dictionaries(st.text("a]"), v)
    ),
    st.integers(1, 9),
)
def test_leaving_out_large_lists_keeps_the_rest_of_the_entry(value, step):
    line = json.dumps({"before": 1, "value": value, "after": [2]}).encode()
    with mock.patch.object(lines, "_LARGEST_CONTAINER", 20):
        shortener = lines._Shortener()
        for at in range(0, len(line), step):
            shortener.add(line[at : at + step])
        kept = json.loads(shortener.finish(b""))
    assert (kept["before"], kept["after"]) == (1, [2])
    assert kept["value"] == value or "omitted" in json.dumps(kept["value"])


@needs_posix_files
def test_a_named_pipe_is_not_waited_for():
    session = Claude()
    session.log.parent.mkdir(parents=True)
    os.mkfifo(session.log)
    assert session.get("session.turns") is None


def doctor_says(session):
    use_templates("{{ tools.total }}")
    cli("install", "--host", "claude", "--yes")
    os.utime(session.log)
    done = cli("doctor", status=int(session.get("tools.total") is None))
    return "unknown format" in done.stdout


def test_doctor_tells_of_an_unknown_format_until_it_is_understood():
    session = Claude()
    append(session.log, b'{"kind": "speech"}\n' * 30)
    assert session.get("tools.total", "session.turns", "session.state") == (None, None, None)
    healthy = Claude("healthy")
    healthy.prompt()
    assert healthy.get("session.turns") == 1
    assert session.machine.cache.load(("unreadable", "claude")) == str(session.log)
    session.machine.now = session.log.stat().st_mtime
    assert doctor_says(session)
    session.prompt()
    assert not doctor_says(session)


def test_calls_in_an_unknown_form_are_not_zero_calls(session):
    for number in map(str, range(12)):
        session.reply({"type": "invocation", "id": number})
        session.result(number)
    assert session.get("tools.total") is None


def test_a_payload_that_is_ahead_of_the_log_raises_no_alarm(session):
    session.payload["context_window"] = {"current_usage": {"input_tokens": 100}}
    assert session.get("session.output_tokens", "tools.total") == (None, None)
    assert session.machine.cache.load(("unreadable", "claude")) is None
    session.get("tools.total", after=100)
    assert session.machine.cache.load(("unreadable", "claude")) == str(session.log)


def test_we_keep_no_prompt_content_or_command_line(session, home):
    session.prompt("hush")
    session.call("a", command="curl -H hush", description="hush")
    session.result("a", "hush")
    session.call("b", "Agent", prompt="hush")
    session.call("c", "Write", file_path="/hush/a.txt", content="hush")
    assert session.get("tools.last")["target"] == "curl"
    kept = b"".join(data for path, (data, _) in snapshot(home).items() if path != session.log)
    assert b"a.txt" in kept
    assert b"hush" not in kept


def test_a_shell_command_has_its_description(session):
    session.call("a", command="sh check.sh", description="Run the tests")
    (call,) = session.get("tools.running")
    assert (call["target"], call["description"]) == ("sh", "Run the tests")


def test_text_stays_text(session):
    use_templates("{{ todos.current }}", "{{ tools.last.name }}")
    todo = {"content": "\x1b]0;a\x07{{ 1 }}\n\ud800" + "x" * 100_000, "status": "in_progress"}
    session.call("t", "TodoWrite", todos=[todo])
    session.call("a", "\x1b[2JTool")
    session.result("a")
    line = session.machine.call(session.payload)
    assert "{{ 1 }}" in line and line.endswith("Tool") and line.isprintable() and len(line) < 300


_KEYS = "message content id name input usage output_tokens input_tokens timestamp data toolCallId toolName arguments"
_WORDS = "user assistant system tool_use tool_result Bash Agent tool.execution_start subagent.started abort 0001-01-01"
_LEAVES = st.none() | st.booleans() | st.integers() | st.sampled_from(_WORDS.split())
_TABLE_KEYS = st.sampled_from(["type", *_KEYS.split()])
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner) | st.dictionaries(_TABLE_KEYS, inner), max_leaves=12)


@settings(max_examples=settings().max_examples // 3)
@given(st.lists(st.fixed_dictionaries({"type": _LEAVES, "message": _VALUES, "data": _VALUES, "timestamp": _LEAVES})))
def test_values_of_the_wrong_type_do_no_harm(entries):
    side_readers = [
        partial(read, new_summary())
        for read in (claude_side_logs.read_agent_entry, claude_side_logs.read_journal_entry)
    ]
    for reader in (claude_log.read_entry, copilot.read_entry, qwen.read_entry, *side_readers):
        summary = new_summary()
        for entry in entries:
            logs._apply(summary, as_line(entry), reader)
        assert ActivityReport("", summary).facts(0).get("session.turns", 0) <= len(entries)

"""The resident as a host's child: Codex CLI's provider, and the process that the plugins call."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from helpers import (
    captured,
    cli,
    config,
    eventually,
    install,
    installed_words,
    needs_posix_processes,
    needs_pty,
    sample,
    snapshot,
    user_theme,
    write,
)
from helpers.codex import checked_tree, rows_in
from hypothesis import given, settings
from hypothesis import strategies as st

from statusline_theme.serve.piped import codex_footer

SHOWS_WIDTH = '[segment.w]\ntext = "{{ width | default(\'?\') }}"\n[line.1]\nleft = ["model"]\nright = ["w"]'
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


class Child:
    def __init__(self, host):
        self.process = subprocess.Popen(installed_words(host), stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, message):
        line = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def ask(self, message):
        self.send(message)
        return json.loads(self.process.stdout.readline())

    def request(self, method, **params):
        reply = self.ask({"jsonrpc": "2.0", "id": "x", "method": method, "params": params})
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", "x")
        return reply

    def footer(self, snapshot=None):
        state = {"com.openai/codex-statusline-state": sample("codex") if snapshot is None else snapshot}
        (content,) = self.request("resources/read", _meta=state)["result"]["contents"]
        assert content["mimeType"] == "application/json"
        return rows_in(content["text"])


@pytest.fixture
def start(home):
    with ExitStack() as children:

        def start_child(host):
            install(host=host)
            child = Child(host)
            children.enter_context(child.process)
            return child

        yield start_child


@pytest.fixture
def terminal(home, monkeypatch):
    """Starts a stand-in for Codex's own process, in a terminal of some width. No other Codex may be running."""
    import fcntl
    import pty
    import struct
    import termios

    if any(process.info["name"].startswith("codex") for process in psutil.process_iter(["name"])):
        pytest.skip("a real Codex is running")
    program = shutil.copy(shutil.which("sleep"), home / "codex")

    class Terminal:
        def __init__(self, columns, **variables):
            self.master, slave = pty.openpty()
            self.resize(columns)
            take_terminal = lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # noqa: E731
            options = {"stdin": slave, "start_new_session": True, "preexec_fn": take_terminal, "env": variables}
            self.process = subprocess.Popen([program, "120"], **options)
            os.close(slave)
            started.append(self)

        def resize(self, columns):
            fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", 30, columns, 0, 0))

    started = []
    yield Terminal
    for each in started:
        each.process.kill()
        each.process.wait()
        os.close(each.master)


def test_codex_finds_a_provider_and_no_tool_for_the_model(start):
    codex = start("codex")
    assert codex.request("server/discover")["error"]["code"] == -32601
    assert "resources" in codex.request("initialize")["result"]["capabilities"]
    codex.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
    codex.send(b"not JSON")
    (tool,) = codex.request("tools/list")["result"]["tools"]
    assert tool["_meta"]["ui"]["visibility"] == ["app"]
    (entrypoint,) = tool["_meta"]["openai/ui"]["entrypoints"]
    (content,) = codex.request("resources/read", uri=entrypoint["resourceUri"])["result"]["contents"]
    assert (content["uri"], content["text"]) == (entrypoint["resourceUri"], "null")
    assert tool["name"] in Path.home().joinpath(".codex/config.toml").read_text("utf-8").partition("tool = ")[2]
    codex.process.stdin.close()
    assert codex.process.wait(20) == 0


def test_no_snapshot_gives_codex_an_invalid_tree(start):
    config('theme = "dashboard"')
    codex = start("codex")
    paths = ["thread", "account", "thread.usage", "thread.model.display_name", "thread.workspace.cwd", "thread.agent"]

    @settings(max_examples=60)
    @given(st.sampled_from(paths), JSON_VALUES)
    def check(path, value):
        snapshot = table = sample("codex")
        *parents, key = path.split(".")
        for parent in parents:
            table = table[parent]
        table[key] = value
        assert codex.footer(snapshot)

    check()
    assert codex.footer([1]) == ["statusline-theme: the payload is not a JSON object"]


def test_a_broken_theme_is_a_row_of_codexs_footer(start):
    codex = start("codex")
    user_theme("default", '[line.1]\nleft = ["modle"]')
    assert "unknown segment 'modle'" in codex.footer()[-1]


class StandInResident:
    def __init__(self, *words, owner_id):
        self.drawn = 0

    def draw(self, payload, variables):
        self.drawn += 1
        return [json.dumps(str(self.drawn / json.loads(payload)))]

    def refresh_seconds(self):
        return 10


def test_a_read_is_drawn_only_if_something_is_new(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(codex_footer, "PipedResident", StandInResident)
    monkeypatch.setattr(codex_footer.Terminals, "update", lambda self: None)
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    footer = codex_footer.Footer([], "")

    def read(snapshot, seconds_later=1):
        now[0] += seconds_later
        return json.loads(footer.tree(snapshot))

    assert [read(1), read(1), read(1, 8), read(1), read(3)] == ["1.0", "1.0", "1.0", "2.0", "1.0"]


@needs_pty
@pytest.mark.xdist_group("codex")
def test_codex_gets_a_width_only_where_all_its_terminals_agree(start, terminal):
    user_theme("default", SHOWS_WIDTH)
    first = terminal(40)
    codex = start("codex")
    assert codex.footer() == ["gpt-5.4".ljust(36) + "38"]
    first.resize(30)
    assert codex.footer(sample("codex", other=1)) == ["gpt-5.4".ljust(26) + "28"]

    # A second terminal opens the same thread, and so reads it too.
    second = terminal(50)
    eventually(lambda: codex.footer() == ["gpt-5.4 <spacer>?"], 10)
    second.resize(30)
    assert codex.footer() == ["gpt-5.4".ljust(26) + "28"]


@needs_pty
@pytest.mark.xdist_group("codex")
def test_codex_shows_a_cluster_or_a_variable_only_if_all_its_terminals_use_it(home, start, terminal, monkeypatch):
    config({"allow": {"env": ["ACCOUNT"]}})
    monkeypatch.setenv("ACCOUNT", "-of-the-server")
    user_theme("default", '[segment.k]\ntext = "{{ kube.context }}{{ env.ACCOUNT }}"\n[line.1]\nleft = ["model", "k"]')
    write(home / ".kube/config", "current-context: usual")
    terminal(40, ACCOUNT="-1", KUBECONFIG=str(write(home / "other", "current-context: other")))
    assert start("codex").footer() == ["gpt-5.4 · other-1"]
    terminal(40)
    assert start("codex").footer() == ["gpt-5.4"]


@needs_posix_processes
def test_a_codex_session_is_closed_once_its_reads_stop(start):
    codex = start("codex")
    codex.footer()
    assert len(list(Path.home().glob(".local/state/statusline-theme/live/session-*"))) == 1
    eventually(lambda: "Codex" not in cli("sessions").stdout)
    codex.footer()
    assert "Codex" in cli("sessions").stdout


@pytest.mark.parametrize("host", ["opencode", "pi"])
def test_a_plugin_gets_its_rows_and_its_cost_is_recorded(start, host):
    child = start(host)
    payload = sample(host, width=60)
    (row,) = child.ask(payload)["rows"]
    assert row == (
        json.loads(cli("render", "--format=json", stdin=payload).stdout)[0]
        if host == "opencode"
        else cli("render", stdin=payload).stdout.removesuffix("\n")
    )
    payload["session" if host == "opencode" else "usage"]["cost"] += 2
    child.ask(payload)
    assert "$2.00" in cli("spending").stdout
    assert host in cli("sessions", "--json").stdout


def test_the_subagents_that_opencode_1_leaves_out_of_its_cost_still_count_as_spent(start):
    opencode = start("opencode")
    opencode.ask(sample("opencode", subagentCost=1))
    assert "$1.12" in json.dumps(opencode.ask(sample("opencode", subagentCost=4)))
    assert "$3.00" in cli("spending").stdout


def test_a_busy_codex_session_is_not_counted_as_working_or_as_not_working(start):
    start("codex").footer(captured("codex-0.177.4-asking"))
    start("pi").ask(sample("pi", idle=True))
    others = json.loads(cli("inspect", "--json", stdin=sample("claude")).stdout)["others"]
    assert (others["count"], others.get("working")) == (2, None)


def test_a_session_in_opencodes_background_is_open_and_its_cost_counts(start):
    opencode = start("opencode")
    first = sample("opencode")
    second = sample("opencode", session={"id": "second", "title": "Second", "cost": 0})

    def sessions():
        found = json.loads(cli("inspect", "--json", stdin=sample("claude")).stdout)["others"]["all"]
        return {session["name"]: session["needs_approval"] for session in found}

    opencode.ask(first)
    first["session"]["cost"] += 2
    answer = opencode.ask(second | {"background": [first | {"permissions": 1}]})
    assert "$0.00" in json.dumps(answer)
    assert sessions() == {"Fix the parser": True, "Second": False}
    assert "$2.00" in cli("spending").stdout
    opencode.ask(first)
    assert sessions() == {"Fix the parser": False}


def opencode_with(cost, **more):
    payload = sample("opencode", **more)
    payload["session"] |= {"cost": cost, "tokens": {"input": cost, "output": cost}}
    return payload


def test_after_opencodes_undo_a_wait_is_seen_and_new_cost_counts(start):
    opencode = start("opencode")
    for cost in (0, 1, 5):
        opencode.ask(opencode_with(cost, undone={"cost": 0, "output": 0}))
    opencode.ask(opencode_with(1, undone={"cost": 4, "output": 4}, permissions=1))
    assert [session["needs_approval"] for session in json.loads(cli("sessions", "--json").stdout)] == [True]
    opencode.ask(opencode_with(4, undone={"cost": 4, "output": 4}))
    assert [day["usd"] for day in json.loads(cli("spending", "--json").stdout)] == [8]


def test_a_background_session_is_stored_with_the_terminals_width(start, home):
    opencode = start("opencode")
    for cost in (1, 2):
        hidden = sample("opencode", session={"id": "hidden", "cost": cost})
        del hidden["width"]
        opencode.ask(sample("opencode", width=77, background=[hidden]))
    last = json.loads((home / ".local/state/statusline-theme/last/opencode.json").read_bytes())
    assert (last["session"]["id"], last["width"]) == ("hidden", 77)


def test_codex_is_answered_even_if_the_engine_cannot_be_loaded(home):
    install(host="codex")
    launcher = home / ".local/state/statusline-theme/statusline-theme.py"
    write(launcher, "import sys\nsys.modules['statusline_theme.engine'] = None\n" + launcher.read_text("utf-8"))
    read = {"_meta": {"com.openai/codex-statusline-state": sample("codex")}}
    with (codex := Child("codex")).process:
        for _ in range(2):
            (content,) = codex.request("resources/read", **read)["result"]["contents"]
            assert "doctor" in checked_tree(content["text"])


def test_a_tools_arguments_are_neither_stored_nor_shown_to_a_theme(home, start):
    user_theme(
        "default",
        '[segment.all]\ntext = "{{ tools.running[0].target }}|{{ raw.tools.last | length }}"\n'
        '[line.1]\nleft = ["all", "tools"]',
    )
    config('color = "none"')
    running = {"name": "bash", "arguments": {"command": "TOKEN=hunter2 git push", "description": "Publish it"}}
    last = {"name": "read", "arguments": {"filePath": "/hunter2/a.txt"}}
    answer = start("pi").ask(sample("pi", tools={"running": [running], "last": last}))
    assert answer["rows"] == ["git push|4 · ● bash Publish it"]
    assert [path for path, (data, _) in snapshot(home).items() if b"hunter2" in data] == []


@pytest.mark.parametrize(("theme", "idle", "seconds"), [("hud", False, 2), ("hud", True, 10), ("default", False, 10)])
def test_the_refresh_is_quick_only_while_a_shown_timer_runs(start, theme, idle, seconds):
    config(f'theme = "{theme}"')
    assert start("pi").ask(sample("pi", idle=idle))["refresh"] == seconds


def test_a_plugin_is_asked_to_call_again_when_a_wait_falls_due(start):
    config({"alert": [{"when": "session.needs_approval", "run": ["true"]}]})
    pi = start("pi")
    refresh = pi.ask(sample("pi", asking=True))["refresh"]
    assert 0 < refresh <= 2
    time.sleep(refresh)
    assert pi.ask(sample("pi", asking=True))["refresh"] == 10


def test_after_uninstall_a_running_host_leaves_nothing_behind(home, start):
    pi = start("pi")
    assert pi.ask(sample("pi"))["rows"]
    cli("uninstall", "--yes")
    assert pi.ask(sample("pi", width=50))["rows"] == []
    assert list(home.glob(".local/state/statusline-theme/**/*")) == []


@needs_posix_processes
def test_an_upgrade_is_taken_up_on_the_same_pipes_once_it_works(home, start):
    pi = start("pi")
    assert pi.ask(sample("pi"))["rows"]
    launcher = home / ".local/state/statusline-theme/statusline-theme.py"
    working = launcher.read_text("utf-8")
    write(launcher, 'print("statusline-theme: package not found")')
    assert [bool(pi.ask(sample("pi"))["rows"]) for _ in range(2)] == [True, True]
    marker = home / "restarted"
    write(launcher, f"import sys\nif '--stay' in sys.argv: open({str(marker)!r}, 'w').close()\n{working}")
    assert [bool(pi.ask(sample("pi"))["rows"]) for _ in range(2)] == [True, True]
    assert marker.exists()


def test_a_resident_brings_its_plugin_up_to_date(home, start):
    install(host="pi")
    extension = home / ".pi/agent/extensions/statusline-theme/index.js"
    current = extension.read_bytes()
    write(extension, "// An earlier version.")
    assert "is not this version's" in cli("doctor", "--host", "pi").stdout
    with (pi := Child("pi")).process:
        pi.ask(sample("pi"))
    assert extension.read_bytes() == current

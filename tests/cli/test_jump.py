"""`sessions --jump`, in real tmux servers."""

import re
import shlex
import subprocess
import tempfile
import time

import pytest
from helpers import COMMAND, ROOT, cli, eventually, needs, write
from helpers.sessions import Pane
from machine import Machine

pytestmark = needs("tmux")


class Server:
    def __init__(self, socket, *first_command, config="/dev/null"):
        self.words = ["tmux", "-u", "-S", socket]
        self("-f", config, "new-session", "-d", "-s", "first", "-x", "200", "-y", "20", *first_command)
        self.variable = self("display", "-p", "#{socket_path},#{pid},0")

    def __call__(self, *words):
        return subprocess.run([*self.words, *words], capture_output=True, encoding="utf-8").stdout.strip()

    def new_pane(self, *words):
        return self(*words, "-d", "-P", "-F", "#{pane_id}", "cat")

    def pane_in_view(self):
        return self("list-clients", "-F", "#{pane_id}")


@pytest.fixture
def start_server(programs):
    programs.add("statusline-theme", f'exec {shlex.join(COMMAND)} "$@"')
    started = []
    with tempfile.TemporaryDirectory() as folder:  # A socket's path must be short.

        def start(name, *words, **more):
            started.append(Server(f"{folder}/{name}", *words, **more))
            return started[-1]

        yield start
        for server in started:
            server("kill-server")


@pytest.fixture
def server(start_server, home):
    """A server that has the key binding from the docs."""
    binding = re.search(r"^bind-key .*", (ROOT / "docs/sessions.md").read_text("utf-8"), re.M)[0]
    return start_server("a, b", "cat", config=write(home / "tmux.conf", f"{binding}\nset -g display-time 0\n"))


@pytest.fixture
def terminal(start_server, server):
    """A second tmux stands in for the user's terminal, in which the first is attached."""
    terminal = start_server("terminal", f"TMUX= {shlex.join([*server.words, 'attach'])}")
    eventually(server.pane_in_view, 20)
    return terminal


@pytest.fixture
def wait_in(processes):
    def wait_in(server, pane, name="refund bug", seconds=60):
        machine = Machine()
        machine.now = time.time()
        process = processes.start()
        variables = {"TMUX": server.variable, "TMUX_PANE": pane} if server else {}
        session = Pane(machine, name, process, folder=name, **variables)
        session.call(after=0)
        session.set_status("waiting", waitingFor="permission prompt", statusUpdatedAt=(machine.now - seconds) * 1000)
        return process

    return wait_in


def press_the_key(terminal):
    terminal("send-keys", "C-b", "a")


@pytest.mark.parametrize("place", ["split-window", "new-window", "new-session"])
@pytest.mark.parametrize("by_key", [True, False])
def test_it_goes_to_the_pane_that_has_waited_longest(server, terminal, wait_in, place, by_key):
    beside = server.new_pane(place)
    longest = server.new_pane("split-window", "-t", beside)
    wait_in(server, longest, seconds=90), wait_in(server, beside, "tests", seconds=30)
    assert server.pane_in_view() == "%0"
    if by_key:
        press_the_key(terminal)
    else:
        assert cli("sessions", "--jump", env={"TMUX": server.variable, "TMUX_PANE": "%0"}).stdout == ""
    eventually(lambda: server.pane_in_view() == longest, 30)


def test_outside_tmux_it_attaches(start_server, server, wait_in):
    pane = server.new_pane("split-window", "-t", server.new_pane("new-window"))
    wait_in(server, pane)
    assert f"attach-session -t {pane}" in cli("sessions", "--jump", status=1).stdout
    start_server("terminal", "env -u TMUX -u TMUX_PANE statusline-theme sessions --jump")
    eventually(lambda: server.pane_in_view() == pane, 30)


def test_in_another_server_it_says_where_and_the_name_stays_text(start_server, server, terminal, wait_in, home):
    other = start_server("other", "cat")
    server.new_pane("new-window")
    process = wait_in(other, other.new_pane("new-window"), "#(touch x) %H")
    press_the_key(terminal)
    eventually(lambda: "another tmux server" in terminal("capture-pane", "-p"), 30)
    shown = terminal("capture-pane", "-p").replace("\n", "")
    assert f"#(touch x) %H (Claude Code, pane 1, process {process}) is waiting" in shown
    assert f"tmux -S {other.words[-1]} attach-session -t %1" in shown
    assert (server.pane_in_view(), (home / "x").exists()) == ("%0", False)


def test_a_later_server_at_the_same_socket_is_not_the_sessions(server, terminal, wait_in):
    present = server.variable
    server.variable = re.sub(r",\d+,0$", ",1,0", present)
    wait_in(server, server.new_pane("new-window"))
    shown = cli("sessions", "--jump", env={"TMUX": present, "TMUX_PANE": "%0"}, status=1).stdout
    assert shown.endswith("but tmux no longer has that pane\n")


def test_a_session_outside_tmux_is_described(wait_in):
    process = wait_in(None, None)
    shown = cli("sessions", "--jump", status=1).stdout
    assert shown == f"refund bug (Claude Code, process {process}) is waiting, but it is not in tmux\n"


def test_when_nobody_waits_a_key_says_so_in_the_bar(server, terminal, processes):
    pane = Pane(Machine(), process=processes.start(), TMUX=server.variable, TMUX_PANE=server.new_pane("new-window"))
    pane.call()
    assert cli("sessions", "--jump").stdout == "No session is known to wait, but 1 session cannot tell.\n"
    pane.set_status("busy")
    assert cli("sessions", "--jump").stdout == "No session is waiting.\n"
    press_the_key(terminal)
    eventually(lambda: terminal("capture-pane", "-p") == "No session is waiting.", 30)
    assert server("display", "-p", "#{pane_id} #{pane_in_mode}") == "%0 0"

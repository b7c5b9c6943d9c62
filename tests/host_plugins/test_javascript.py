"""The plugins' JavaScript, run by Node.js with stand-ins for the hosts' interfaces."""

import json
import subprocess
import sys

import pytest
from helpers import ROOT, check_fields, install, needs, sample, write

pytestmark = needs("node")

# It writes what the resident shows, one JSON value on each line. `shown(n)` waits for the nth.
CONNECTED = """
import { ResidentClient } from "./resident.js";
let count = 0;
const print = (value) => { count++; console.log(JSON.stringify(value)); };
const resident = new ResidentClient({ rows: print, notice: print });
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shown = async (wanted) => { while (count < wanted) await pause(10); };
"""
# A stand-in resident, which answers with its payload, and ends after the payload "end".
ECHO = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"rows": json.loads(line), "refresh": 0.3 if "timer" in line else 60}), flush=True)
    if "end" in line: break
"""


def stand_in(host):
    return (ROOT / f"tests/host_plugins/{host}.mjs").read_text("utf-8")


def run(folder, source):
    """The values that a script in this folder prints."""
    done = subprocess.run(["node", write(folder / "test.mjs", source)], capture_output=True, timeout=60, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def plugin(home):
    install(host="opencode")
    return home / ".config/opencode/plugins/statusline-theme"


def use_command(plugin, *words):
    write(plugin / "command.js", f"export const command = {json.dumps(words)};")


def test_the_installed_plugin_reaches_the_resident(plugin):
    source = f"{CONNECTED} resident.update(() => ({json.dumps(sample('opencode'))})); await shown(1);"
    ((row,),) = run(plugin, source)
    assert "Claude Sonnet 4.6" in "".join(span["text"] for span in row)


def test_only_a_change_or_the_timer_makes_a_call(plugin):
    use_command(plugin, sys.executable, "-c", ECHO)
    source = """
    resident.update(() => "overtaken"); resident.update(() => "a"); await shown(1);
    resident.update(() => "a"); resident.update(() => { throw new Error(); }); await pause(400);
    resident.update(() => "timer"); await shown(3);
    resident.close(); await pause(600);
    """
    assert run(plugin, CONNECTED + source) == ["a", "timer", "timer"]


def test_a_resident_that_ends_is_replaced(plugin):
    use_command(plugin, sys.executable, "-c", ECHO)
    source = 'resident.update(() => "end"); await shown(1); resident.update(() => "b"); await shown(2);'
    assert run(plugin, CONNECTED + source) == ["end", "b"]


@pytest.mark.parametrize("command", [["/no/such/python"], [sys.executable, "-c", "print('package not found')"], [""]])
def test_without_the_package_it_says_what_to_do(plugin, command):
    use_command(plugin, *command)
    source = 'resident.update(() => "a"); await shown(1); resident.update(() => "b"); await pause(400);'
    (notice,) = run(plugin, CONNECTED + source)
    assert "statusline-theme install" in notice


@pytest.mark.parametrize("version", [1, 2])
def test_both_opencodes_give_the_same_facts(plugin, version):
    facts = run(plugin, stand_in("opencode"))[version - 1]
    assert "private" not in json.dumps(facts)
    check_fields(
        facts,
        "opencode",
        session__id="root",
        dir__name="demo",
        model__name="Model",
        cost__usd=1,
        context__percent=7.85,
        session__state="tool_use",
        session__waiting_for="approval",
        todos__current="Fix",
        agents__running=1,
    )


@pytest.mark.parametrize("version", [1, 2])
def test_a_session_left_at_work_goes_on_being_sent_with_only_its_subagents_new_cost(plugin, version):
    facts = run(plugin, stand_in("opencode"))[version + 1]
    (left,) = facts["background"]
    assert (facts["session"], left["session"]["id"], left["permissions"]) == (None, "root", 1)
    assert left.get("subagentCost") == (3 if version == 1 else None)


def later_facts(plugin, steps):
    """What `show()` prints of version 1, in steps that follow those of the stand-in."""
    show = """
    const show = () => console.log(JSON.stringify(factsOfVersion1(version1)));
    const open = (sessionID) => { version1.route.current = { params: { sessionID } }; factsOfVersion1(version1); };
    """
    return run(plugin, stand_in("opencode") + show + steps)[4:]


def test_what_undo_takes_off_a_session_is_added_up(plugin):
    steps = """
    open("root");
    for (const cost of [5, 1, 4, 2]) { Object.assign(SESSIONS.root, { cost, tokens: { output: cost * 10 } }); show(); }
    """
    undone = [facts["undone"] for facts in later_facts(plugin, steps)]
    assert undone == [{"cost": cost, "output": cost * 10} for cost in (0, 4, 4, 6)]


def test_finished_sessions_do_not_push_out_one_that_works(plugin):
    steps = """
    version1.state.part = () => [];
    for (let number = 0; number < 12; number++) {
      SESSIONS[`s${number}`] = { id: `s${number}` };
      version1.state.session.status = (id) => ({ type: id === "root" || id === `s${number}` ? "busy" : "idle" });
      open(`s${number}`);
    }
    open(undefined); show();
    """
    (facts,) = later_facts(plugin, steps)
    assert [left["session"]["id"] for left in facts["background"]] == ["root", *[f"s{n}" for n in range(3, 12)]]


def test_a_subagents_own_subagent_is_followed(plugin):
    steps = """
    SESSIONS.inner = { id: "inner", parentID: "child", cost: 0, time: {} };
    const { messages } = version1.state.session;
    const { part } = version1.state;
    const task = { type: "tool", tool: "task", state: { status: "running", metadata: { sessionId: "inner" } } };
    version1.state.session.messages = (id) => (id === "child" ? [{ id: "call", role: "assistant" }] : messages(id));
    version1.state.part = (id) => (id === "call" ? [task] : part(id));
    version1.state.session.permission = (id) => (id === "inner" ? [{}] : []);
    open("root"); SESSIONS.inner.cost = 2; show();
    """
    (facts,) = later_facts(plugin, steps)
    assert (facts["permissions"], facts["subagentCost"], len(facts["subagents"])) == (1, 5, 2)


def test_a_late_answer_does_not_replace_the_notice(plugin):
    use_command(plugin, sys.executable, "-c", f"import time; time.sleep(1)\n{ECHO}")
    source = """
    resident.update(() => "old"); await pause(150);
    for (let n = 0; n < 9; n++) resident.update(() => missing.interface);
    await shown(1); await pause(1200); resident.update(() => "new"); await shown(2);
    """
    notice, rows = run(plugin, CONNECTED + source)
    assert "upgrade" in notice
    assert rows == "new"


def test_facts_that_can_never_be_gathered_give_a_notice(plugin):
    source = "for (let n = 0; n < 9; n++) resident.update(() => missing.interface); await shown(1);"
    (notice,) = run(plugin, CONNECTED + source)
    assert "upgrade" in notice


def test_pi_keeps_other_extensions_statuses_and_sends_its_totals(home):
    install(host="pi")
    folder = home / ".pi/agent/extensions/statusline-theme"
    use_command(folder, sys.executable, "-c", ECHO.replace("json.loads(line)", "[line]"))
    modules = {
        "pi-coding-agent": 'export const VERSION = "1";',
        "pi-tui": "export const truncateToWidth = (row) => row;",
    }
    for name, source in modules.items():
        write(home / f"node_modules/@earendil-works/{name}/index.js", source)
        write(home / f"node_modules/@earendil-works/{name}/package.json", {"type": "module", "main": "index.js"})
    ((sent, statuses),) = run(folder, stand_in("pi"))
    assert statuses.split() == ["one", "two"]
    check_fields(json.loads(sent), cost__usd=1, session__input_tokens=16, session__state="tool_use", host__name="pi")


def test_the_mod_draws_all_rows_of_one_width_in_one_call_and_else_leaves_them_to_the_host(home):
    folder = home / "mod"
    write(folder / "hooks/rows.js", (ROOT / "host_plugins/claude/hooks/rows.js").read_text("utf-8"))
    write(folder / "package.json", {"type": "module"})
    use_command(folder, "unused")
    assert run(folder, stand_in("claude")) == [["80 of 2", "80 of 2", "78 of 1", None]]

"""What Claude Code's main transcript says of subagents, teammates and workflows: their starts, and their ends."""

import re

from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.activity.model import Agent, CallResult, Summary
from statusline_theme.sources.activity.seen import check_repeat
from statusline_theme.sources.activity.summary import end_agent, new_agent, start_agent, text_in

_TEAMMATE_MESSAGE = re.compile(r'<teammate-message teammate_id="([^"]{1,200})"[^<>]*>')
_TERMINATED = re.compile(r"(\S+) has shut down")
_STATUS_BY_IDLE_REASON = {"failed": "failed", "interrupted": "killed"}
_MOST_WORKFLOWS = 50


def read_launch(summary: Summary, call_id: str, given: Payload, time: float | None) -> None:
    """Read a call that starts an agent. Only its result tells whether one with a name is a teammate."""
    agent = new_agent(call_id, given, "subagent_type", "description", time)
    agent["teammate"] = text_in(given, "name")
    start_agent(summary, agent)


def result_in(block: Payload, details: Payload, time: float | None) -> CallResult:
    """Return what needs keeping of a tool's result. `details` is the entry's `toolUseResult`."""
    status = text_in(details, "status")
    is_launch = status in ("async_launched", "teammate_spawned")
    # A teammate in a pane of its own is another session, with no files in this one.
    has_files = is_launch and not details.flag("is_splitpane")
    is_stop = (details.text("message") or "").startswith("Successfully stopped task")
    return {
        "failed": bool(block.flag("is_error")),
        "time": time,
        "launch": status if is_launch else None,
        "file_id": text_in(details, "agentId") if has_files else None,
        "teammate": text_in(details, "name") if is_launch else None,
        "workflow": text_in(details, "runId") if is_launch else None,
        "task_id": text_in(details, "taskId") if is_launch else None,
        "continued": text_in(details, "resumedAgentId", "routing.target"),
        "stopped": text_in(details, "task_id") if is_stop else None,
        "stopped_label": text_in(details, "command") if details.text("task_type") == "in_process_teammate" else None,
    }


def read_result(summary: Summary, call_id: str, result: CallResult) -> None:
    """Apply a tool's result that launches, ends, continues or stops an agent or a workflow."""
    time = result["time"]
    if result["workflow"]:
        _start_workflow(summary, result["workflow"], result["task_id"])
    elif not result["launch"]:
        _end_if_running(summary, summary["agents"].get(call_id), "failed" if result["failed"] else "completed", time)
    elif agent := summary["agents"].get(call_id):
        agent["file_id"] = result["file_id"]
        is_teammate = result["launch"] == "teammate_spawned"
        agent["teammate"] = (result["teammate"] or agent["teammate"]) if is_teammate else None
        agent["name"] = agent["teammate"] or agent["name"]
    agent = _find_agent(summary, result["continued"])
    if agent and agent["status"] != "running":
        # Removing the agent first moves it to the end of the list.
        del summary["agents"][agent["id"]]
        start_agent(summary, agent | {"status": "running", "started": time})
    if result["stopped"]:
        _end_workflow(summary, result["stopped"], time)
        stopped = _find_agent(summary, result["stopped"]) or _teammate_labelled(summary, result["stopped_label"])
        _end_if_running(summary, stopped, "killed", time)


def read_notices(summary: Summary, text: str, time: float | None) -> None:
    """Read a text in which the host may say that agents have ended, or that teammates have gone idle."""
    parts = _TEAMMATE_MESSAGE.split(text)
    for sender, rest in zip(parts[1::2], parts[2::2], strict=True):
        _read_teammate_message(summary, sender, rest.partition("</teammate-message>")[0], time)
    for rest in text.split("<task-notification>")[1:]:
        _read_task_notification(summary, rest.partition("</task-notification>")[0], time)


def _read_task_notification(summary: Summary, text: str, time: float | None) -> None:
    """End the agent or workflow that a `<task-notification>` names."""

    def tagged(name: str) -> str:
        """Return up to 100 characters of the text inside the first tag of this name."""
        return text.partition(f"<{name}>")[2].partition(f"</{name}>")[0][:100]

    # A notice is logged when it is queued and again when it is delivered. By then the agent may be running again.
    if check_repeat(summary["seen"], [text], None):
        return
    _end_workflow(summary, tagged("task-id"), time)
    agent = _find_agent(summary, tagged("task-id")) or summary["agents"].get(tagged("tool-use-id"))
    _end_if_running(summary, agent, tagged("status") or "completed", time)


def _read_teammate_message(summary: Summary, sender: str, text: str, time: float | None) -> None:
    """End a teammate's work if this message says that it is idle or has shut down."""
    try:
        message = Payload(parse_json(text.encode(errors="replace")))
    except PayloadError:
        # These are the teammate's own words.
        return
    status = "completed"
    match message.text("type"):
        case "idle_notification":
            status = _STATUS_BY_IDLE_REASON.get(message.text("idleReason") or "", status)
        case "teammate_terminated":
            if named := _TERMINATED.match(message.text("message") or ""):
                sender = named[1]
        case "shutdown_approved":
            pass
        case _:
            return
    # It is delivered only between the lead's turns, by when the teammate may have been given more work.
    sent = message.instant("timestamp") or time
    agent = _find_agent(summary, sender)
    if agent and not (sent and agent["started"] and sent < agent["started"]):
        _end_if_running(summary, agent, status, sent)


def _end_if_running(summary: Summary, agent: Agent | None, status: str, time: float | None) -> None:
    """End an agent if it is running. The first word of its end stands, since the host may repeat it for hours."""
    if agent and agent["status"] == "running":
        end_agent(summary, agent["id"], status, time)


def _find_agent(summary: Summary, address: str | None) -> Agent | None:
    """Find the latest agent that has this id in its files' names, or the latest teammate of this name."""
    if not address:
        return None
    name = address.removeprefix("@")
    agents = reversed(summary["agents"].values())
    return next((agent for agent in agents if name in (agent["file_id"], agent["teammate"])), None)


def _teammate_labelled(summary: Summary, label: str | None) -> Agent | None:
    """Find the only teammate with this description, which is all that the result of stopping one names."""
    matches = [agent for agent in summary["agents"].values() if label and agent["teammate"] and agent["label"] == label]
    return matches[0] if len(matches) == 1 else None


def _start_workflow(summary: Summary, run_id: str, task_id: str | None) -> None:
    """Record that a workflow's run has started or been resumed."""
    workflows = summary["workflows"]
    # One that is resumed keeps its folder, with the agents that were stopped before.
    earlier = workflows.pop(run_id, None)
    workflows[run_id] = {"task_id": task_id, "ended": earlier["ended"] if earlier else None}
    if len(workflows) > _MOST_WORKFLOWS:
        del workflows[next(iter(workflows))]


def _end_workflow(summary: Summary, task_id: str, time: float | None) -> None:
    """Record the end of the workflow that has this task id, if any has."""
    for workflow in summary["workflows"].values():
        if workflow["task_id"] == task_id:
            workflow["task_id"] = None
            workflow["ended"] = time

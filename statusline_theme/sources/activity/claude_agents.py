"""Lists a Claude Code session's agents, from what the main log and their own files say.

A subagent's `.meta.json` file says when it has finished, though not how. A teammate's never does, so its own log tells
whether it is at work. For a workflow's agent, the workflow's journal tells.
"""

from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity.model import Agent, Summary, Work
from statusline_theme.sources.activity.side_files import agents_in, read_json
from statusline_theme.sources.activity.summary import new_agent, text_in
from statusline_theme.sources.base import Query
from statusline_theme.system import files

# An agent's files may be written this long after the main log says that it ended, without its having started again.
_SETTLING_SECONDS = 2


def agent_folders(session_folder: str) -> list[str]:
    """The folder of a session's subagents and teammates, and then that of each workflow's agents."""
    folder = f"{session_folder}/subagents"
    return [folder, *[f"{folder}/workflows/{run_id}" for run_id in files.names_in(f"{folder}/workflows")]]


def list_agents(query: Query, session_folder: str, main: Summary, side_logs: dict[str, Summary]) -> dict[str, Agent]:
    """Every agent by its id, with those that the main log lists last. `side_logs` has the other logs by path."""

    def work_of(folder: str, agent: Agent) -> Work | None:
        log = side_logs.get(f"{folder}/agent-{agent['file_id']}.jsonl")
        return log["work"] if log else None

    folder, *run_folders = agent_folders(session_folder)
    on_file = agents_in(query, [folder, *run_folders], _agent_in)
    logged = dict(main["agents"])
    unlogged: list[Agent] = []
    for filed in on_file[folder]:
        work = work_of(folder, filed)
        if known := _logged_as(main, filed):
            logged[known["id"]] = _merged(known, filed, work)
        elif filed["id"] in main["stopped_agents"] and filed["status"] == "running":
            unlogged.append(_with_own_log(filed | {"status": "killed"}, work))
        else:
            unlogged.append(_with_own_log(filed, work))
    for run_folder in run_folders:
        journal = side_logs.get(f"{run_folder}/journal.jsonl")
        members = [_with_outcome(filed, work_of(run_folder, filed), journal) for filed in on_file[run_folder]]
        unlogged += _ended_with_run(members, main, session_folder, run_folder.rpartition("/")[2])
    unlogged.sort(key=lambda agent: agent["started"] or 0)
    return {agent["id"]: agent for agent in unlogged} | logged


def _agent_in(meta: Payload, file_id: str, written: float) -> Agent | None:
    if not (meta.has("toolUseId") or meta.has("spawnDepth") or meta.has("finished")):
        return None  # of an older version, which says neither whose file it is nor when that ends
    agent = new_agent(text_in(meta, "toolUseId") or file_id, meta, "agentType", "description", written)
    agent["file_id"] = file_id
    agent["status"] = "completed" if meta.flag("finished") else "running"
    agent["model"] = None if meta.text("model") == "inherit" else text_in(meta, "model")
    if meta.text("taskKind") == "in_process_teammate":
        agent["teammate"] = text_in(meta, "name", "agentType")
    return agent


def _logged_as(main: Summary, filed: Agent) -> Agent | None:
    """The main log's record of an agent. A teammate's file does not name the call that started it."""
    if filed["id"] in main["agents"]:
        return main["agents"][filed["id"]]
    for known in reversed(main["agents"].values()):
        has_its_name = filed["teammate"] and known["teammate"] == filed["teammate"] and not known["file_id"]
        if has_its_name or known["file_id"] == filed["file_id"]:
            return known
    return None


def _merged(known: Agent, filed: Agent, work: Work | None) -> Agent:
    """One agent as the main log knows it, brought up to date by its own files."""
    agent = known | {"model": filed["model"]}
    by_files = _with_own_log(agent | {"status": filed["status"]}, work)
    if known["status"] == "running":
        # A subagent that has ended its turn may be waiting for work of its own in the background.
        may_go_on = by_files["status"] == "completed" and filed["status"] == "running" and not known["teammate"]
        return by_files | {"status": "running"} if may_go_on else by_files
    # The user or another agent can give it more work, which leaves nothing in the main log.
    ended = known["ended"] or 0
    if filed["status"] == "running" and (filed["started"] or 0) > ended + _SETTLING_SECONDS:
        return _with_own_log(agent | {"status": "running", "started": filed["started"]}, work)
    if not work:
        return agent
    started = work["started"] or 0
    if known["teammate"]:
        # It takes up a waiting message at once. In older logs, nothing marks the end of its turn.
        has_gone_on = started >= ended or (work["updated"] or 0) > ended + _SETTLING_SECONDS
    else:
        has_gone_on = started > ended
    return by_files if has_gone_on else agent


def _with_own_log(agent: Agent, work: Work | None) -> Agent:
    """Add what an agent's own log says of its latest stretch of work."""
    if not work:
        return agent
    agent = agent | {"tokens": work["tokens"]}
    is_running = agent["status"] == "running"
    if is_running and work["status"] == "running":
        return agent | {"started": max(agent["started"] or 0, work["started"] or 0) or None}
    if is_running and not agent["teammate"] and (work["updated"] or 0) < int(agent["started"] or 0):
        return agent  # it has just been continued, and its log has yet to say so
    status = agent["status"] if work["status"] == "running" else work["status"]
    return agent | {"status": status, "started": work["started"], "ended": work["updated"]}


def _with_outcome(filed: Agent, work: Work | None, journal: Summary | None) -> Agent:
    """A workflow's agent. One that gives its result through a tool has no last reply in its own log."""
    if outcome := journal and journal["outcomes"].get(filed["id"]):
        return _with_own_log(filed | {"status": outcome}, work) | {"status": outcome}
    return _with_own_log(filed, work)


def _ended_with_run(members: list[Agent], main: Summary, session_folder: str, run_id: str) -> list[Agent]:
    """A workflow that is stopped leaves its agents' logs and its journal as they were."""
    if not any(member["status"] == "running" for member in members):
        return members
    logged = main["workflows"].get(run_id)
    ended = (logged["ended"] if logged else None) or 0
    # The host writes this file when the run ends, also if the user stops it.
    record = f"{session_folder}/workflows/{run_id}.json"
    if (stamp := files.stamp(record)) and read_json(record).text("status") != "running":
        ended = max(ended, stamp[0] / 1e9)
    return [
        member | {"status": "killed", "ended": ended}
        if member["status"] == "running" and int(member["started"] or 0) <= ended
        else member
        for member in members
    ]

"""Lists a Claude Code session's agents, from what the main log and their own files say.

A subagent's `.meta.json` file says when it has finished, though not how. A teammate's never does, so its own log tells
whether it is at work. For a workflow's agent, the workflow's journal tells.
"""

from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity.model import Agent, Stint, Summary
from statusline_theme.sources.activity.side_files import agents_in, read_json
from statusline_theme.sources.activity.summary import new_agent, text_in
from statusline_theme.sources.base import Query
from statusline_theme.system import files

# An agent's files may be written this long after the main log says that it ended, without its having started again.
_SETTLING_SECONDS = 2


def agent_folders(session_folder: str) -> list[str]:
    """Return the folder of a session's subagents and teammates, and then that of each workflow's agents."""
    folder = f"{session_folder}/subagents"
    return [folder, *[f"{folder}/workflows/{run_id}" for run_id in files.names_in(f"{folder}/workflows")]]


def list_agents(query: Query, session_folder: str, main: Summary, side_logs: dict[str, Summary]) -> dict[str, Agent]:
    """Return every agent by its id, with those that the main log lists last.

    `side_logs` has the summaries of the other logs, by path.
    """

    def work_of(folder: str, agent: Agent) -> Stint | None:
        """Return the agent's latest stretch of work from its own log, or None if it has no log."""
        log = side_logs.get(f"{folder}/agent-{agent['file_id']}.jsonl")
        return log["work"] if log else None

    folder, *run_folders = agent_folders(session_folder)
    by_folder = agents_in(query, [folder, *run_folders], _agent_in)
    logged = dict(main["agents"])
    unlogged: list[Agent] = []
    for from_file in by_folder[folder]:
        work = work_of(folder, from_file)
        if from_log := _logged_as(main, from_file):
            logged[from_log["id"]] = _merged(from_log, from_file, work)
        elif from_file["id"] in main["stopped_agents"] and from_file["status"] == "running":
            unlogged.append(_with_own_log(from_file | {"status": "killed"}, work))
        else:
            unlogged.append(_with_own_log(from_file, work))
    for run_folder in run_folders:
        journal = side_logs.get(f"{run_folder}/journal.jsonl")
        members = [_with_outcome(agent, work_of(run_folder, agent), journal) for agent in by_folder[run_folder]]
        unlogged += _ended_with_run(members, main, session_folder, run_folder.rpartition("/")[2])
    unlogged.sort(key=lambda agent: agent["started"] or 0)
    return {agent["id"]: agent for agent in unlogged} | logged


def _agent_in(meta: Payload, file_id: str, written: float) -> Agent | None:
    """Return the agent that a `.meta.json` file describes."""
    if not (meta.has("toolUseId") or meta.has("spawnDepth") or meta.has("finished")):
        # An older version's file says neither whose it is nor when that agent ends.
        return None
    agent = new_agent(text_in(meta, "toolUseId") or file_id, meta, "agentType", "description", written)
    agent["file_id"] = file_id
    agent["status"] = "completed" if meta.flag("finished") else "running"
    agent["model"] = None if meta.text("model") == "inherit" else text_in(meta, "model")
    if meta.text("taskKind") == "in_process_teammate":
        agent["teammate"] = text_in(meta, "name", "agentType")
    return agent


def _logged_as(main: Summary, from_file: Agent) -> Agent | None:
    """Find the main log's record of an agent. A teammate's file does not name the call that started it."""
    if from_file["id"] in main["agents"]:
        return main["agents"][from_file["id"]]
    for from_log in reversed(main["agents"].values()):
        teammate = from_file["teammate"]
        has_its_name = teammate and from_log["teammate"] == teammate and not from_log["file_id"]
        if has_its_name or from_log["file_id"] == from_file["file_id"]:
            return from_log
    return None


def _merged(from_log: Agent, from_file: Agent, work: Stint | None) -> Agent:
    """Return an agent as the main log has it, brought up to date by its own files."""
    agent = from_log | {"model": from_file["model"]}
    by_files = _with_own_log(agent | {"status": from_file["status"]}, work)
    if from_log["status"] == "running":
        # A subagent that has ended its turn may be waiting for work of its own in the background.
        may_go_on = by_files["status"] == "completed" and from_file["status"] == "running" and not from_log["teammate"]
        return by_files | {"status": "running"} if may_go_on else by_files
    # The user or another agent can give it more work, which leaves nothing in the main log.
    ended = from_log["ended"] or 0
    if from_file["status"] == "running" and (from_file["started"] or 0) > ended + _SETTLING_SECONDS:
        return _with_own_log(agent | {"status": "running", "started": from_file["started"]}, work)
    if not work:
        return agent
    started = work["started"] or 0
    if from_log["teammate"]:
        # It takes up a waiting message at once. In older logs, nothing marks the end of its turn.
        has_gone_on = started >= ended or (work["updated"] or 0) > ended + _SETTLING_SECONDS
    else:
        has_gone_on = started > ended
    return by_files if has_gone_on else agent


def _with_own_log(agent: Agent, work: Stint | None) -> Agent:
    """Add what an agent's own log says of its latest stretch of work."""
    if not work:
        return agent
    agent = agent | {"tokens": work["tokens"]}
    is_running = agent["status"] == "running"
    if is_running and work["status"] == "running":
        return agent | {"started": max(agent["started"] or 0, work["started"] or 0) or None}
    if is_running and not agent["teammate"] and (work["updated"] or 0) < int(agent["started"] or 0):
        # It has just been continued, and its log has yet to say so.
        return agent
    status = agent["status"] if work["status"] == "running" else work["status"]
    return agent | {"status": status, "started": work["started"], "ended": work["updated"]}


def _with_outcome(from_file: Agent, work: Stint | None, journal: Summary | None) -> Agent:
    """Return a workflow's agent with the status that the journal gives it.

    One that gives its result through a tool has no last reply in its own log.
    """
    if outcome := journal and journal["outcomes"].get(from_file["id"]):
        return _with_own_log(from_file | {"status": outcome}, work) | {"status": outcome}
    return _with_own_log(from_file, work)


def _ended_with_run(members: list[Agent], main: Summary, session_folder: str, run_id: str) -> list[Agent]:
    """Return a workflow's agents, marking as killed those that were still running when it ended.

    A workflow that is stopped leaves its agents' logs and its journal as they were.
    """
    if not any(member["status"] == "running" for member in members):
        return members
    logged = main["workflows"].get(run_id)
    ended = (logged["ended"] if logged else None) or 0
    # The host writes this file when the run ends, also if the user stops it.
    record = f"{session_folder}/workflows/{run_id}.json"
    written_at = files.modified_at(record)
    if written_at is not None and read_json(record).text("status") != "running":
        ended = max(ended, written_at)
    agents = []
    for member in members:
        was_running = member["status"] == "running" and int(member["started"] or 0) <= ended
        agents.append(member | {"status": "killed", "ended": ended} if was_running else member)
    return agents

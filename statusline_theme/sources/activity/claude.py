"""Reads a Claude Code session's activity: its transcript, and its files of todos, subagents and state."""

from statusline_theme.sources.activity import claude_log, logs
from statusline_theme.sources.activity.claude_agents import agent_folders, list_agents
from statusline_theme.sources.activity.claude_side_logs import read_agent_entry, read_journal_entry
from statusline_theme.sources.activity.claude_state import read_state
from statusline_theme.sources.activity.claude_todos import read_todos
from statusline_theme.sources.activity.model import Summary
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.base import Query
from statusline_theme.system import files
from statusline_theme.values import Facts

_TOKEN_FIELDS = ("session.input_tokens", "session.output_tokens", "session.cached_tokens", "session.cache_write_tokens")


def report(query: Query) -> ActivityReport | None:
    """Return what the session's files say. Return None if it has no transcript, or that is still being read."""
    log = query.payload.text("transcript_path") or ""
    if not files.is_absolute(log):
        return None
    session_folder = log.removesuffix(".jsonl")
    wants_totals = query.wants("session.speed", *_TOKEN_FIELDS)
    wants_agents = query.wants("agents")
    side_readers = _side_readers(session_folder) if wants_totals or wants_agents else {}
    summaries = logs.summaries(query, log, claude_log.read_entry, side_readers)
    if summaries is None:
        return None
    found = ActivityReport(log, summaries.pop(log))
    if state_file := query.host.state_file(query.environment):
        state = read_state(state_file, query.fields.text("session.id"))
        found.busy = state.busy
        found.needs_approval = state.needs_approval
        found.waiting_for = state.waiting_for
        found.run_started = state.run_started
    if wants_totals and not _lacks_a_log(found.summary, session_folder):
        found.token_totals = _token_totals([found.summary, *summaries.values()])
    if wants_agents:
        found.agents = list_agents(query, session_folder, found.summary, summaries)
    if query.wants("todos"):
        found.todos = read_todos(query, found.summary["team"]) or found.todos
    return found


def _side_readers(session_folder: str) -> dict[str, logs.SideReader]:
    """Return the path of each of the session's other logs, with the function that reads its entries."""
    return {
        f"{folder}/{name}": read_journal_entry if name == "journal.jsonl" else read_agent_entry
        for folder in agent_folders(session_folder)
        for name in files.names_in(folder, ".jsonl")
    }


def _lacks_a_log(main: Summary, session_folder: str) -> bool:
    """Whether an agent or workflow has ended without files. A fork is given the conversation, but not those."""
    folder = f"{session_folder}/subagents"
    names = set(files.names_in(folder))
    for agent in main["agents"].values():
        its_files = {f"agent-{agent['file_id']}.jsonl", f"agent-{agent['file_id']}.meta.json"}
        if agent["file_id"] and agent["status"] != "running" and not its_files & names:
            return True
    ended_runs = {run_id for run_id, workflow in main["workflows"].items() if workflow["ended"]}
    return bool(ended_runs and ended_runs - set(files.names_in(f"{folder}/workflows")))


def _token_totals(summaries: list[Summary]) -> Facts:
    """Add up the tokens of all these logs. Return no fields if any log's figures are incomplete."""
    usages = [summary["usage"] for summary in summaries if summary["usage"] and summary["gap_after"] is None]
    totals = [sum(counts) for counts in zip(*usages, strict=True)]
    if len(usages) < len(summaries) or not any(totals):
        return {}
    return dict(zip(_TOKEN_FIELDS, totals, strict=True))

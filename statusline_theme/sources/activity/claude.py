"""Claude Code's session: its transcript, and its files of todos, subagents and state."""

from __future__ import annotations

from statusline_theme.sources.activity import logs
from statusline_theme.sources.activity.claude_state import read_state
from statusline_theme.sources.activity.report import Report
from statusline_theme.sources.activity.side_files import agents_in, is_file_name, names_in, read_json
from statusline_theme.sources.activity.summary import TODOS_READ, new_agent, text_in, todo_in
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.fields.payload import Payload
    from statusline_theme.sources.activity.model import Agent, Summary, Todo
    from statusline_theme.sources.base import Query
    from statusline_theme.values import Facts

_TOKEN_FIELDS = ("session.input_tokens", "session.output_tokens", "session.cached_tokens", "session.cache_write_tokens")
# A subagent's file may be written this long after the log says that it ended, without its having started again.
_SETTLING_SECONDS = 2


def report(query: Query) -> Report | None:
    log = query.payload.text("transcript_path") or ""
    if not files.is_absolute(log):
        return None
    agents_folder = f"{log.removesuffix('.jsonl')}/subagents"
    on_file = agents_in(query, agents_folder, _agent_in) if query.wants("agents") else []
    # The totals need every subagent's log. Otherwise only those that may be running are read, for their tokens.
    if wants_totals := query.wants("session.speed", *_TOKEN_FIELDS):
        names = names_in(agents_folder, ".jsonl")
    else:
        names = [f"agent-{agent['file_id']}.jsonl" for agent in on_file if agent["status"] == "running"]
    if not (summaries := logs.summaries(query, [log, *[f"{agents_folder}/{name}" for name in names]], _read_entry)):
        return None
    found, environment = Report(log, summaries[0]), query.environment
    folder = files.parent(query.host.settings_file(environment))
    found.more = _tokens(summaries, agents_folder, names) if wants_totals else {}
    if state_file := query.host.state_file(environment):
        found.busy, found.needs_approval, found.run_started = read_state(state_file, query.fields.text("session.id"))
    _add_agents(found, on_file, dict(zip(names, summaries[1:], strict=True)))
    if query.wants("todos") and is_file_name(list_id := _list_id(query)):
        found.todos = _todo_files(f"{folder}/tasks/{list_id}") or found.todos
    return found


def _read_entry(summary: Summary, entry: Payload) -> bool:
    """An idle render has no entry to read, so it need not load what reads them."""
    from statusline_theme.sources.activity.claude_log import read_entry

    return read_entry(summary, entry)


def _tokens(summaries: list[Summary], agents_folder: str, names: list[str]) -> Facts:
    # A fork is given the conversation, but not the files of its subagents.
    for agent in summaries[0]["agents"].values():
        name = f"agent-{agent['file_id']}"
        has_no_log = agent["file_id"] and agent["status"] != "running" and f"{name}.jsonl" not in names
        if has_no_log and not files.stamp(f"{agents_folder}/{name}.meta.json"):
            return {}
    usages = [summary["usage"] for summary in summaries if summary["usage"] and not summary["has_gap"]]
    totals = [sum(counts) for counts in zip(*usages, strict=True)]
    return dict(zip(_TOKEN_FIELDS, totals, strict=True)) if len(usages) == len(summaries) and any(totals) else {}


def _agent_in(meta: Payload, file_id: str, written: float) -> Agent | None:
    if not (meta.has("toolUseId") or meta.has("spawnDepth") or meta.has("finished")):
        return None  # of an older version, which says neither whose file it is nor when that ends
    agent = new_agent(text_in(meta, "toolUseId") or file_id, meta, "agentType", "description", written)
    status = "completed" if meta.flag("finished") else "running"
    return agent | {"file_id": file_id, "model": text_in(meta, "model"), "status": status}


def _add_agents(found: Report, on_file: list[Agent], summaries: dict[str, Summary]) -> None:
    """The main log has the latest of those that the conversation started. Their own files add the others."""
    logged, agents = found.agents, {}
    for filed in on_file:
        agent = filed
        if known := logged.get(filed["id"]):
            agent = known | {"model": filed["model"]}
            if known["status"] == "running":
                agent["status"] = filed["status"]
            elif filed["status"] == "running" and (filed["started"] or 0) > (known["ended"] or 0) + _SETTLING_SECONDS:
                agent = filed  # the user has sent it another message
        elif filed["id"] in found.summary["stopped_agents"] and filed["status"] == "running":
            agent = filed | {"status": "killed"}
        if agent["status"] == "running" and (own := summaries.get(f"agent-{filed['file_id']}.jsonl")):
            tokens = [usage[0] + usage[1] for usage in own["recent_usage"].values()]
            agent = agent | {"tokens": tokens[-1] if tokens else None}
        agents[filed["id"]] = agent
    found.agents = {key: agents[key] for key in agents if key not in logged} | {
        key: agents.get(key, agent) for key, agent in logged.items()
    }


def _list_id(query: Query) -> str:
    if shared := query.environment.variable("CLAUDE_CODE_TASK_LIST_ID"):
        return "".join([each if each == "_" or (each.isascii() and each.isalnum()) else "-" for each in shared])
    return query.fields.text("session.id") or ""


def _todo_files(folder: str) -> list[Todo]:
    names = sorted(names_in(folder, ".json"), key=lambda name: (len(name), name))  # by number
    return [todo for name in names[:TODOS_READ] if (todo := todo_in(read_json(f"{folder}/{name}")))]

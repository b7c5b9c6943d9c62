"""Sessions as hosts keep them on disk, and the fields that they give."""

import json
import os
import uuid
from datetime import UTC, datetime
from pathlib import Path

from machine import START, Machine

from helpers.files import write
from helpers.payloads import parsed
from statusline_theme import hosts, sources
from statusline_theme.sources.activity.source import SOURCE
from statusline_theme.sources.base import Query

EVERY_FIELD = {*SOURCE.fields, *SOURCE.stands_in_for}


def gathered(machine, host_name, payload, live=True, reads=EVERY_FIELD, wait=1):
    host, sent = hosts.named(host_name), parsed(payload)
    fields = host.fields(sent, machine.now, machine.home)
    options = {"reads": reads, "grants": {}, "live": live, "wait": wait, "is_hosts_call": live}
    query = Query(machine, host, "line", sent, fields, machine.now, **options)
    sources.gather(query, ["activity.source"])
    assert query.failures == {}
    return fields


def append(path, data, time=START):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(data)
    os.utime(path, (time, time))


def as_line(entry):
    return json.dumps(entry, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


class Session:
    """Each entry takes a second."""

    id_key = "uuid"

    def __init__(self):
        self.machine = Machine()
        self.folder = Path.home() / f".{self.host}"

    def stamp(self):
        return datetime.fromtimestamp(self.machine.now, UTC).isoformat()

    def add(self, kind, log=None, **entry):
        self.machine.now += 1
        entry = {"type": kind, self.id_key: str(uuid.uuid4()), "timestamp": self.stamp(), **entry}
        append(log or self.log, as_line(entry), self.machine.now)

    def entries(self):
        return [json.loads(line) for line in self.log.read_bytes().splitlines()]

    def copy(self, entries, log=None, **changes):
        append(log or self.log, b"".join(as_line(entry | changes) for entry in entries), self.machine.now)

    def write(self, path, content):
        os.utime(write(path, content), (self.machine.now, self.machine.now))

    def get(self, *names, after=0, **options):
        self.machine.now += after
        fields = gathered(self.machine, self.host, self.payload, **options)
        return fields.get(names[0]) if len(names) == 1 else tuple(map(fields.get, names))


class Claude(Session):
    host = "claude"

    def __init__(self, name="s"):
        super().__init__()
        self.log = self.folder / f"projects/p/{name}.jsonl"
        self.agents = self.folder / f"projects/p/{name}/subagents"
        self.payload = {"session_id": name, "transcript_path": str(self.log)}
        self.machine.variables["CLAUDE_PID"] = "8"

    def start(self, status="idle"):
        self.started = self.machine.now
        self.set_status(status)

    def set_status(self, status, **more):
        state = {"sessionId": self.payload["session_id"], "startedAt": self.started * 1000, "status": status}
        self.write(self.folder / "sessions/8.json", state | more)

    def prompt(self, text="Go on", **more):
        self.add("user", message={"content": text}, **more)

    def reply(self, *blocks, stop="end_turn", output=10, reply_id=None, usage=None, **more):
        usage = {"input_tokens": 1, "cache_read_input_tokens": 100, "output_tokens": output, **(usage or {})}
        content = list(blocks) or [{"type": "text", "text": "Done"}]
        message = {"id": reply_id or f"m{self.machine.now}", "content": content, "usage": usage, "stop_reason": stop}
        self.add("assistant", message=message, **more)

    def call(self, call_id, name="Bash", /, **given):
        self.reply({"type": "tool_use", "id": call_id, "name": name, "input": given}, stop="tool_use")

    def result(self, call_id, content="ok", failed=False, **more):
        block = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": failed}
        self.add("user", message={"content": [block]}, **more)

    def launch(self, name):
        self.call(f"call-{name}", "Agent", subagent_type="Explore", description="Look")
        self.meta(name)
        self.result(f"call-{name}", toolUseResult={"status": "async_launched", "agentId": name})

    def meta(self, name, **more):
        about = {"agentType": "Explore", "description": "Look", "toolUseId": f"call-{name}", **more}
        self.write(self.agents / f"agent-{name}.meta.json", about)

    def agent_reply(self, name, output=10, **more):
        self.reply(output=output, log=self.agents / f"agent-{name}.jsonl", isSidechain=True, **more)

    def agent_prompt(self, name, text="Look"):
        self.prompt(text, log=self.agents / f"agent-{name}.jsonl", isSidechain=True)

    def statuses(self):
        return [task["status"] for task in self.get("agents.all")]

    def notify(self, name, status, call_id=None, operation="enqueue", **more):
        """Queue the notice of a task's end, and return its text."""
        tags = {"task-id": name, "tool-use-id": call_id or f"call-{name}", "status": status, **more}
        body = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags.items())
        text = f"<task-notification>{body}</task-notification>"
        self.add("queue-operation", operation=operation, content=text)
        return text


class Copilot(Session):
    host = "copilot"
    id_key = "id"

    def __init__(self):
        super().__init__()
        self.log = self.folder / "session-state/s/events.jsonl"
        self.payload = {"session_id": "s", "transcript_path": str(self.log.parent)}
        self.machine.variables["COPILOT_LOADER_PID"] = "8"

    def start(self):
        self.write(self.log.with_name("inuse.8.lock"), "8")

    def event(self, kind, agent=None, **data):
        self.add(kind, data=data, **({"agentId": agent} if agent else {}))

    def call(self, call_id):
        self.event("assistant.message", toolRequests=[{"toolCallId": call_id}])
        self.event("tool.execution_start", toolCallId=call_id, toolName="bash", arguments={"command": "make"})


class Qwen(Session):
    host = "qwen"

    def __init__(self, folder=".qwen"):
        super().__init__()
        self.project = Path.home() / folder / "projects/-work"
        self.log = self.project / "chats/s.jsonl"
        self.payload = {"session_id": "s", "workspace": {"current_dir": "/work"}}

    def start(self):
        self.write(self.log.with_name("s.runtime.json"), {"started_at": self.machine.now})

    def prompt(self):
        self.add("user", provenance="real_user")

    def call(self, call_id):
        self.add("assistant", message={"parts": [{"functionCall": {"id": call_id, "name": "glob", "args": {}}}]})

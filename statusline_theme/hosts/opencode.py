"""OpenCode 1 and 2 as a host: their settings, and how the payload of our plugin becomes fields."""

from statusline_theme.hosts.base import Blocker, Plugin
from statusline_theme.hosts.fields.derive import without_none
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PluginHost, activity_fields, seconds_since, token_fields
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value

# A session has such a title until the model has given it a name.
_PLACEHOLDER_TITLE = "New session - "


class OpenCode(PluginHost):
    """OpenCode, whose two major versions load the same plugin.

    Version 2 finds the plugin by its folder. Version 1 needs it listed, in `tui.json` or `tui.jsonc`, and reads both.
    We use the second, since version 2 would copy our entry from the first into settings of its own.
    """

    name = "opencode"
    title = "OpenCode"
    programs = ("opencode",)
    folder = ".config/opencode"
    folder_variable = "OPENCODE_CONFIG_DIR"
    settings_name = "tui.jsonc"
    allows_comments = True
    plugin = Plugin("plugins/statusline-theme", sources=("opencode", "node"))
    plugin_listing = ("plugin", "./plugins/statusline-theme/tui.js")
    blockers = (Blocker("plugin_enabled.statusline-theme", False, "remove it, or set it to true"),)
    pipe_format = "json"
    has_parallel_sessions = True
    # After `/undo` the other totals are earlier ones again, which would pass for a second terminal's.
    running_totals = (*PluginHost.running_totals, "raw.undone.output")
    always_sends = ("directory", "width")

    def usual_settings_file(self, environment: Environment) -> str:
        """Return the path of the settings, which follows XDG_CONFIG_HOME."""
        base = environment.variable("XDG_CONFIG_HOME")
        if base and files.is_absolute(base):
            return f"{base}/opencode/{self.settings_name}"
        return super().usual_settings_file(environment)

    def unshown_usd(self, payload: Payload) -> float:
        """Return what version 1 leaves out of a session's cost since it started: subagents, and undone replies."""
        return (payload.number("subagentCost") or 0) + (payload.number("undone.cost") or 0)

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields of the session that OpenCode shows, with its tools, todos and subagents."""
        session = payload.part("session")
        title = session.text("title") or ""
        variant = payload.text("model.variant")
        agent = session.text("agent")
        is_busy = payload.text("status") not in (None, "idle")
        waiting_for = None
        if payload.count("permissions"):
            waiting_for = "approval"
        elif payload.count("questions"):
            waiting_for = "answer"
        return {
            "model.label": payload.text("model.name"),
            "model.effort": None if variant == "default" else variant,
            "session.id": session.text("id"),
            "session.name": None if title.startswith(_PLACEHOLDER_TITLE) else title or None,
            # `build` is the usual agent, and not one of the user's.
            "session.agent": None if agent == "build" else agent,
            "session.reasoning_tokens": session.count("tokens.reasoning") or None,
            "dir.path": payload.text("directory"),
            "context.tokens": payload.part("reply.tokens").total(
                "input", "output", "reasoning", "cache.read", "cache.write"
            ),
            "context.limit": payload.count("reply.limit"),
            "context.window": payload.count("reply.limit") or payload.count("model.limit"),
            "cost.usd": session.number("cost"),
            **token_fields(
                fresh=session.count("tokens.input"),
                cached=session.count("tokens.cache.read"),
                written=session.count("tokens.cache.write"),
                output=session.total("tokens.output", "tokens.reasoning"),
            ),
            **activity_fields(payload, now, is_busy, waiting_for),
            **_todo_fields(payload),
            **_subagent_fields(payload, now),
        }


def _todo_fields(payload: Payload) -> Facts:
    """Return the `todos` fields, or none if there is no list. A cancelled todo does not count."""
    sent = [todo for todo in map(Payload, payload.items("todos")) if todo.text("status") != "cancelled"]
    if not sent:
        return {}
    todos: list[Value] = [without_none({"text": todo.text("content"), "status": todo.text("status")}) for todo in sent]
    current = [todo.text("content") for todo in sent if todo.text("status") == "in_progress"]
    return {
        "todos.done": sum([todo.text("status") == "completed" for todo in sent]),
        "todos.total": len(todos),
        "todos.current": current[0] if current else None,
        "todos.all": todos,
    }


def _subagent_fields(payload: Payload, now: float) -> Facts:
    """Return the subagents that are at work. The plugin sends no others."""
    tasks: list[Value] = []
    for subagent in map(Payload, payload.items("subagents")):
        name = subagent.text("agent")
        title = subagent.text("title") or ""
        task = {
            "id": subagent.text("id"),
            "name": name,
            "status": "running",
            "label": title.removesuffix(f" (@{name} subagent)") or None,
            "duration": seconds_since(subagent, "started", now),
        }
        tasks.append(without_none(task))
    return {"agents.all": tasks, "agents.running": len(tasks)}


HOST = OpenCode()

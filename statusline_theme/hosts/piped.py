"""What the hosts without a status line command have in common.

Such a host starts our resident as a child process, and calls it over that process's standard input and output. Codex
CLI does so itself. OpenCode and Pi do so through a plugin of ours, which also makes up their payloads.
"""

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.derive import percent_of, without_none
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment
from statusline_theme.values import Facts, Value


class PipedHost(Host):
    """A host that keeps the resident as its child. It has no slot for a command."""

    slots = {}
    takes_shell_client = False
    running_totals: tuple[str, ...] = ("session.input_tokens", "session.output_tokens", "cost.usd")
    # `install` says this before it asks.
    caution: str | None = None
    # `install` refuses a version that it knows to be older than this.
    oldest_version: tuple[int, ...] = ()
    # The host's own settings need these values, by their keys. Each makes those after it work.
    shared_settings: dict[tuple[str, ...], Value] = {}
    # The table under this key is ours alone, and holds the command.
    own_table: tuple[str, ...] = ()
    # These keys of `settings_for` hold lists that the user may add to.
    extensible_keys: tuple[tuple[str, ...], ...] = ()
    # This key of the settings holds a list, to which the plugin's path must be added, and this is that path.
    plugin_listing: tuple[str, str] | None = None

    def settings_for(self, command: list[str]) -> dict[tuple[str, ...], Value]:
        """Return the settings, by their keys, that make the host run this command."""
        return self.shared_settings

    def command_in(self, settings: Payload) -> list[str] | None:
        """Return the command that `settings_for` has put into these settings, if the command is kept there."""
        return None


class PluginHost(PipedHost):
    """A host whose payload our plugin makes. Every such payload has `plugin`, `version`, `width` and `tools`."""

    def recognizes(self, payload: Payload) -> int | None:
        """Claim a payload whose `plugin` is this host's name, by returning a rank."""
        return 5 if payload.text("plugin") == self.name else None

    def names_session(self, payload: Payload) -> bool:
        """Whether the payload has the key `session`, which is null until the host has begun one."""
        return payload.has("session")

    def columns(self, payload: Payload, environment: Environment) -> int | None:
        """Return the payload's `width`, from which the plugin has taken any margin."""
        return payload.count("width") or None


def activity_fields(payload: Payload, now: float, is_busy: bool, waiting_for: str | None) -> Facts:
    """Return the session's state and its tool calls, from a plugin's payload."""
    running: list[Value] = [_tool(Payload(call), now) for call in payload.items("tools.running")] if is_busy else []
    last = payload.part("tools.last")
    if waiting_for == "answer":
        state = "waiting"
    elif running:
        state = "tool_use"
    else:
        state = "working" if is_busy else "idle"
    return {
        "session.state": state,
        "session.needs_approval": waiting_for is not None,
        "session.waiting_for": waiting_for,
        "tools.running": running,
        "tools.last": _tool(last, now) if last.data else None,
    }


def token_fields(fresh: int | None, cached: int | None, written: int | None, output: int | None) -> Facts:
    """Return a session's token totals, from a host that counts fresh, cached and newly cached input apart."""
    if fresh is None or cached is None or written is None or not output:
        return {}
    total = fresh + cached + written
    return {
        "session.input_tokens": total,
        "session.output_tokens": output,
        "session.cached_tokens": cached,
        "session.cache_write_tokens": written,
        "cache.hit_percent": percent_of(cached, total),
    }


def seconds_since(payload: Payload, path: str, now: float) -> int | None:
    """Return the whole seconds since the time at a path, which the payload gives in milliseconds since the epoch."""
    then = payload.milliseconds_as_seconds(path)
    return max(int(now - then), 0) if then else None


def _tool(call: Payload, now: float) -> Facts:
    """Return the known members of `tool` for one call."""
    ended = call.milliseconds_as_seconds("ended")
    return without_none(
        {
            "name": call.text("name"),
            "kind": call.text("kind") or "other",
            "target": call.text("target"),
            "description": call.text("description"),
            "duration": seconds_since(call, "started", ended or now),
            "failed": call.flag("failed"),
        }
    )

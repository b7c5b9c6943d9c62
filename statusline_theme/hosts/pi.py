"""Pi as a host: where its extensions go, and how the payload of ours becomes fields."""

from statusline_theme.hosts.base import Plugin
from statusline_theme.hosts.fields.derive import percent_of
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PluginHost, activity_fields, token_fields
from statusline_theme.values import Facts


class Pi(PluginHost):
    """Pi, which loads every extension in its folder, and so needs no setting."""

    name = "pi"
    title = "Pi"
    # Other programs are called `pi` too, so only its folder shows that the host is on this machine.
    programs = ()
    folder = ".pi/agent"
    folder_variable = "PI_CODING_AGENT_DIR"
    # This file is never made. Pi's own is of no concern to us, and several of its folders may share that by a link.
    settings_name = "statusline-theme.json"
    plugin = Plugin("extensions/statusline-theme", sources=("pi", "node"))
    always_sends = ("directory", "width", "session.id", "context", "usage")

    def read(self, payload: Payload, now: float) -> Facts:
        """Return the fields of Pi's session. The cache's hit rate is that of the last reply, as in Pi's own footer."""
        usage = payload.part("usage")
        reply = payload.part("reply")
        thinking = payload.text("thinking")
        # Pi asks for no approval itself, but an extension may put a question.
        waiting_for = "answer" if payload.flag("asking") else None
        return {
            "model.label": payload.text("model.name"),
            "model.effort": None if thinking == "off" else thinking,
            "session.id": payload.text("session.id"),
            "session.name": payload.text("session.name"),
            "dir.path": payload.text("directory"),
            "context.percent": payload.percent("context.percent"),
            "context.tokens": payload.count("context.tokens"),
            "context.limit": payload.count("context.contextWindow"),
            "context.window": payload.count("context.contextWindow"),
            "cost.usd": usage.number("cost"),
            **token_fields(
                fresh=usage.count("input"),
                cached=usage.count("cacheRead"),
                written=usage.count("cacheWrite"),
                output=usage.count("output"),
            ),
            "cache.hit_percent": percent_of(reply.count("cacheRead"), reply.total("input", "cacheRead", "cacheWrite")),
            **activity_fields(payload, now, payload.flag("idle") is False, waiting_for),
        }


HOST = Pi()

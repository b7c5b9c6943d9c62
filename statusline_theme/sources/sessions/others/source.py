"""The `others` fields: the user's other live sessions, and which of them are working or waiting."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.sources.sessions.others.records import every_record, live_among
from statusline_theme.sources.sessions.others.states import describe_sessions, may_wait
from statusline_theme.sources.this_session import record_key
from statusline_theme.values import Facts, Value

_FIELDS_ABOUT_ALL = ("others.count", "others.working", "others.all")
_WORKING_STATES = ("working", "tool_use", "thinking", "reviewing")
_SAMPLES: list[dict[str, Value]] = [
    {"host": "claude", "dir": "billing", "state": "working", "needs_approval": False, "percent": 31, "usd": 9.12},
    {"host": "copilot", "dir": "docs-site", "state": "idle", "needs_approval": False, "percent": 12},
]


class Others(Source):
    """Counts and lists the user's live sessions other than the calling one."""

    summary = "The records of your live sessions, and what their hosts say of them"
    fields = {
        "others.count": Field("count", "Your [other live sessions](sessions.md), on any host"),
        "others.working": Field("count", "Those at work; absent if no host tells"),
        "others.waiting": Field("count", "Those waiting for your approval or answer; absent if no host tells"),
        "others.first_waiting": Field("table", "The [session](#other) that has waited longest", "other"),
        "others.all": Field("list", "Every one, those that wait first", "other"),
        "other.host": Field("text", "Its CLI"),
        "other.profile": Field("text", "Its `host.profile`"),
        "other.dir": Field("text", "The last part of its working folder"),
        "other.name": Field("text", "Its name or title"),
        "other.state": Field("text", "As `session.state`"),
        "other.needs_approval": Field("flag", "It is waiting for your approval or answer"),
        "other.waiting_for": Field("text", "For which: `approval` or `answer`"),
        "other.waited": Field("seconds", "For how long"),
        "other.percent": Field("percent", "How full its context is"),
        "other.usd": Field("number", "Dollars spent in it"),
        "other.credits": Field("number", "AI credits used in it"),
        "other.premium_requests": Field("number", "Premium requests used in it"),
    }

    def gather(self, query: Query) -> Facts:
        """Return the `others` fields, which describe the user's other live sessions."""
        environment = query.environment
        records = every_record(environment)
        key = record_key(environment, query.host, query.fields)
        own = environment.live.path_of(key)
        # Most themes ask only who is waiting, which spares looking for the process of each that plainly is not.
        wants_all = query.wants(*_FIELDS_ABOUT_ALL)
        asked = {path: record for path, record in records.items() if wants_all or path == own or may_wait(record)}
        live = live_among(asked, environment.clock()) if asked.keys() - {own} else {}
        live.pop(own, None)
        if not query.live and key[3] is None:
            # A payload that is piped in by hand comes without its process, so its host and session id identify it.
            live = {path: record for path, record in live.items() if (record["host"], record["session"]) != key[1:3]}
        facts = _facts(describe_sessions(environment, live, query.now, query.seconds_left(1)))
        if len(asked) < len(records):
            # The sessions that were passed over are known not to be waiting.
            return {**facts, "others.waiting": facts["others.waiting"] or 0}
        return facts

    def sample(self, query: Query) -> Facts:
        """Return the `others` fields of made-up sessions, one of which waits for approval in some scenarios."""
        first, *rest = _SAMPLES
        if query.scenario in ("nearly-full", "approval", "cjk"):
            first = first | {"needs_approval": True, "waiting_for": "approval", "waited": 240}
        return _facts([] if query.scenario == "first-turn" else [first, *rest])

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return a finding that counts the live sessions, if the theme uses this source."""
        return [Finding("ok", f"live sessions: {query.fields.count('others.count')}")] if in_use else []


def _facts(others: list[dict[str, Value]]) -> Facts:
    """Return the `others` fields for these sessions. A count that none of their hosts can tell is None."""
    waiting = [other for other in others if other.get("needs_approval")]
    working = [other for other in others if other.get("state") in _WORKING_STATES and not other.get("needs_approval")]

    def is_known(name: str) -> bool:
        """Whether some other session reports this member, or there are no other sessions."""
        return not others or any(name in other for other in others)

    return {
        "others.count": len(others),
        "others.working": len(working) if is_known("state") else None,
        "others.waiting": len(waiting) if is_known("needs_approval") else None,
        "others.first_waiting": waiting[0] if waiting else None,
        "others.all": others,
    }


SOURCE = Others()

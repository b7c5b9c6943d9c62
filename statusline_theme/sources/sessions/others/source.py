"""The `others` and `sessions` fields: the user's live sessions, and which of them are working or waiting."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.sources.sessions.others.labels import Labels
from statusline_theme.sources.sessions.others.model import Record
from statusline_theme.sources.sessions.others.records import every_record, live_among
from statusline_theme.sources.sessions.others.states import describe_sessions, may_wait
from statusline_theme.sources.this_session import record_key
from statusline_theme.system import tmux
from statusline_theme.values import Facts, Value

_FIELDS_ABOUT_ALL = ("others.count", "others.working", "others.all", "sessions", "session.label")
_WORKING_STATES = ("working", "tool_use", "thinking", "reviewing")
_SAMPLES: list[dict[str, Value]] = [
    {
        "id": "7c1f4a52-93be-4d08-a6e1-2b5d80c9f317",
        "host": "claude",
        "dir": "billing",
        "label": "billing",
        "branch": "fix-refunds",
        "model": "Sonnet 4.6",
        "pid": 48213,
        "pane": "%3",
        "state": "working",
        "needs_approval": False,
        "percent": 31,
        "usd": 9.12,
    },
    {
        "host": "copilot",
        "dir": "docs-site",
        "label": "docs-site",
        "state": "idle",
        "needs_approval": False,
        "percent": 12,
    },
]


class Others(Source):
    """Counts and lists the user's live sessions, and tells them apart."""

    summary = "The records of your live sessions, and what their hosts say of them"
    fields = {
        "session.pane": Field("text", "The id of its tmux pane, such as `%3`"),
        "session.label": Field("text", "What [tells it](sessions.md#labels) from your other sessions"),
        "sessions.count": Field("count", "All your [live sessions](sessions.md), this one too"),
        "sessions.working": Field("count", "Those at work; absent if no host tells"),
        "sessions.waiting": Field("count", "Those waiting for your approval or answer; absent if unknown"),
        "others.count": Field("count", "Your [other live sessions](sessions.md), on any host"),
        "others.working": Field("count", "Those at work; absent if no host tells"),
        "others.waiting": Field("count", "Those waiting for your approval or answer; absent if unknown"),
        "others.first_waiting": Field("table", "The [session](#other) that has waited longest", "other"),
        "others.all": Field("list", "Every one, those that wait first", "other"),
        "other.label": Field("text", "The first of its folder, name, branch and pane that no other session has"),
        "other.id": Field("text", "Its `session.id`"),
        "other.host": Field("text", "Its CLI"),
        "other.profile": Field("text", "Its `host.profile`"),
        "other.dir": Field("text", "The last part of its working folder"),
        "other.name": Field("text", "Its name or title"),
        "other.branch": Field("text", "The branch that its folder is on"),
        "other.model": Field("text", "Its `model.name`"),
        "other.pid": Field("count", "The id of its host's process; absent if that is on another machine"),
        "other.pane": Field("text", "The id of its tmux pane, such as `%3`"),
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
        """Return the fields that describe the user's live sessions, and this one's place among them."""
        environment = query.environment
        key = record_key(environment, query.host, query.fields)
        facts: dict[str, Value] = {}
        if query.wants("session.pane"):
            # A status bar draws a session that is in another pane than the bar's own command.
            record = environment.live.load(key)
            facts["session.pane"] = record["shown"].get("pane") if record else tmux.pane_of(environment)
        if not query.wants("others", "sessions", "session.label"):
            return facts
        records = every_record(environment)
        own = {environment.live.path_of(key)}
        if not query.live and key[3] is None:
            # A payload that is piped in by hand comes without its process, so its host and session id identify it.
            own |= {path for path, record in records.items() if (record["host"], record["session"]) == key[1:3]}
        # Most themes ask only who is waiting, which spares looking for the process of each that plainly is not.
        wants_all = query.wants(*_FIELDS_ABOUT_ALL)
        asked = {path: record for path, record in records.items() if wants_all or path in own or may_wait(record)}
        live = live_among(asked, environment.clock()) if wants_all or asked.keys() - own else {}
        passed_over = {path: record for path, record in records.items() if path not in asked}
        facts |= _live_facts(query, live, own, passed_over)
        return facts

    def sample(self, query: Query) -> Facts:
        """Return the fields of made-up sessions, one of which waits for approval in some scenarios."""
        first, *rest = _SAMPLES
        if query.scenario in ("nearly-full", "approval", "cjk"):
            first = first | {"needs_approval": True, "waiting_for": "approval", "waited": 240}
        others = [] if query.scenario == "first-turn" else [first, *rest]
        own = query.fields.table("session")
        return {
            **_others_facts(others),
            **_counts("sessions", [own, *others]),
            "session.pane": "%1",
            "session.label": query.fields.get("dir.name"),
        }

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return a finding that counts the live sessions, if the theme uses this source."""
        return [Finding("ok", f"live sessions: {query.fields.count('others.count')}")] if in_use else []


def _live_facts(query: Query, live: dict[str, Record], own: set[str], passed_over: dict[str, Record]) -> Facts:
    """Return the fields that follow from the `live` records. `own` has the paths of the calling session's.

    The sessions that were `passed_over` matter only to a label, which has to differ from theirs too.
    """
    environment = query.environment
    wanted = live if query.wants("sessions") else {path: live[path] for path in live if path not in own}
    described = describe_sessions(environment, wanted, query.now, query.seconds_left(1))
    if any(session.get("needs_approval") for session in described.values()):
        live = live | live_among(passed_over, environment.clock())
    labels = Labels(environment, live, query.now, query.seconds_left(1), query.live)
    others: list[dict[str, Value]] = []
    for path, session in described.items():
        if path not in own:
            is_first_waiting = not others and session.get("needs_approval")
            is_read = query.wants("others.all") or (is_first_waiting and query.wants("others.first_waiting"))
            others.append(labels.added_to(path, session) if is_read else session)
    facts = dict(_others_facts(others))
    if passed_over:
        # Those sessions are known not to be waiting.
        facts["others.waiting"] = _count_waiting([*others, {"needs_approval": False}])
    if query.wants("sessions"):
        facts |= _counts("sessions", [*described.values()])
    if query.wants("session.label"):
        own_path = min(own & live.keys(), default=None)
        facts["session.label"] = labels.label_of(own_path) if own_path else query.fields.get("dir.name")
    return facts


def _others_facts(others: list[dict[str, Value]]) -> Facts:
    """Return the `others` fields for these sessions."""
    first_waiting = next((other for other in others if other.get("needs_approval")), None)
    return {**_counts("others", others), "others.first_waiting": first_waiting, "others.all": others}


def _counts(group: str, sessions: list[dict[str, Value]]) -> Facts:
    """Return a group's fields that count these sessions. A count that none of their hosts can tell is None."""
    working = [each for each in sessions if each.get("state") in _WORKING_STATES and not each.get("needs_approval")]
    states = [session.get("state") for session in sessions]
    # A session that is `busy` may be working or asking, so beside it a count of none would be a guess.
    tells_of_work = not sessions or bool(working) or (any(states) and "busy" not in states)
    return {
        f"{group}.count": len(sessions),
        f"{group}.working": len(working) if tells_of_work else None,
        f"{group}.waiting": _count_waiting(sessions),
    }


def _count_waiting(sessions: list[dict[str, Value]]) -> int | None:
    """Return how many of the sessions wait, or None if no host tells or if a count of none would be a guess."""
    waiting = [session for session in sessions if session.get("needs_approval")]
    if waiting or not sessions:
        return len(waiting)
    some_host_tells = any("needs_approval" in session for session in sessions)
    one_may_be_asking = any(session.get("state") == "busy" for session in sessions)
    return 0 if some_host_tells and not one_may_be_asking else None


SOURCE = Others()

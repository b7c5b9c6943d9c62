"""What today has cost, over all sessions and hosts."""

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import Finding, Query, Source
from statusline_theme.sources.sessions.ledger.file import (
    Amounts,
    Ledger,
    LedgerError,
    amounts_in,
    day_of,
    sum_over_hosts,
)
from statusline_theme.sources.this_session import record_key
from statusline_theme.values import Facts

_HISTORY_DAYS = 14
_SAMPLE_DAYS = (9.1, 14.6, 22.3, 0, 3.2, 17.8, 26.4, 19.5, 31.2, 12.7, 0, 5.9, 21.4)
# What the samples' other sessions have spent.
_SAMPLE_ELSEWHERE = {"usd": 14.3, "credits": 41.5, "premium_requests": 9}


class Today(Source):
    """Gives the spending of today and of the last two weeks, from the ledger."""

    summary = "The ledger of what the hosts have reported"
    fields = {
        "today.usd": Field("number", "Dollars spent since local midnight, in [all your sessions](sessions.md)"),
        "today.credits": Field("number", "AI credits used since then"),
        "today.premium_requests": Field("number", "Premium requests used since then"),
        "today.history": Field("list", "Dollars for each of the last 14 days, today last, for `spark`"),
    }

    def gather(self, query: Query) -> Facts:
        """Return the `today` fields from the cost ledger, or none if its sums cannot be trusted."""
        try:
            ledger = Ledger(query.environment)
        except LedgerError:
            return {}
        own = amounts_in(query.fields, "cost")
        if not ledger.data:
            return {}
        # On a full disk this call's cost may be missing, and the sums would be too low.
        if query.is_hosts_call and not ledger.has_room() and not _is_recorded(query, own):
            return {}
        # A unit is known to be zero only where the host reports it.
        today = dict.fromkeys(own, 0.0) | sum_over_hosts(ledger.spent_on(day_of(query.now)))
        facts: dict[str, float | list[float]] = {f"today.{unit}": amount for unit, amount in today.items()}
        if query.wants("today.history"):
            days = [day_of(query.now, before) for before in reversed(range(_HISTORY_DAYS))]
            history = [sum_over_hosts(ledger.spent_on(day)).get("usd", 0.0) for day in days]
            facts["today.history"] = history if "usd" in today or any(history) else []
        return facts

    def sample(self, query: Query) -> Facts:
        """Return made-up `today` fields: the sample's own cost plus that of imagined other sessions."""
        own = amounts_in(query.fields, "cost")
        today = {unit: amount + _SAMPLE_ELSEWHERE[unit] for unit, amount in own.items() if amount or unit == "usd"}
        history = [*_SAMPLE_DAYS, today["usd"]] if "usd" in today else None
        return {**{f"today.{unit}": amount for unit, amount in today.items()}, "today.history": history}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return the ledger's path if it has data, or a problem if it cannot be used."""
        try:
            ledger = Ledger(query.environment)
        except LedgerError as error:
            return [Finding("problem", f"no cost is recorded: {error}", "upgrade, or move that file away")]
        return [Finding("ok", f"cost ledger: {ledger.path}")] if ledger.data else []


def _is_recorded(query: Query, totals: Amounts) -> bool:
    """Whether the session's record has these totals, which shows that the ledger has them too."""
    record = query.environment.live.load(record_key(query.environment, query.host, query.fields))
    return record is not None and record["totals"] == totals


SOURCE = Today()

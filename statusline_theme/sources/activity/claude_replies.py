"""Tells Claude Code's replies and entries apart, and adds up their tokens.

One reply is logged as an entry for each of its blocks, and the last has the right figures. Its message id alone does
not identify it, since some proxies give every reply the same one.
"""

from statusline_theme.hosts.base import input_tokens
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.sources.activity.model import Reply, Summary, Usage
from statusline_theme.sources.activity.summary import text_in

_NO_TOKENS: Usage = (0, 0, 0, 0)


def entry_keys(entry: Payload) -> list[object]:
    """Return the keys by which a copy of this entry is recognised. A copy of a reply may get a new `uuid`."""
    keys: list[object] = []
    if uuid := entry.text("uuid"):
        keys.append(uuid)
    message_id = entry.text("message.id")
    timestamp = entry.text("timestamp")
    if message_id and timestamp:
        blocks = [Payload(block).text("id", "text", "type") for block in entry.items("message.content")]
        keys.append((message_id, timestamp, blocks))
    return keys


def count_reply(summary: Summary, entry: Payload, most_recent: int) -> bool:
    """Add one part of a reply to the totals. Return whether it is the reply's first part."""
    message_id = text_in(entry, "message.id") or str(summary["replies"])
    part = _reply_in(summary, entry)
    recent = summary["recent_replies"]
    earlier = recent.pop(message_id, None)
    if earlier and not _is_same_reply(earlier, part):
        earlier = None
    recent[message_id] = part
    if len(recent) > most_recent:
        del recent[next(iter(recent))]
    _replace_in_total(summary, earlier["usage"] if earlier else _NO_TOKENS, part["usage"])
    if input_tokens(entry.part("message.usage")) is None:
        summary["usage"] = None
    summary["replies"] += earlier is None
    return earlier is None


def count_copy(summary: Summary, entry: Payload) -> None:
    """Correct the totals from a copy of a reply, if its original was logged before it had its final figures."""
    earlier = summary["recent_replies"].get(text_in(entry, "message.id") or "")
    usage = _reply_in(summary, entry)["usage"]
    if earlier and usage[0] == earlier["usage"][0] and usage[1] > earlier["usage"][1]:
        _replace_in_total(summary, earlier["usage"], usage)
        earlier["usage"] = usage


def context_usage(usage: Payload) -> Payload:
    """Return the figures that show how full the context is.

    Around an advisor's turn, `usage` itself counts the context twice.
    """
    passes = _iterations(usage, "message")
    return passes[-1] if passes else usage


def _reply_in(summary: Summary, entry: Payload) -> Reply:
    """Return the reply as this entry has it, with its tokens so far."""
    sent = entry.part("message.usage")
    # The reply's own figures leave out the advisor's.
    records = [sent, *_iterations(sent, "advisor_message")]
    usage = (
        sum(input_tokens(record) or 0 for record in records),
        sum(record.count("output_tokens") or 0 for record in records),
        sum(record.count("cache_read_input_tokens") or 0 for record in records),
        sum(record.count("cache_creation_input_tokens") or 0 for record in records),
    )
    return {
        "request": text_in(entry, "requestRef", "requestId"),
        "turn": summary["turns"],
        "usage": usage,
        "is_final": entry.text("message.stop_reason") is not None,
    }


def _iterations(usage: Payload, kind: str) -> list[Payload]:
    """Return the usage of each of a reply's model calls that is of this kind."""
    return [iteration for iteration in map(Payload, usage.items("iterations")) if iteration.text("type") == kind]


def _is_same_reply(earlier: Reply, later: Reply) -> bool:
    """Whether two parts with the same message id belong to one reply."""
    if earlier["request"] and later["request"] and earlier["request"] != later["request"]:
        return False
    if earlier["is_final"] and earlier["turn"] != later["turn"]:
        return False
    if earlier["usage"] == later["usage"]:
        return True
    # The input grows from one reply to the next. Within a reply, only the final figures may correct it.
    if earlier["usage"][0] != later["usage"][0]:
        return later["is_final"] and not earlier["is_final"]
    # An input of zero tells nothing: some proxies do not count it.
    return later["usage"][0] > 0 or not earlier["is_final"]


def _replace_in_total(summary: Summary, old: Usage, new: Usage) -> None:
    """Take a reply's old figures out of the session's total, and put its new ones in."""
    total = summary["usage"]
    if total is not None:
        sent, output, cached, written = (count - out + into for count, out, into in zip(total, old, new, strict=True))
        summary["usage"] = sent, output, cached, written

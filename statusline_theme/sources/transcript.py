"""Context tokens from the transcript, for versions of Claude Code that send no `context_window`."""

from statusline_theme.hosts.base import input_tokens
from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.sources.base import Query, Source
from statusline_theme.system import files
from statusline_theme.values import Facts

_TAIL_BYTES = 1024 * 1024


class Transcript(Source):
    """Gives the context's size from the last reply in Claude Code's transcript."""

    summary = "The transcript's last reply, where the payload has no `context_window`"
    stands_in_for = ("context.tokens",)
    hosts = ("claude",)

    def gather(self, query: Query) -> Facts:
        """Return `context.tokens` from the end of the transcript, if the payload has no `context_window`."""
        path = query.payload.text("transcript_path")
        if query.payload.get("context_window") or not path or not files.is_absolute(path):
            return {}
        tail = files.read(path, _TAIL_BYTES, follow=True, start=-_TAIL_BYTES) or b""
        return {"context.tokens": _last_tokens(tail)}


def _last_tokens(tail: bytes) -> int | None:
    """Return the input tokens of the main conversation's last reply, unless it was compacted since."""
    for line in reversed(tail.split(b"\n")):
        if b'"usage"' not in line and b'"compact_boundary"' not in line:
            continue
        try:
            entry = Payload(parse_json(line))
        except PayloadError:
            continue
        if entry.flag("isSidechain"):
            continue
        if entry.text("subtype") == "compact_boundary":
            return None
        # Error messages are entered as replies with no tokens.
        if entry.text("type") in (None, "assistant") and (tokens := input_tokens(entry.part("message.usage"))):
            return tokens
    return None


SOURCE = Transcript()

"""Context tokens from the transcript, for versions of Claude Code that send no `context_window`."""

from __future__ import annotations

from statusline_theme.fields.payload import Payload, PayloadError, parse_json
from statusline_theme.hosts.base import input_tokens
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.sources import Inquiry

_TAIL_BYTES = 1024 * 1024


def gather(inquiry: Inquiry) -> None:
    path = Payload(inquiry.fields["raw"]).text("transcript_path")
    tail = files.read(path, _TAIL_BYTES, follow=True, tail=True) if path and files.is_absolute(path) else None
    for line in reversed((tail or b"").split(b"\n")):
        if b'"usage"' not in line and b'"compact_boundary"' not in line:
            continue
        try:
            entry = Payload(parse_json(line))
        except PayloadError:
            continue
        if entry.flag("isSidechain"):
            continue
        if entry.text("subtype") == "compact_boundary":
            return
        # Error messages are entered as replies with no tokens.
        if entry.text("type") in (None, "assistant") and (tokens := input_tokens(entry.part("message.usage"))):
            inquiry.put("context", tokens=tokens)
            return

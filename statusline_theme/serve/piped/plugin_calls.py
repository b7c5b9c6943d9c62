"""Answers our plugins in OpenCode and Pi. A plugin writes a payload on one line, and reads one line back.

The answer is `{"rows": [...], "refresh": SECONDS}`. The plugin sends its payload again after those seconds. A
payload's `background` lists the payloads of other open sessions, which are recorded and may sound alerts.
"""

import json
import os

from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_payload
from statusline_theme.serve import client
from statusline_theme.serve.piped.lines import request_lines
from statusline_theme.serve.piped.resident import PipedResident
from statusline_theme.sources.activity.targets import description_of, kind_of, target_of
from statusline_theme.system import files


def serve(words: list[str], launcher: str) -> None:
    """Answer the plugin until its host ends."""
    resident = PipedResident(words, launcher, owner_id=os.getppid())
    records: set[str | None] = set()
    for request in filter(None, request_lines()):
        earlier_records = records
        records = set()
        refreshes = []
        lines: list[str] = []
        for payload in _payloads_in(request):
            # The host's variable says how wide its terminal was when it started, if anything.
            lines = resident.draw(payload, {"COLUMNS": ""})
            records.add(resident.record_file())
            refreshes.append(resident.refresh_seconds())
        for closed in filter(None, earlier_records - records):
            files.remove(closed)
        rows = json.loads(lines[0]) if lines and resident.host.pipe_format == "json" else lines
        answer = json.dumps({"rows": rows, "refresh": min(refreshes)})
        # The plugin sends nothing more until it has the answer, so no request is lost in a restart.
        if not client.write_output(f"{answer}\n".encode()):
            return
        resident.restart_if_upgraded()


def _payloads_in(request: bytes) -> list[bytes]:
    """Return the payload of each session in a request, with that of the session on the screen last."""
    try:
        shown = parse_payload(request)
    except PayloadError:
        return [request]  # The line then says what is wrong with it.
    background = [*map(Payload, shown.items("background"))]
    for payload in background:
        # Any of them may be stored as the host's last payload, from which `doctor` and previews take the width.
        payload.data["width"] = shown.get("width")
    shown.data.pop("background", None)
    return [_without_arguments(payload) for payload in [*background, shown]]


def _without_arguments(payload: Payload) -> bytes:
    """Return the payload as JSON, with each tool call's kind, target and description in place of its arguments.

    A command line may hold a secret, and the payload is stored, and is open to every theme as `raw`.
    """
    for call in map(Payload, [*payload.items("tools.running"), payload.get("tools.last")]):
        if call.has("arguments"):
            kind = kind_of(call.text("name") or "")
            arguments = call.data.pop("arguments")
            call.data["kind"] = kind
            call.data["target"] = target_of(kind, arguments)
            call.data["description"] = description_of(kind, arguments)
    return json.dumps(payload.data).encode()

"""The MCP server from which Codex CLI reads its footer: JSON-RPC, one message on each line.

The MCP SDK is not used, since importing it alone takes over three times the memory of a whole resident. A provider
needs only a few fixed answers and one method.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from statusline_theme.serve import client
from statusline_theme.serve.piped.lines import request_lines
from statusline_theme.values import Value

if TYPE_CHECKING:
    from statusline_theme.serve.piped.codex_footer import Footer

_URI = "ui://statusline-theme/footer"
_SNAPSHOT_KEY = "com.openai/codex-statusline-state"
# Codex reads every second for as long as a terminal shows the thread, but keeps this process a minute longer.
_SILENCE_SECONDS = 4
# A string alone is a valid tree.
_FAULT_TREE = json.dumps("statusline-theme cannot draw the line; run `statusline-theme doctor`")
_METHOD_NOT_FOUND = -32601
_TOOL: Value = {
    "name": "statusline",
    "title": "statusline-theme",
    "inputSchema": {"type": "object", "properties": {}},
    "_meta": {
        # Without this, Codex would offer the tool to the model.
        "ui": {"visibility": ["app"]},
        "openai/ui": {"entrypoints": [{"type": "statusline", "resourceUri": _URI}]},
    },
}
_FIXED_RESULTS: dict[str, Value] = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}, "resources": {}},
        "serverInfo": {"name": "statusline-theme", "version": "1"},
    },
    "ping": {},
    "tools/list": {"tools": [_TOOL]},
    # The footer is left out of these lists, which the model can ask for.
    "resources/list": {"resources": []},
    "resources/templates/list": {"resourceTemplates": []},
}


def serve(words: list[str], launcher: str) -> None:
    """Answer Codex until it closes the pipe."""
    footer: Footer | None = None
    for line in request_lines(_SILENCE_SECONDS):
        if line is None:
            if footer:
                with _logged_faults():
                    footer.close()
            continue
        request = _parse(line)
        if "id" not in request or "method" not in request:
            continue
        method = str(request["method"])
        if method != "resources/read":
            _reply(request, _FIXED_RESULTS.get(method))
            continue
        tree = _FAULT_TREE
        with _logged_faults():
            footer = footer or _load_footer(words, launcher)
            tree = footer.tree(_snapshot_in(request))
        _reply(request, {"contents": [{"uri": _URI, "mimeType": "application/json", "text": tree}]})
        if footer:
            with _logged_faults():
                footer.after_read()


@contextmanager
def _logged_faults() -> Iterator[None]:
    """Write any exception to Codex's log and go on, since Codex turns the footer off if this process ends."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())


def _load_footer(words: list[str], launcher: str) -> "Footer":
    """Load the engine. Codex also starts this server for sessions that have no terminal, and those never need it."""
    from statusline_theme.serve.piped.codex_footer import Footer

    return Footer(words, launcher)


def _parse(line: bytes) -> dict[str, Any]:
    """Return the message on a line, or an empty one if the line holds none."""
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


def _snapshot_in(request: dict[str, Any]) -> Value:
    """Return the state of the thread that comes with a read, or None if the read is not for a footer."""
    try:
        snapshot: Value = request["params"]["_meta"][_SNAPSHOT_KEY]
    except (KeyError, TypeError):
        return None
    return snapshot


def _reply(request: dict[str, Any], result: Value) -> None:
    """Send a request's result. None stands for a method that we do not have."""
    error = {"code": _METHOD_NOT_FOUND, "message": "Method not found"}
    outcome = {"error": error} if result is None else {"result": result}
    reply = json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome})
    client.write_output(f"{reply}\n".encode())

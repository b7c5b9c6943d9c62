"""Finds and reads the payload that each host last sent, which `serve/records.py` stores."""

from statusline_theme import limits
from statusline_theme.hosts.fields.payload import Payload, PayloadError, parse_payload
from statusline_theme.system import files
from statusline_theme.system.environment import Environment


def last_payload_file(environment: Environment, host_name: str) -> str:
    """Return the path of the file that holds a host's last payload."""
    return f"{environment.state.folder}/last/{host_name}.json"


def last_payload(environment: Environment, host_name: str) -> Payload | None:
    """Return the payload that a host last sent, or None if none can be read."""
    sent = files.read(last_payload_file(environment, host_name), limits.PAYLOAD_BYTES)
    try:
        return parse_payload(sent or b"")
    except PayloadError:
        return None

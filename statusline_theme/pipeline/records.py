"""What is kept in the state folder about each host's last call."""

from __future__ import annotations

from statusline_theme.system import files, folders, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def last_payload_file(host_name: str) -> str:
    return f"{folders.state()}/last/{host_name}.json"


def last_quota_file() -> str:
    return f"{folders.state()}/last-quota.json"


def record_payload(host_name: str, payload: bytes, has_quota: bool) -> None:
    paths = [last_payload_file(host_name), *[last_quota_file()] * has_quota]
    if not all(_is_repeated(path, payload) and files.overwrite(path, payload) for path in paths):
        files.write_private(paths[0], payload, also_as=paths[1:])


def _is_repeated(path: str, payload: bytes) -> bool:
    """Whether it differs from the file within eight bytes at most, as when only the host's clock has moved."""
    before = files.read(path, len(payload) + 1) or b""
    changed = int.from_bytes(before) ^ int.from_bytes(payload)
    return len(before) == len(payload) and changed.bit_length() - (changed & -changed).bit_length() < 64


def record_display(host_name: str, display: dict[str, Any]) -> None:
    if last_display(host_name) != display:
        store.save(folders.state(), ("display", host_name), display)


def last_display(host_name: str) -> dict[str, Any] | None:
    """The width, colour depth and chain error of the host's last call, which only that call could tell."""
    display: dict[str, Any] | None = store.load(folders.state(), ("display", host_name))
    return display

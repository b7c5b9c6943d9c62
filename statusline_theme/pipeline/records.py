"""What is kept in the state folder about each host's last call."""

from __future__ import annotations

from statusline_theme.system import files, folders, store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # By a window's label: the percent used, and when it resets.
    Readings = dict[str, tuple[float, float | None]]

# A reset time that is sent as a countdown wanders a little.
_SAME_RESET_SECONDS = 120


def last_payload_file(host_name: str) -> str:
    return f"{folders.state()}/last/{host_name}.json"


def last_quota_file() -> str:
    return f"{folders.state()}/last-quota.json"


def is_newest_quota(account: str, windows: list[dict[str, Any]], now: float, after_activity: bool) -> bool:
    """Whether no session of the account has had a later reading. An idle session repeats its last one for ever."""
    key = ("quota", account)
    known: Readings = store.load(folders.state(), key) or {}
    sent: Readings = {window["label"]: (window.get("percent", 0), window.get("resets_at")) for window in windows}
    if not after_activity and files.stamp(last_quota_file()):
        for label, (percent, resets_at) in known.items():
            if resets_at is not None and resets_at <= now:
                continue
            if label not in sent:
                return False
            later = (sent[label][1] or 0) - (resets_at or 0)
            if later < -_SAME_RESET_SECONDS or (later <= _SAME_RESET_SECONDS and sent[label][0] < percent):
                return False
    if sent != known:
        store.save(folders.state(), key, sent)
    return True


def record_payload(host_name: str, payload: bytes, newest_quota: bool) -> None:
    paths = [last_payload_file(host_name), *[last_quota_file()] * newest_quota]
    # The two may be links to one file, which writing in place would change under both names.
    in_place = newest_quota or files.stamp(paths[0]) != files.stamp(last_quota_file())
    if not in_place or not all(_is_repeated(path, payload) and files.overwrite(path, payload) for path in paths):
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

"""What is kept in the state folder about each host's last call, for `doctor`, `--last` and other tools."""

from __future__ import annotations

from statusline_theme.fields.tree import Tree
from statusline_theme.sources.session import Session
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from statusline_theme.fields.tree import Fields
    from statusline_theme.hosts.base import Host
    from statusline_theme.system.environment import Environment

    # By a window's label: the percent used, and when it resets.
    Readings = dict[str | None, tuple[float, float | None]]

    class Display(TypedDict):
        """What only a real call can tell."""

        width: int | None
        color: str
        chain_error: str | None


# A reset time that is sent as a countdown wanders a little.
_SAME_RESET_SECONDS = 120


def last_payload_file(environment: Environment, host_name: str) -> str:
    return f"{environment.state.folder}/last/{host_name}.json"


def last_quota_file(environment: Environment) -> str:
    return f"{environment.state.folder}/last-quota.json"


def last_display(environment: Environment, host_name: str) -> Display | None:
    display: Display | None = environment.state.load(("display", host_name))
    return display


def record_display(environment: Environment, host_name: str, display: Display) -> None:
    if last_display(environment, host_name) != display:
        environment.state.save(("display", host_name), display)


def record_payload(environment: Environment, host: Host, sent: bytes, fields: Fields, now: float) -> None:
    """`sent` is the payload's own bytes."""
    _write_payload(environment, host.name, sent, _has_newest_quota(environment, host, fields, now))


def _has_newest_quota(environment: Environment, host: Host, fields: Fields, now: float) -> bool:
    """Whether no session of the account has had a later reading. An idle session repeats its last one for ever."""
    windows = [Tree(window) for window in fields.items("quota.all")]
    sent: Readings = {w.text("label"): (w.number("percent") or 0, w.number("resets_at")) for w in windows}
    if not sent:
        return False
    # A history of its own, since the sources may or may not have noted this call in theirs.
    after_activity = Session(environment, host, "quota", fields, live=True).totals_moved
    known: Readings = environment.state.load(key := ("readings", host.settings_file(environment))) or {}
    if sent == known:
        return True
    if not after_activity and files.stamp(last_quota_file(environment)) and _is_older(sent, known, now):
        return False
    environment.state.save(key, sent)
    return True


def _is_older(sent: Readings, known: Readings, now: float) -> bool:
    for label, (percent, resets_at) in known.items():
        if resets_at is not None and resets_at <= now:
            continue
        if label not in sent:
            return True
        later = (sent[label][1] or 0) - (resets_at or 0)
        if later < -_SAME_RESET_SECONDS or (later <= _SAME_RESET_SECONDS and sent[label][0] < percent):
            return True
    return False


def _write_payload(environment: Environment, host_name: str, payload: bytes, newest_quota: bool) -> None:
    path, quota_path = last_payload_file(environment, host_name), last_quota_file(environment)
    paths, before = [path, *[quota_path] * newest_quota], files.stamp(path)
    # The two may be links to one file, which writing in place would change under both names.
    linked = before == files.stamp(quota_path)
    distinct = paths[:1] if linked else paths
    in_place = (newest_quota or not linked) and all(_is_repeated(each, payload) for each in distinct)
    new_minute = not before or before[0] // 60_000_000_000 != environment.clock() // 60
    if new_minute or not in_place:
        from statusline_theme.system.drafts import remove_abandoned

        caches = [environment.cache.folder, environment.sessions.folder] * new_minute
        remove_abandoned(files.parent(path), environment.state.folder, *caches)
    if not (in_place and all(files.overwrite(each, payload) for each in distinct)):
        files.write_private(path, payload, also_as=paths[1:])


def _is_repeated(path: str, payload: bytes) -> bool:
    """Whether it differs from the file within eight bytes at most, as when only the host's clock has moved.

    Only then may it be written in place, since another tool could read the file halfway through.
    """
    before = files.read(path, len(payload) + 1) or b""
    changed = int.from_bytes(before) ^ int.from_bytes(payload)
    return len(before) == len(payload) and changed.bit_length() - (changed & -changed).bit_length() < 64

"""Records a host's call: for the other sessions, and as its last, for `doctor`, `--last` and other tools."""

from __future__ import annotations

from statusline_theme.fields.tree import Fields
from statusline_theme.sources.session import has_start, live_key, start_of
from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from statusline_theme.hosts.base import Host
    from statusline_theme.sources.others.model import Record
    from statusline_theme.system.environment import Environment

    class Display(TypedDict):
        """What only a real call can tell."""

        width: int | None
        color: str
        chain_error: str | None
        profile: str | None


def last_payload_file(environment: Environment, host_name: str) -> str:
    return f"{environment.state.folder}/last/{host_name}.json"


def last_quota_file(environment: Environment) -> str:
    return f"{environment.state.folder}/last-quota.json"


def last_display(environment: Environment, host_name: str) -> Display | None:
    display: Display | None = environment.state.load(("display", host_name))
    return display


def environment_of_last_call(environment: Environment, host: Host) -> Environment:
    """With the config folder that the host then had, so that the same profile applies."""
    display = last_display(environment, host.name)
    profile = display and display.get("profile")  # version 0.1.0 leaves the key out
    return environment.with_variables({host.folder_variable: profile or ""}) if host.folder_variable else environment


def record_display(environment: Environment, host_name: str, display: Display) -> None:
    if last_display(environment, host_name) != display:
        environment.state.save(("display", host_name), display)


def record_call(environment: Environment, host: Host, sent: bytes, fields: Fields, now: float) -> None:
    """`sent` is the payload's own bytes. It may be done later, by `environment.catch_up`."""
    before: Record | None = environment.live.load(key := live_key(environment, host, fields))
    is_repeat = before and _without_duration(sent) == _without_duration(before["payload"])
    if before and is_repeat and has_start(start_of(fields, now), before["start"]) and (key[3] or _is_open(before)):
        files.touch(environment.live.path_of(key), environment.clock())
        _write_payload(environment, host.name, sent, False)
        return
    # The sources will add to the fields meanwhile.
    own = Fields({name: {**group} for name, group in fields.data.items() if isinstance(group, dict)})
    environment.any_time(lambda: _record_news(environment, host, sent, own, now, before))


def _without_duration(payload: bytes) -> tuple[bytes, bytes]:
    """A timer's refresh differs in nothing else."""
    head, _, rest = payload.partition(b'"total_duration_ms"')
    return head, rest.lstrip(b": .0123456789")


def _is_open(record: Record) -> bool:
    """Where the host names no process, a session that is resumed has the key that it had before."""
    from statusline_theme.system.processes import is_running_here

    return not record["process"] or is_running_here(record["process"])


def _record_news(
    environment: Environment, host: Host, sent: bytes, fields: Fields, now: float, before: Record | None
) -> None:
    from statusline_theme.hostcall.news import News

    try:
        has_newest_quota = News(environment, host, sent, fields, now, before).share(environment)
    except OSError:  # a full or read-only disk, so the next call tries again
        has_newest_quota = False
    _write_payload(environment, host.name, sent, has_newest_quota)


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

        caches = [environment.cache.folder, environment.sessions.folder, environment.live.folder] * new_minute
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

"""Records a host's call: for the other sessions, and as its last, for `doctor`, `--last` and other tools."""

from __future__ import annotations

from statusline_theme import limits
from statusline_theme.fields.tree import Fields
from statusline_theme.hostcall.unchanged import split_at_duration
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


def record_display(environment: Environment, host_name: str, sent: bytes, display: Display) -> None:
    """It goes with the last payload, which may be another session's."""
    if last_display(environment, host_name) != display:
        last = files.read(last_payload_file(environment, host_name), limits.PAYLOAD_BYTES) or b""
        if is_same_but_for_duration(sent, last):
            environment.state.save(("display", host_name), display)


def record_call(environment: Environment, host: Host, sent: bytes, fields: Fields, now: float) -> bool:
    """Says whether it is a timer's refresh. Any other may be recorded later, by `environment.catch_up`."""
    before: Record | None = environment.live.load(key := live_key(environment, host, fields))
    if before and _is_refresh(sent, start_of(fields, now), before) and (key[3] or _is_open(before)):
        called = environment.live.path_of(key), last_payload_file(environment, host.name)
        if all(files.touch(path, environment.clock()) for path in called):
            return True
    # The sources will add to the fields meanwhile.
    own = Fields({name: {**group} for name, group in fields.data.items() if isinstance(group, dict)})
    environment.any_time(lambda: files.unseen(_record_news, environment, host, sent, own, now, before))
    return False


def is_same_but_for_duration(payload: bytes, earlier: bytes) -> bool:
    return split_at_duration(payload)[::2] == split_at_duration(earlier)[::2]


def _is_refresh(sent: bytes, start: float | None, before: Record) -> bool:
    """Grok Build's timer repeats the duration too."""
    earlier = before["payload"]
    return sent == earlier or (is_same_but_for_duration(sent, earlier) and has_start(start, before["start"]))


def _is_open(record: Record) -> bool:
    """Where the host names no process, a session that is resumed has the key that it had before."""
    from statusline_theme.system.processes import is_running_here

    return not record["process"] or is_running_here(record["process"])


def _record_news(
    environment: Environment, host: Host, sent: bytes, fields: Fields, now: float, before: Record | None
) -> None:
    from statusline_theme.hostcall.news import News
    from statusline_theme.system.drafts import remove_abandoned

    try:
        has_newest_quota = News(environment, host, sent, fields, now, before).share(environment)
    except OSError:  # a full or read-only disk, so the next call tries again
        has_newest_quota = False
    path = last_payload_file(environment, host.name)
    if not before or before["at"] // 60 != now // 60:
        remove_abandoned(environment.cache.folder, environment.sessions.folder, environment.live.folder)
    remove_abandoned(files.parent(path), environment.state.folder)
    files.write_private(path, sent, also_as=[last_quota_file(environment)] * has_newest_quota)

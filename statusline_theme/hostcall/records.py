"""What is kept in the state folder about each host's last call, for `doctor`, `--last` and other tools."""

from __future__ import annotations

from statusline_theme.system import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from statusline_theme.hosts.base import Host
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


def record_payload(environment: Environment, host_name: str, payload: bytes, newest_quota: bool) -> None:
    path, quota_path = last_payload_file(environment, host_name), last_quota_file(environment)
    paths, before = [path, *[quota_path] * newest_quota], files.stamp(path)
    # The two may be links to one file, which writing in place would change under both names.
    linked = before == files.stamp(quota_path)
    distinct = paths[:1] if linked else paths
    in_place = (newest_quota or not linked) and all(_is_repeated(each, payload) for each in distinct)
    new_minute = not before or before[0] // 60_000_000_000 != environment.clock() // 60
    if new_minute or not in_place:
        from statusline_theme.system.drafts import remove_abandoned

        caches = [environment.cache.folder, environment.sessions.folder, environment.live_folder] * new_minute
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

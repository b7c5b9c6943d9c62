"""Records a host's call: for the other sessions, and as its last, for `doctor`, `--last` and other tools."""

import json
import os
from typing import TypedDict

from statusline_theme import earlier_versions
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.serve.request import Route
from statusline_theme.sources.last_payloads import last_payload, last_payload_file
from statusline_theme.sources.sessions.others.model import Fingerprint, Record
from statusline_theme.sources.sessions.others.records import every_record
from statusline_theme.sources.sessions.update import SessionUpdate
from statusline_theme.sources.this_session import is_same_start_time, record_key, start_time_of
from statusline_theme.system import files, processes
from statusline_theme.system.drafts import remove_abandoned
from statusline_theme.system.environment import Environment
from statusline_theme.system.store import digest


class Display(TypedDict):
    """How the host's last line was drawn, which only a real call can tell."""

    width: int | None
    color: str
    chain_error: str | None
    profile: str | None
    route: Route | None


def last_quota_file(environment: Environment) -> str:
    """Return the path of `last-quota.json` in the state folder."""
    return f"{environment.state.folder}/last-quota.json"


def last_display(environment: Environment, host_name: str) -> Display | None:
    """Return how the host's last line was drawn, or None if it has not called."""
    stored = environment.state.load(("display", host_name))
    display: Display | None = stored and earlier_versions.MISSING_FROM_DISPLAY | stored
    return display


def environment_of_last_call(environment: Environment, host: Host) -> Environment:
    """Return the environment with the config folder that the host then had, so that the same profile applies."""
    display = last_display(environment, host.name)
    profile = display and display["profile"]
    return environment.with_variables({host.folder_variable: profile or ""}) if host.folder_variable else environment


def record_display(environment: Environment, host_name: str, payload: Payload, display: Display) -> None:
    """Store the display if it goes with the host's last payload, which may be another session's."""
    if last_display(environment, host_name) != display:
        last = _fingerprint_of_last_payload(environment, host_name)
        if last and last[0] == _fingerprint(payload)[0]:
            environment.state.save(("display", host_name), display)


def record_call(environment: Environment, host: Host, payload: Payload, fields: Fields, now: float) -> bool:
    """Record the call and return True, unless it is plainly not a host's. `fields` are the payload's alone."""
    if not host.names_session(payload):
        return False
    key = record_key(environment, host, fields)
    names_process = key[3] is not None
    before: Record | None = environment.live.load(key)
    fingerprint = _fingerprint(payload)
    if before and _is_refresh(fingerprint, start_time_of(fields, now), before):
        # Where the host names no process, a session that is resumed has the key that it had before.
        is_open = names_process or not before["process"] or processes.is_running_here(environment, before["process"])
        called = environment.live.path_of(key), last_payload_file(environment, host.name)
        is_complete = not earlier_versions.is_earlier_record(before)
        if is_open and is_complete and all(files.touch(path, environment.clock()) for path in called):
            return True
    elif _is_copy(environment, host, fields, fingerprint, before):
        return False
    update = SessionUpdate(environment, host, payload, fingerprint, fields, now, before)
    _record_news(environment, host, payload.sent, update, is_new_minute=not before or before["at"] // 60 != now // 60)
    return True


def _fingerprint(payload: Payload) -> Fingerprint:
    """Return what identifies a payload's content. A copy that a script has laid out anew has the same."""
    text = json.dumps(payload.with_duration(None).data, sort_keys=True)
    return digest(text.encode()), payload.duration()


def _fingerprint_of_last_payload(environment: Environment, host_name: str) -> Fingerprint | None:
    """Return the fingerprint of the host's last stored payload, or None if none can be read."""
    payload = last_payload(environment, host_name)
    return None if payload is None else _fingerprint(payload)


def _is_refresh(fingerprint: Fingerprint, start: float | None, before: Record) -> bool:
    """Whether only the duration has moved, and as the clock has. Grok Build's timer repeats the duration too."""
    if not before.get("fingerprints"):
        return False
    content, duration = fingerprint
    last_content, last_duration = before["fingerprints"][0]
    return content == last_content and (duration == last_duration or is_same_start_time(start, before["start"]))


def _is_copy(
    environment: Environment, host: Host, fields: Fields, fingerprint: Fingerprint, before: Record | None
) -> bool:
    """Whether the payload is one that has been recorded already, as when a script renders `last/HOST.json`.

    Only the duration makes a payload unique. Without one, a host may well come back to a payload that it sent before.
    """
    content, duration = fingerprint
    _, _, session, process_id = record_key(environment, host, fields)
    lacks_process = bool(host.process_variable) and process_id is None
    records = [before] if before and not lacks_process else every_record(environment).values()
    for record in records:
        if (record["host"], record["session"]) != (host.name, session):
            continue
        known = record.get("fingerprints", [])
        if duration is not None and fingerprint in known:
            return True
        # The session's own calls name their process. This one may be a copy of a refresh, whose duration is not kept.
        if lacks_process and host.process_variable in record["variables"] and content in dict(known):
            return True
    # The record of a session that has ended is soon removed, but its last payload stays.
    return not before and duration is not None and fingerprint == _fingerprint_of_last_payload(environment, host.name)


def _record_news(environment: Environment, host: Host, sent: bytes, update: SessionUpdate, is_new_minute: bool) -> None:
    """Share a call that is no mere refresh with the other sessions, and keep its payload as the host's last."""
    try:
        has_newest_quota = update.share()
    except OSError:  # The disk is full or read-only, so the next call tries again.
        has_newest_quota = False
    path = last_payload_file(environment, host.name)
    if is_new_minute:
        remove_abandoned(environment.cache.folder, environment.sessions.folder, environment.live.folder)
    remove_abandoned(os.path.dirname(path), environment.state.folder)
    files.write_private(path, sent, also_as=[last_quota_file(environment)] if has_newest_quota else [])

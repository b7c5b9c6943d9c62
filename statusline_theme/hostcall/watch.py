"""Notes what a call's rows rest on, so that `unchanged.py` can give them again."""

from __future__ import annotations

from statusline_theme.hostcall import last_line, records, unchanged
from statusline_theme.sources.session import live_key
from statusline_theme.system import package
from statusline_theme.system.store import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from statusline_theme.engine import Result
    from statusline_theme.fields.payload import Payload
    from statusline_theme.hostcall.last_line import Input
    from statusline_theme.hostcall.unchanged import Watch
    from statusline_theme.sources.others.model import Record
    from statusline_theme.system.files import Stamps
    from statusline_theme.values import Value

# How far ahead to look for a field that the clock will change: the first that finds none but durations.
_HORIZONS = (3600, 60)


def keep(words: list[str], result: Result, output: bytes, seen: Stamps) -> None:
    """`seen` has the files that the render looked at."""
    query, environment, config = result.query, result.query.environment, result.settings.config
    conditions = [each["when"] for each in (*config["alerts"], *config["profiles"])]
    inputs = last_line.known_inputs(result, environment) + last_line.inputs_in(conditions)
    if (seconds := min(_steady_seconds(result, inputs), query.expires_at - query.now)) <= 0:
        return
    record: Record | None = environment.live.load(key := live_key(environment, result.host, result.fields))
    if not record or not records.is_same_but_for_duration(query.payload.sent, record["payload"]):
        return  # the call could not be recorded, so the next must try again
    answers = query.answers.items()
    # A lock's time moves whenever a program is run.
    unwatched = (f"{environment.cache.folder}/lock-", *[environment.cache.path_of(key) for key, _ in answers])
    stamps = {path: stamp for path, stamp in seen.items() if not path.startswith(unwatched)} | package.code_stamps("")
    head, duration, tail = unchanged.split_at_duration(query.payload.sent)
    watch: Watch = {
        "paths": [*stamps],
        "stamps": digest([*stamps.values()]),
        "terminals": environment.measured,
        "answers": [(key, unchanged.answer_in(outcome.attempt), outcome.lifetime) for key, outcome in answers],
        "payload": digest(head + tail),
        "duration": duration,
        "at": query.now,
        "seconds": seconds,
        "process": None if key[3] else record["process"],
        "called": [
            environment.live.path_of(key),
            records.last_payload_file(environment, result.host.name),
        ],
        "output": output,
    }
    environment.cache.save(unchanged.key_of(words, environment), watch)


def _steady_seconds(result: Result, inputs: list[Input]) -> float:
    """How long until the clock alone changes what is shown of the payload's fields."""
    present = _fields_after(result, 0)
    for horizon in _HORIZONS:
        later = _fields_after(result, horizon)
        seconds = [
            _until_change(last_line.value_at(present, path), last_line.value_at(later, path), is_duration, horizon)
            for path, is_duration in inputs
        ]
        if steady := min([horizon, *seconds]):
            return steady
    return 0


def _until_change(value: Value, later: Value, is_duration: bool, horizon: float) -> float:
    if value == later:
        return horizon
    if is_duration and isinstance(value, (int, float)) and isinstance(later, (int, float)):
        step, moved = last_line.duration_step(value), later - value
        if step and abs(abs(moved) - horizon) < 1:
            return value % step if moved < 0 else step - value % step
    return 0


def _fields_after(result: Result, seconds: float) -> Value:
    """From the payload that a timer would bring then."""
    payload: Payload = result.query.payload
    if (duration := payload.number("cost.total_duration_ms")) is not None:
        cost = {**payload.table("cost"), "total_duration_ms": duration + seconds * 1000}
        payload = type(payload)({**payload.data, "cost": cost})
    return result.host.fields(payload, result.query.now + seconds, result.query.environment.home).data

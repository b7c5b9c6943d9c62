"""Parses the JSON that a host sends, within limits."""

from __future__ import annotations

import json
import math
from datetime import UTC, datetime
from typing import Any

from statusline_theme import limits
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.values import Value

# As seconds since the epoch, this is in the year 5138.
_LATEST_INSTANT = 1e11
# A limit can be overrun, but a figure beyond this is a timestamp or a count in the wrong place.
_LARGEST_PERCENT = 1000


class PayloadError(ValueError):
    """The input is not a payload. The message says why."""


class NoPayloadError(PayloadError):
    """The input is empty."""


def _finite_float(digits: str) -> float | None:
    """Parse a JSON number, giving None for one that is infinite or not a number."""
    value = float(digits)
    return value if math.isfinite(value) else None


def _bounded_integer(digits: str) -> int | None:
    """Parse a JSON integer, giving None for one of absurd length."""
    return int(digits) if len(digits) < 40 else None


_DECODER = json.JSONDecoder(
    parse_float=_finite_float, parse_constant=_finite_float, parse_int=_bounded_integer, strict=False
)


def parse_json(data: bytes) -> Value:
    """Return the first JSON value in the bytes, ignoring what follows. Raise PayloadError if there is none."""
    text = data.decode(errors="replace").lstrip("\ufeff \t\r\n")
    if not text:
        raise NoPayloadError("no payload on standard input")
    try:
        value: Value = _DECODER.raw_decode(text)[0]
    except RecursionError:
        raise PayloadError(f"the payload is nested more than {limits.NESTING} deep") from None
    except ValueError:
        raise PayloadError("the payload is not valid JSON") from None
    return value


def parse_payload(data: bytes) -> Payload:
    """Parse what a host sent, cutting overlong texts. Raise PayloadError unless it is an object within limits."""
    if len(data) > limits.PAYLOAD_BYTES:
        raise PayloadError(f"the payload is larger than {limits.PAYLOAD_BYTES >> 20} MiB")
    value = parse_json(data)
    if not isinstance(value, dict):
        raise PayloadError("the payload is not a JSON object")
    # Most payloads are too small to pass either limit, and so need no walk.
    if len(data) > limits.PAYLOAD_TEXT or data.count(b"{") + data.count(b"[") > limits.NESTING:
        _cut_texts(value, 1)
    payload = Payload(value)
    payload.sent = data
    return payload


def _cut_texts(container: Any, depth: int) -> None:
    """Cut every text in a list or object to its limit, in place. Raise PayloadError if it is nested too deep."""
    if depth > limits.NESTING:
        raise PayloadError(f"the payload is nested more than {limits.NESTING} deep")
    members = container.items() if type(container) is dict else enumerate(container)
    for key, value in members:
        kind = type(value)
        if kind is dict or kind is list:
            _cut_texts(value, depth + 1)
        elif kind is str and len(value) > limits.PAYLOAD_TEXT:
            container[key] = value[: limits.PAYLOAD_TEXT]


class Payload(Tree):
    """The JSON object that a host sends, or a part of it, with readers for the units that hosts use."""

    # The payload was parsed from these bytes. They are empty for a part of a payload, or for one that we made up.
    sent = b""

    def part(self, path: str) -> Payload:
        """Return the object at a path as a payload of its own, which is empty if there is no object."""
        return Payload(self.get(path))

    def total(self, *paths: str) -> int | None:
        """Return the sum of the counts at these paths, or None if none is there or if one is nonsense."""
        counts = [self.count(path) for path in paths if self.get(path) is not None]
        if not counts or None in counts:
            return None
        return sum(filter(None, counts))

    def percent(self, path: str) -> float | None:
        """Return the percentage at a path. It may pass 100, but an implausible one gives None."""
        return self.number(path, most=_LARGEST_PERCENT)

    def fraction_as_percent(self, path: str, most: float = 1) -> float | None:
        """Return the fraction at a path as a percentage: 25 for 0.25."""
        percent = self.number(path, scale=100, most=most)
        return None if percent is None else round(percent, 9)

    def milliseconds_as_seconds(self, path: str) -> float | None:
        """Return, in seconds, a time that the payload gives in milliseconds."""
        value = self.number(path)
        return None if value is None else value / 1000

    def instant(self, path: str) -> float | None:
        """Return the moment at a path as seconds since the epoch. The payload may give those, or ISO 8601."""
        text = self.text(path)
        if text is None:
            return self.number(path, most=_LATEST_INSTANT)
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            return None
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=UTC)
        return int(moment.timestamp())

    def duration(self) -> float | None:
        """Return the seconds that the session has lasted. Nothing else in a payload moves while the session is idle."""
        return self.milliseconds_as_seconds("cost.total_duration_ms")

    def with_duration(self, seconds: float | None) -> Payload:
        """Return a copy that has another duration. Its `sent` is still that of this one."""
        cost = self.table("cost") | {"total_duration_ms": None if seconds is None else seconds * 1000}
        copy = Payload(self.data | {"cost": cost})
        copy.sent = self.sent
        return copy

    def version(self) -> tuple[int, ...]:
        """Return the host's version as a tuple of numbers, which is empty if the host does not say."""
        release = (self.text("version") or "").partition("-")[0]
        parts = release.split(".")
        return tuple(map(int, parts)) if all(part.isdecimal() for part in parts) else ()

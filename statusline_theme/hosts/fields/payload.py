"""Parses the JSON that a host sends, within limits."""

from __future__ import annotations

import json
import math
from datetime import UTC, datetime
from typing import Any

from statusline_theme import limits
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.values import Value

_YEAR_5138 = 1e11
# A limit can be overrun, but a figure beyond this is a timestamp or a count in the wrong place.
_LARGEST_PERCENT = 1000


class PayloadError(ValueError):
    """The input is not a payload. The message says why."""


class NoPayloadError(PayloadError):
    pass


def _finite(digits: str) -> float | None:
    value = float(digits)
    return value if math.isfinite(value) else None


def _bounded_integer(digits: str) -> int | None:
    return int(digits) if len(digits) < 40 else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, parse_int=_bounded_integer, strict=False)


def parse_json(data: bytes) -> Value:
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
    if len(data) > limits.PAYLOAD_BYTES:
        raise PayloadError(f"the payload is larger than {limits.PAYLOAD_BYTES >> 20} MiB")
    value = parse_json(data)
    if not isinstance(value, dict):
        raise PayloadError("the payload is not a JSON object")
    if len(data) > limits.PAYLOAD_TEXT or data.count(b"{") + data.count(b"[") > limits.NESTING:
        _bound(value, 1)
    payload = Payload(value)
    payload.sent = data
    return payload


def _bound(container: Any, depth: int) -> None:
    """Cut every text in a list or object to its limit."""
    if depth > limits.NESTING:
        raise PayloadError(f"the payload is nested more than {limits.NESTING} deep")
    for key, value in container.items() if type(container) is dict else enumerate(container):
        kind = type(value)
        if kind is dict or kind is list:
            _bound(value, depth + 1)
        elif kind is str and len(value) > limits.PAYLOAD_TEXT:
            container[key] = value[: limits.PAYLOAD_TEXT]


class Payload(Tree):
    """With readers for the units that hosts send."""

    # The bytes that it was parsed from. Empty for a part of a payload, or for one that we made up.
    sent = b""

    def part(self, path: str) -> Payload:
        return Payload(self.get(path))

    def total(self, *paths: str) -> int | None:
        """The sum of the counts that are there; None if none is, or if one is nonsense."""
        counts = [self.count(path) for path in paths if self.get(path) is not None]
        return sum(filter(None, counts)) if counts and None not in counts else None

    def percent(self, path: str) -> float | None:
        return self.number(path, most=_LARGEST_PERCENT)

    def fraction_as_percent(self, path: str, most: float = 1) -> float | None:
        value = self.number(path, 100, most)
        return None if value is None else round(value, 9)

    def milliseconds(self, path: str) -> float | None:
        value = self.number(path)
        return None if value is None else value / 1000

    def instant(self, path: str) -> float | None:
        """Epoch seconds, from those or from ISO 8601."""
        text = self.text(path)
        if text is None:
            return self.number(path, most=_YEAR_5138)
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            return None
        return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())

    def duration(self) -> float | None:
        """Return the seconds that the session has lasted. Nothing else in a payload moves while the session is idle."""
        return self.milliseconds("cost.total_duration_ms")

    def with_duration(self, seconds: float | None) -> Payload:
        """Return a copy that has another duration. Its `sent` is still that of this one."""
        cost = self.table("cost") | {"total_duration_ms": None if seconds is None else seconds * 1000}
        copy = Payload(self.data | {"cost": cost})
        copy.sent = self.sent
        return copy

    def version(self) -> tuple[int, ...]:
        """Empty if the host does not say."""
        parts = (self.text("version") or "").partition("-")[0].split(".")
        return tuple(map(int, parts)) if all(part.isdecimal() for part in parts) else ()

"""Turns what an adapter read into the fields that templates see, deriving the rest the same way for every host."""

from __future__ import annotations

from statusline_theme.fields import models, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Fields = dict[str, Any]

FIVE_HOURS, WEEK = 5 * 3600, 7 * 86400
# A rate over less than this says more about the first request than about the session.
_SHORTEST_RATE_SECONDS = 60


def normalize(read: dict[str, Any], home: str) -> Fields:
    """`read` has dotted names, and None for what is absent. The result is nested, and leaves out what is absent."""
    fields: Fields = {}
    for name, value in read.items():
        if value is not None and value != []:
            group, _, key = name.partition(".")
            fields.setdefault(group, {})[key] = value
    for group, derive in (("model", _model), ("context", derive_context), ("quota", _quota)):
        if group in fields:
            derive(fields[group])
    if folder := fields.get("dir"):
        _folder(folder, home)
    usd, seconds = read.get("cost.usd"), read.get("session.duration") or 0
    if usd is not None and seconds >= _SHORTEST_RATE_SECONDS:
        fields["cost"]["per_hour"] = usd / seconds * 3600
    if number := read.get("pr.number"):
        fields["pr"].setdefault("label", f"#{number}")
    return {group: values for group, values in fields.items() if values}


def present(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def share(part: float | None, whole: float | None) -> float | None:
    return part * 100 / whole if part is not None and whole and part <= whole else None


def quota_window(
    label: str, percent: float | None, resets_at: float | None, length: float | None, now: float, **more: Any
) -> dict[str, Any] | None:
    """One quota; None if it has no figure, or if its reset has passed."""
    if (percent is None and more.get("amount") is None) or (resets_at is not None and resets_at <= now):
        return None
    window = present({"label": label, "percent": percent, "resets_at": resets_at, **more})
    if percent is not None:
        window["remaining"] = _remaining(percent)
    if resets_at is not None:
        window["resets_in"] = resets_at - now
        if percent is not None and length:
            window["pace"] = percent - max(1 - (resets_at - now) / length, 0) * 100
    return window


def derive_context(context: dict[str, Any]) -> None:
    tokens, limit = context.get("tokens"), context.pop("limit", None)
    if not context.get("window"):
        context.pop("window", None)
    if tokens == 0:
        del context["tokens"]
        context.pop("percent", None)
    elif tokens and limit and abs(context.setdefault("percent", tokens * 100 / limit) - tokens * 100 / limit) <= 1:
        context["limit"] = limit
    if "percent" in context:
        context["remaining"] = _remaining(context["percent"])


def _remaining(percent: float) -> int:
    return max(100 - int(percent + 0.5), 0)


def _model(model: dict[str, Any]) -> None:
    label, model_id = model.get("label"), model.get("id")
    if label or model_id:
        for key, value in models.split_label(label or model_id or "").items():
            model.setdefault(key, value)
        if not label or models.is_cloud_id(model["name"]):
            model["name"] = models.name_from_id(model["name"])
        model["short"] = models.short_name(model["name"])


def _folder(folder: dict[str, Any], home: str) -> None:
    if "project" in folder:
        folder["project"] = paths.from_uri(folder["project"])
    if "path" in folder:
        path = folder["path"] = paths.from_uri(folder["path"])
        folder.update(name=paths.last_part(path), short=paths.with_tilde(path, home))


def _quota(quota: dict[str, Any]) -> None:
    active = [quota[name] for name in ("five_hour", "week", "spend") if name in quota]
    quota.setdefault("all", active)
    if measured := [window for window in active if "percent" in window]:
        quota["tightest"] = max(measured, key=lambda window: window["percent"])

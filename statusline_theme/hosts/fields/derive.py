"""From what a host's adapter read to the fields, deriving the rest the same way for every host."""

from statusline_theme.hosts.fields import models, paths
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.values import Facts, Value

FIVE_HOURS, WEEK = 5 * 3600, 7 * 86400
# A rate over less than this says more about the first request than about the session.
_SHORTEST_RATE_SECONDS = 60


def derive_fields(facts: Facts, home: str) -> Fields:
    fields = Fields({})
    fields.update(facts)
    for derived in (_model(fields), _context(fields), _quota(fields), _folder(fields, home)):
        fields.update(derived)
    usd, seconds = fields.number("cost.usd"), fields.number("session.duration") or 0
    if usd is not None and seconds >= _SHORTEST_RATE_SECONDS:
        fields.update({"cost.per_hour": usd / seconds * 3600})
    fields.update(
        {"session.speed": speed(fields.count("session.output_tokens"), fields.number("session.api_duration"))}
    )
    if number := fields.count("pr.number"):
        fields.update({"pr.label": fields.text("pr.label") or f"#{number}"})
    return fields


def speed(output_tokens: int | None, api_seconds: float | None) -> float | None:
    return output_tokens / api_seconds if output_tokens and api_seconds and api_seconds >= 1 else None


def present(values: Facts) -> dict[str, Value]:
    return {key: value for key, value in values.items() if value is not None}


def share(part: float | None, whole: float | None) -> float | None:
    return part * 100 / whole if part is not None and whole and part <= whole else None


def quota_window(
    label: str, percent: float | None, resets_at: float | None, length: float | None, now: float, **more: Value
) -> dict[str, Value] | None:
    """One quota; None if it has no figure, or if its reset has passed."""
    if (percent is None and more.get("amount") is None) or (resets_at is not None and resets_at <= now):
        return None
    window = present({"label": label, "percent": percent, "resets_at": resets_at, **more})
    if percent is not None:
        window["remaining"] = remaining(percent)
    if resets_at is not None:
        window["resets_in"] = resets_at - now
        if length:
            window["elapsed"] = elapsed = max(length - (resets_at - now), 0)
            window["elapsed_percent"] = elapsed * 100 / length
            if percent is not None:
                window["pace"] = percent - elapsed * 100 / length
    return window


def fullness(window: Value) -> float:
    """For comparing quota windows. One with no percentage is the emptiest."""
    percent = Tree(window).number("percent")
    return -1 if percent is None else percent


def remaining(percent: float) -> int:
    return max(100 - int(percent + 0.5), 0)


def _context(fields: Fields) -> Facts:
    tokens, limit = fields.count("context.tokens"), fields.count("context.limit")
    percent = None if tokens == 0 else fields.number("context.percent")
    implied = tokens * 100 / limit if tokens and limit else None
    percent = implied if percent is None else percent
    # A host may measure against another size than the one that it sends.
    agrees = implied is not None and percent is not None and abs(percent - implied) <= 1
    return {
        "context.tokens": tokens or None,
        "context.percent": percent,
        "context.limit": limit if agrees else None,
        "context.window": fields.count("context.window") or None,
        "context.remaining": None if percent is None else remaining(percent),
    }


def _model(fields: Fields) -> Facts:
    label = fields.text("model.name", "model.label")  # An adapter may have shortened the label already.
    if not (sent := label or fields.text("model.id")):
        return {}
    name, settings = models.split_label(sent)
    if not label or models.is_cloud_id(name):
        name = models.name_from_id(name)
    unsent = {f"model.{key}": value for key, value in settings.items() if key not in fields.table("model")}
    return {"model.name": name, **unsent, "model.short": models.short_name(name)}


def _folder(fields: Fields, home: str) -> Facts:
    path, project = (text and paths.from_uri(text) for text in (fields.text("dir.path"), fields.text("dir.project")))
    return {
        "dir.path": path,
        "dir.project": project,
        "dir.name": path and paths.last_part(path),
        "dir.short": path and paths.with_tilde(path, home),
    }


def _quota(fields: Fields) -> Facts:
    return {"quota.all": fields.table("quota").get("all", _active(fields)), "quota.tightest": tightest_quota(fields)}


def tightest_quota(fields: Fields) -> Value:
    tightest = max(_active(fields), key=fullness, default=None)
    return tightest if fullness(tightest) >= 0 else None


def _active(fields: Fields) -> list[Value]:
    quota = fields.table("quota")
    return [quota[name] for name in ("five_hour", "week", "spend") if name in quota]

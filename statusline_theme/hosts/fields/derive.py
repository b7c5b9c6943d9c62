"""Derives further fields from those that a host has read, in the same way for every host."""

from statusline_theme.hosts.fields import models, paths
from statusline_theme.hosts.fields.tree import Fields, Tree
from statusline_theme.values import Facts, Value

FIVE_HOURS = 5 * 3600
DAY = 24 * 3600
WEEK = 7 * DAY
# A rate over less than this says more about the first request than about the session.
_SHORTEST_RATE_SECONDS = 60


def derive_fields(facts: Facts, home: str) -> Fields:
    """Return a host's facts as fields, with all that follows from them, such as `model.short` and `cost.per_hour`."""
    fields = Fields({})
    fields.update(facts)
    fields.update(_model_fields(fields))
    fields.update(_context_fields(fields))
    fields.update(_quota_fields(fields))
    fields.update(_folder_fields(fields, home))

    usd = fields.number("cost.usd")
    seconds = fields.number("session.duration") or 0
    if usd is not None and seconds >= _SHORTEST_RATE_SECONDS:
        fields.update({"cost.per_hour": usd / seconds * 3600})

    output_speed = speed(fields.count("session.output_tokens"), fields.number("session.api_duration"))
    fields.update({"session.speed": output_speed})

    pr_number = fields.count("pr.number")
    if pr_number:
        fields.update({"pr.label": fields.text("pr.label") or f"#{pr_number}"})
    return fields


def speed(output_tokens: int | None, api_seconds: float | None) -> float | None:
    """Return the output tokens for each second spent waiting for the model, or None if there is too little to go by."""
    if not output_tokens or not api_seconds or api_seconds < 1:
        return None
    return output_tokens / api_seconds


def without_none(values: Facts) -> dict[str, Value]:
    """Return a copy of a table without the values that are None."""
    return {key: value for key, value in values.items() if value is not None}


def percent_of(part: float | None, whole: float | None) -> float | None:
    """Return a part as a percentage of its whole, or None if either is unknown or the part is the larger."""
    if part is None or not whole or part > whole:
        return None
    return part * 100 / whole


def quota_window(
    label: str, percent: float | None, resets_at: float | None, length: float | None, now: float, **more: Value
) -> dict[str, Value] | None:
    """Return the members of one quota window, or None if it has no figure or its reset has passed.

    `length` is the seconds from one reset to the next, and `more` holds further members.
    """
    if percent is None and more.get("amount") is None:
        return None
    if resets_at is not None and resets_at <= now:
        return None
    window = without_none({"label": label, "percent": percent, "resets_at": resets_at, **more})
    if percent is not None:
        window["remaining"] = remaining(percent)
    if resets_at is None:
        return window
    resets_in = resets_at - now
    window["resets_in"] = resets_in
    if length:
        elapsed = max(length - resets_in, 0)
        elapsed_percent = elapsed * 100 / length
        window["elapsed"] = elapsed
        window["elapsed_percent"] = elapsed_percent
        if percent is not None:
            window["pace"] = percent - elapsed_percent
    return window


def fullness(window: Value) -> float:
    """Return a quota window's percentage as a key to compare by. A window with none gives -1, as the emptiest."""
    percent = Tree(window).number("percent")
    return -1 if percent is None else percent


def remaining(percent: float) -> int:
    """Return 100 minus a rounded percentage, and at least 0."""
    return max(100 - int(percent + 0.5), 0)


def tightest_quota(fields: Fields) -> Value:
    """Return the fullest of the five-hour, weekly and spending windows, or None if none has a percentage."""
    tightest = max(_active_windows(fields), key=fullness, default=None)
    return tightest if fullness(tightest) >= 0 else None


def _context_fields(fields: Fields) -> Facts:
    """Return the context's fields, made to agree with each other. Zero tokens mean that nothing is measured yet."""
    tokens = fields.count("context.tokens")
    limit = fields.count("context.limit")
    percent = None if tokens == 0 else fields.number("context.percent")
    implied = tokens * 100 / limit if tokens and limit else None
    if percent is None:
        percent = implied
    # A host may measure against another size than the one that it sends.
    limit_agrees = implied is not None and percent is not None and abs(percent - implied) <= 1
    return {
        "context.tokens": tokens or None,
        "context.percent": percent,
        "context.limit": limit if limit_agrees else None,
        "context.window": fields.count("context.window") or None,
        "context.remaining": None if percent is None else remaining(percent),
    }


def _model_fields(fields: Fields) -> Facts:
    """Return the model's names, and the settings in its label that the host has not sent apart."""
    label = fields.text("model.name", "model.label")  # A host's `read` may have shortened the label already.
    label_or_id = label or fields.text("model.id")
    if not label_or_id:
        return {}
    name, settings = models.split_label(label_or_id)
    if not label or models.is_cloud_id(name):
        name = models.name_from_id(name)
    sent = fields.table("model")
    unsent = {f"model.{key}": value for key, value in settings.items() if key not in sent}
    return {"model.name": name, **unsent, "model.short": models.short_name(name)}


def _folder_fields(fields: Fields, home: str) -> Facts:
    """Return the folders as paths, where the host sent URIs, and the working folder's short names."""
    path = fields.text("dir.path")
    project = fields.text("dir.project")
    if path:
        path = paths.from_uri(path)
    if project:
        project = paths.from_uri(project)
    return {
        "dir.path": path,
        "dir.project": project,
        "dir.name": path and paths.last_part(path),
        "dir.short": path and paths.with_tilde(path, home),
    }


def _quota_fields(fields: Fields) -> Facts:
    """Return the tightest quota window, and the list of all windows unless the host has made its own."""
    windows = fields.table("quota").get("all", _active_windows(fields))
    return {"quota.all": windows, "quota.tightest": tightest_quota(fields)}


def _active_windows(fields: Fields) -> list[Value]:
    """Return those of the five-hour, weekly and spending windows that are known."""
    quota = fields.table("quota")
    return [quota[name] for name in ("five_hour", "week", "spend") if name in quota]

"""The five-hour and weekly quotas, their pace, and the notice once one is used up."""

from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import Entry, LeftOut, Member, Segment
from statusline_theme.customize.importers.text import shown

_TIME_FORMATS = ("relative", "absolute", "both", "elapsed", "elapsedAndAbsolute")
_USAGE_OPTIONS = (
    *("usage*", "externalUsage*", "sevenDayThreshold", "showResetLabel", "showModelScopedUsage"),
    *("timeFormat", "hourCycle", "showClockSeconds"),
)
# By `hourCycle`: the hour, what follows the time, and the hour that it writes otherwise than `strftime` does.
_HOUR_CYCLES = {
    "auto": ("%H", "", None),
    "h11": ("%I", " %p", ("12", "00")),
    "h12": ("%I", " %p", None),
    "h23": ("%H", "", None),
    "h24": ("%H", "", ("00", "24")),
}
# With `usagePace`, a window warns if its pace would take it this far by its reset, once so much of it is used.
_PACE_WARNING_SHARE, _PACE_LEAST_PERCENT = 0.9, 10
_WARNING_PERCENT, _CRITICAL_PERCENT = 75, 90


def usage(settings: Settings) -> list[Entry]:
    if not settings.shows("Usage", True, options=_USAGE_OPTIONS):
        return []
    display = settings.display
    if display.string("externalUsagePath") or display.string("externalUsageWritePath"):
        settings.line.notes.append("The quotas are the host's. No external usage file is read or written.")
    # Each of these matters only beside another option.
    display.ignore("externalUsage*", "usageBarEnabled", "showResetLabel")
    least, week_from = settings.percent("usageThreshold", 0), settings.percent("sevenDayThreshold", 80)
    enough = [f"quota.tightest.percent >= {least:g}"]
    week_matters = [f"value >= {week_from:g}", "quota.five_hour is not defined"]
    if display.is_on("usagePace"):
        enough += [_is_fast("five_hour"), _is_fast("week")]
        week_matters.append(_is_fast("week"))
    when = "quota.tightest.percent < 100" + (f" and ({' or '.join(enough)})" if least else "")
    week_when = f"{when} and ({' or '.join(week_matters)})" if week_from else when
    windows: list[Member] = [_window(settings, "five_hour", when), _window(settings, "week", week_when)]
    if settings.shows("ModelScopedUsage"):
        windows.append(LeftOut("showModelScopedUsage", "no field has Claude Code's windows for single models"))
    return [*windows, _limit(settings)] if settings.is_compact else [[*windows, _limit(settings)]]


def _is_fast(name: str) -> str:
    """An expression: whether the window is on course to be nearly used up by its reset."""
    used, elapsed = f"quota.{name}.percent", f"quota.{name}.elapsed_percent"
    return f"({used} >= {_PACE_LEAST_PERCENT} and 0 < {_PACE_WARNING_SHARE} * {elapsed} <= {used})"


def _pace(settings: Settings, name: str) -> tuple[str, list[tuple[str, str]]]:
    """For `usagePace`: a template for the mark after the figure, and the rules that colour the window."""
    if not settings.display.is_on("usagePace"):
        return "", []
    warning, critical = settings.style("usageWarning"), settings.style("critical")
    is_fast, runs_out = _is_fast(name), f"value > quota.{name}.elapsed_percent"
    mark = shown(f"' ▲' | style('{critical}' if {runs_out} else '{warning}') if {is_fast}")
    return mark, [(f"{is_fast} and {runs_out}", critical), (f"{is_fast} and value < {_CRITICAL_PERCENT}", warning)]


def _window(settings: Settings, name: str, when: str) -> Segment:
    display, short = settings.display, "5h" if name == "five_hour" else "7d"
    shows_rest = display.choice("usageValue", ("percent", "remaining"), "percent") == "remaining"
    mark, rules = _pace(settings, name)
    figure = shown(f"quota.{name}.remaining | pct" if shows_rest else "value | pct") + mark
    title = settings.label("Usage" if name == "five_hour" else "Weekly")
    if display.is_on("usageCompact"):
        title = settings.label(f"{short}:")
        starts, reset = [title], settings.as_label(f"(' (' ~ {_reset(settings, name, worded=False)} ~ ')')")
    else:
        has_bar = display.is_on("usageBarEnabled", True)
        plain = f"{title} {settings.label(short)}" if name == "five_hour" else title
        starts = [f"{title} {settings.bar(cells)}" for cells in (10, 4)] if has_bar else [plain]
        if has_bar and settings.is_compact and _time_format(settings) == "relative":
            window = short if name == "five_hour" else settings.word("Weekly")
            time = f"{_reset(settings, name, worded=False)} ~ ' / {window}'"
        else:
            time = _reset(settings, name, settings.shows("ResetLabel", True))
        reset = shown(f"(' (' ~ {time} ~ ')') | style('text')")
    reset = reset.replace("' ~ '", "")  # neighbouring words as one
    forms = [f"{starts[0]} {figure}{reset}", f"{starts[-1]} {figure}", f"{settings.label(short)} {figure}"]
    return Segment(
        name,
        forms,
        value=f"quota.{name}.percent",
        when=when,
        style=settings.style("usage"),
        thresholds=settings.steps("usageWarning", _WARNING_PERCENT, _CRITICAL_PERCENT),
        rules=rules,
        joiner=None if settings.is_compact else " | ",
    )


def _time_format(settings: Settings) -> str:
    return settings.display.choice("timeFormat", _TIME_FORMATS, "relative")


def _clock(settings: Settings, moment: str, is_shown: bool) -> str:
    """An expression for the time of day, with the date unless it is today."""
    cycle = settings.display.choice("hourCycle", _HOUR_CYCLES, "auto")
    if cycle == "auto" and is_shown:
        settings.line.notes.append("Times of day have 24 hours, whatever your locale.")
    hour, ending, renamed = _HOUR_CYCLES[cycle]
    # An `@` marks an hour that may have to be renamed, to tell it from the minutes.
    time = f"{'@' if renamed else ''}{hour}:%M{':%S' if settings.shows('ClockSeconds') else ''}{ending}"
    clock = f"{moment} | clock('{time}' if {moment} | clock('%F') == now | clock('%F') else '%b %-d {time}')"
    return f"{clock} | replace('@{renamed[0]}', '{renamed[1]}') | replace('@', '')" if renamed else clock


def _reset(settings: Settings, name: str, worded: bool) -> str:
    """An expression for when a window resets."""
    window, kind = f"quota.{name}", _time_format(settings)
    if name == "tightest":
        # The notice of a limit that is reached never shows the share of time gone.
        kind = {"elapsed": "relative", "elapsedAndAbsolute": "absolute"}.get(kind, kind)
    left = f"({window}.resets_in + 59) | in_units('d h m', 2)"
    time = _clock(settings, f"{window}.resets_at", is_shown=kind not in ("relative", "elapsed"))
    at = f"'{settings.word('at ')}' ~ {time}"
    before, after = settings.word("{} elapsed").split("{}")
    gone = f"'{before}' ~ {window}.elapsed_percent | pct ~ '{after}'".removeprefix("'' ~ ").removesuffix(" ~ ''")
    if kind == "absolute":
        return f"'{settings.word('resets at')} ' ~ {time}" if worded else at
    if kind.startswith("elapsed"):
        return gone if kind == "elapsed" else f"{gone} ~ ', ' ~ {at}"
    return f"'{settings.word('resets in')} ' ~ " * worded + (left if kind == "relative" else f"{left} ~ ', ' ~ {at}")


def _limit(settings: Settings) -> Segment:
    is_short = settings.display.is_on("usageCompact")
    words = "⚠ Limit" if is_short else f"⚠ {settings.word('Limit reached')}"
    title = "" if is_short or settings.is_compact else settings.label("Usage") + " "
    reset = _reset(settings, "tightest", worded=not is_short and settings.shows("ResetLabel", True))
    return Segment(
        "limit",
        [f"{title}{words} ({shown(reset)})", words],
        when="quota.tightest.percent >= 100",
        style=settings.style("critical"),
        priority=85,
        description="A warning once a quota is used up",
    )

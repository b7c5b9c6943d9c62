"""Makes claude-hud's segments for the five-hour and weekly quotas, and the notice once one is used up."""

from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import LeftOut, Member, RowItem, Segment
from statusline_theme.customize.importers.text import as_template

_TIME_FORMATS = ("relative", "absolute", "both", "elapsed", "elapsedAndAbsolute")
_USAGE_OPTIONS = (
    *("usage*", "externalUsage*", "sevenDayThreshold", "showResetLabel", "showModelScopedUsage"),
    *("timeFormat", "hourCycle", "showClockSeconds"),
)
# Each value of `hourCycle` has the hour's format, what follows the time, and any hour that claude-hud writes
# differently, first as `strftime` has it and then as claude-hud does.
_HOUR_CYCLES = {
    "auto": ("%H", "", None),
    "h11": ("%I", " %p", ("12", "00")),
    "h12": ("%I", " %p", None),
    "h23": ("%H", "", None),
    "h24": ("%H", "", ("00", "24")),
}
# With `usagePace`, a window warns if its pace would take it this far by its reset, once so much of it is used.
_PACE_WARNING_SHARE = 0.9
_PACE_LEAST_PERCENT = 10

_WARNING_PERCENT = 75
_CRITICAL_PERCENT = 90


def usage(settings: Settings) -> list[RowItem]:
    """Return the segments for both quota windows and for a reached limit, or nothing if `showUsage` is off."""
    if not settings.shows("Usage", True, options=_USAGE_OPTIONS):
        return []
    display = settings.display
    if display.string("externalUsagePath") or display.string("externalUsageWritePath"):
        settings.line.notes.append("The quotas are the host's. No external usage file is read or written.")
    # Each of these matters only beside another option.
    display.ignore("externalUsage*", "usageBarEnabled", "showResetLabel")
    least = settings.percent("usageThreshold", 0)
    week_from = settings.percent("sevenDayThreshold", 80)
    enough = [f"quota.tightest.percent >= {least:g}"]
    week_matters = [f"value >= {week_from:g}", "quota.five_hour is not defined"]
    if display.is_on("usagePace"):
        enough += [_fast_pace_condition("five_hour"), _fast_pace_condition("week")]
        week_matters.append(_fast_pace_condition("week"))
    when = "quota.tightest.percent < 100"
    if least:
        when += f" and ({' or '.join(enough)})"
    week_when = f"{when} and ({' or '.join(week_matters)})" if week_from else when
    windows: list[Member] = [_window(settings, "five_hour", when), _window(settings, "week", week_when)]
    if settings.shows("ModelScopedUsage"):
        windows.append(LeftOut("showModelScopedUsage", "no field has Claude Code's windows for single models"))
    return [*windows, _limit(settings)] if settings.is_compact else [[*windows, _limit(settings)]]


def _fast_pace_condition(name: str) -> str:
    """Return an expression for whether a quota window is on course to be nearly used up by its reset."""
    used = f"quota.{name}.percent"
    elapsed = f"quota.{name}.elapsed_percent"
    return f"({used} >= {_PACE_LEAST_PERCENT} and 0 < {_PACE_WARNING_SHARE} * {elapsed} <= {used})"


def _pace(settings: Settings, name: str) -> tuple[str, list[tuple[str, str]]]:
    """Return what `usagePace` adds: a template for the mark after the figure, and the rules that colour the window."""
    if not settings.display.is_on("usagePace"):
        return "", []
    warning = settings.style("usageWarning")
    critical = settings.style("critical")
    is_fast = _fast_pace_condition(name)
    runs_out = f"value > quota.{name}.elapsed_percent"
    mark = as_template(f"' ▲' | style('{critical}' if {runs_out} else '{warning}') if {is_fast}")
    return mark, [(f"{is_fast} and {runs_out}", critical), (f"{is_fast} and value < {_CRITICAL_PERCENT}", warning)]


def _window(settings: Settings, name: str, when: str) -> Segment:
    """Return the segment for one quota window, `five_hour` or `week`."""
    display = settings.display
    short = "5h" if name == "five_hour" else "7d"
    shows_rest = display.choice("usageValue", ("percent", "remaining"), "percent") == "remaining"
    mark, rules = _pace(settings, name)
    figure = as_template(f"quota.{name}.remaining | pct" if shows_rest else "value | pct") + mark
    if display.is_on("usageCompact"):
        starts = [settings.label(f"{short}:")]
        reset = settings.as_label(f"(' (' ~ {_reset(settings, name, worded=False)} ~ ')')")
    else:
        title = settings.label("Usage" if name == "five_hour" else "Weekly")
        has_bar = display.is_on("usageBarEnabled", True)
        if has_bar:
            starts = [f"{title} {settings.bar(cells)}" for cells in (10, 4)]
        elif name == "five_hour":
            starts = [f"{title} {settings.label(short)}"]
        else:
            starts = [title]
        if has_bar and settings.is_compact and _time_format(settings) == "relative":
            window = short if name == "five_hour" else settings.translate("Weekly")
            time = f"{_reset(settings, name, worded=False)} ~ ' / {window}'"
        else:
            time = _reset(settings, name, settings.shows("ResetLabel", True))
        reset = as_template(f"(' (' ~ {time} ~ ')') | style('text')")
    # Neighbouring strings are joined, as a person would write them.
    reset = reset.replace("' ~ '", "")
    forms = [f"{starts[0]} {figure}{reset}", f"{starts[-1]} {figure}", f"{settings.label(short)} {figure}"]
    return Segment(
        name,
        forms,
        value=f"quota.{name}.percent",
        when=when,
        style=settings.style("usage"),
        thresholds=settings.thresholds("usageWarning", _WARNING_PERCENT, _CRITICAL_PERCENT),
        rules=rules,
        joiner=None if settings.is_compact else " | ",
    )


def _time_format(settings: Settings) -> str:
    """Return the config's `timeFormat`, which says how a reset is shown."""
    return settings.display.choice("timeFormat", _TIME_FORMATS, "relative")


def _clock(settings: Settings, moment: str, is_shown: bool) -> str:
    """Return an expression for a moment's time of day, with its date unless that is today.

    `is_shown` says whether the line will show the time, and so needs a note about its format.
    """
    cycle = settings.display.choice("hourCycle", _HOUR_CYCLES, "auto")
    if cycle == "auto" and is_shown:
        settings.line.notes.append("Times of day have 24 hours, whatever your locale.")
    hour, ending, renamed = _HOUR_CYCLES[cycle]
    # An `@` marks an hour that may have to be renamed, to tell it from the minutes.
    marker = "@" if renamed else ""
    seconds = ":%S" if settings.shows("ClockSeconds") else ""
    time = f"{marker}{hour}:%M{seconds}{ending}"
    clock = f"{moment} | clock('{time}' if {moment} | clock('%F') == now | clock('%F') else '%b %-d {time}')"
    return f"{clock} | replace('@{renamed[0]}', '{renamed[1]}') | replace('@', '')" if renamed else clock


def _reset(settings: Settings, name: str, worded: bool) -> str:
    """Return an expression for when a quota window resets. If `worded`, it starts with "resets in" or "resets at"."""
    window = f"quota.{name}"
    kind = _time_format(settings)
    if name == "tightest":
        # The notice of a limit that is reached never shows the share of time gone.
        kind = {"elapsed": "relative", "elapsedAndAbsolute": "absolute"}.get(kind, kind)
    left = f"({window}.resets_in + 59) | in_units('d h m', 2)"
    time = _clock(settings, f"{window}.resets_at", is_shown=kind not in ("relative", "elapsed"))
    at = f"'{settings.translate('at ')}' ~ {time}"
    before, after = settings.translate("{} elapsed").split("{}")
    gone = f"'{before}' ~ {window}.elapsed_percent | pct ~ '{after}'".removeprefix("'' ~ ").removesuffix(" ~ ''")
    if kind == "absolute":
        return f"'{settings.translate('resets at')} ' ~ {time}" if worded else at
    if kind.startswith("elapsed"):
        return gone if kind == "elapsed" else f"{gone} ~ ', ' ~ {at}"
    countdown = left if kind == "relative" else f"{left} ~ ', ' ~ {at}"
    return f"'{settings.translate('resets in')} ' ~ {countdown}" if worded else countdown


def _limit(settings: Settings) -> Segment:
    """Return the segment that replaces the quota windows once one of them is used up."""
    is_short = settings.display.is_on("usageCompact")
    words = "⚠ Limit" if is_short else f"⚠ {settings.translate('Limit reached')}"
    title = "" if is_short or settings.is_compact else settings.label("Usage") + " "
    reset = _reset(settings, "tightest", worded=not is_short and settings.shows("ResetLabel", True))
    return Segment(
        "limit",
        [f"{title}{words} ({as_template(reset)})", words],
        when="quota.tightest.percent >= 100",
        style=settings.style("critical"),
        priority=85,
        description="A warning once a quota is used up",
    )

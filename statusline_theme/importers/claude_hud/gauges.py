"""The context, the quotas and the prompt cache. Each function gives nothing if the config does not ask for it."""

from statusline_theme.importers.claude_hud.settings import Settings
from statusline_theme.importers.line import Entry, Member, Segment
from statusline_theme.importers.text import shown

_TOKENS = "{{ context.tokens | tokens(0) }}{{ '/' ~ context.limit | tokens(0) if context.limit }}"
# By `contextValue`.
_CONTEXT_VALUES = {
    "percent": "{{ value | pct }}",
    "remaining": "{{ context.remaining | pct }}",
    "tokens": _TOKENS,
    "both": f"{{{{ value | pct }}}} ({_TOKENS})",
}
_TIME_FORMATS = ("relative", "absolute", "both", "elapsed", "elapsedAndAbsolute")


def context(settings: Settings) -> Segment:
    kind = settings.display.choice("contextValue", _CONTEXT_VALUES, "percent")
    figure, label = _CONTEXT_VALUES[kind], "" if settings.is_compact else settings.label("Context") + " "
    bars = [settings.bar(cells) + " " for cells in (10, 4)] if settings.shows("ContextBar", True) else [""]
    shortest = _CONTEXT_VALUES["remaining" if kind == "remaining" else "percent"]
    forms = dict.fromkeys([*[label + bar + figure for bar in bars], shortest])
    critical = settings.percent("contextCriticalThreshold", 85)
    steps = settings.steps("warning", settings.percent("contextWarningThreshold", 70), critical)
    if settings.display.number("autoCompactWindow"):
        settings.line.notes.append("The context's percentage is the host's own, not a share of `autoCompactWindow`.")
    return Segment("context", [*forms], value="context.percent", style=settings.style("context"), thresholds=steps)


def breakdown(settings: Settings) -> list[Member]:
    if not settings.shows("TokenBreakdown", True):
        return []
    critical = settings.percent("contextCriticalThreshold", 85)
    fresh = "raw.context_window.current_usage.input_tokens"
    parts = {"in": fresh, "cache": f"(context.tokens - {fresh})"}
    text = ", ".join(f"{settings.word(word)}: {shown(f'{count} | tokens(0)')}" for word, count in parts.items())
    when, about = f"context.percent >= {critical:g}", "Where the tokens of a nearly full context come from"
    return [settings.detail("breakdown", f"({text})", when=when, priority=15, about=about)]


def usage(settings: Settings) -> list[Entry]:
    if not settings.shows("Usage", True):
        return []
    if settings.display.string("externalUsagePath") or settings.display.string("externalUsageWritePath"):
        settings.line.notes.append("The quotas are the host's. No external usage file is read or written.")
    least, week_from = settings.percent("usageThreshold", 0), settings.percent("sevenDayThreshold", 80)
    fullest = f"{f'{least:g} <= ' * bool(least)}quota.tightest.percent < 100"
    week_when = f"{fullest} and (value >= {week_from:g} or quota.five_hour is not defined)" if week_from else fullest
    windows: list[Member] = [_window(settings, "five_hour", fullest), _window(settings, "week", week_when)]
    return [*windows, _limit(settings)] if settings.is_compact else [[*windows, _limit(settings)]]


def _window(settings: Settings, name: str, when: str) -> Segment:
    display, short = settings.display, "5h" if name == "five_hour" else "7d"
    figure = shown(f"quota.{name}.remaining | pct" if display.string("usageValue") == "remaining" else "value | pct")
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
        thresholds=settings.steps("usageWarning", 75, 90),
        joiner=None if settings.is_compact else " | ",
    )


def _time_format(settings: Settings) -> str:
    return settings.display.choice("timeFormat", _TIME_FORMATS, "relative")


def _reset(settings: Settings, name: str, worded: bool) -> str:
    """An expression."""
    window, kind = f"quota.{name}", _time_format(settings)
    left = f"({window}.resets_in + 59) | in_units('d h m', 2)"
    time = f"{window}.resets_at | clock('%H:%M' if {window}.resets_in < 86400 else '%b %-d %H:%M')"
    at, gone = f"'{settings.word('at ')}' ~ {time}", f"{window}.elapsed_percent | pct ~ ' elapsed'"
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


def prompt_cache(settings: Settings) -> list[Entry]:
    if not settings.shows("PromptCache"):
        return []
    settings.line.notes.append("The cache's countdown goes by the expiry that the host sends.")
    time = "⏱ " + shown(
        f"'{settings.word('expired')}' if cache.warm is false else cache.expires_in | in_units('h m s')"
    )
    rules = [("cache.warm is false", settings.style("label")), ("cache.expires_in <= 60", settings.style("warning"))]
    return [Segment("cache", [f"{settings.label('Cache')} {time}", time], style=settings.style("context"), rules=rules)]

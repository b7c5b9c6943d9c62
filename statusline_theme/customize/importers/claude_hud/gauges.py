"""The context and the prompt cache. Each function gives nothing if the config does not ask for it."""

from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import Entry, Member, Segment
from statusline_theme.customize.importers.text import shown


def token_count(expression: str) -> str:
    """Return an expression that prints a count as claude-hud does: whole thousands, and millions to one decimal."""
    return f"{expression} | tokens(1 if {expression} >= 1000000 else 0)"


_TOKENS = shown(token_count("context.tokens")) + shown(f"'/' ~ {token_count('context.limit')} if context.limit")
# By `contextValue`.
_CONTEXT_VALUES = {
    "percent": "{{ value | pct }}",
    "remaining": "{{ context.remaining | pct }}",
    "tokens": _TOKENS,
    "both": f"{{{{ value | pct }}}} ({_TOKENS})",
}


def context(settings: Settings) -> Segment:
    # claude-hud itself uses this only for a host that sends no percentage.
    settings.display.ignore("autocompactBuffer")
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
    text = ", ".join(f"{settings.word(word)}: {shown(token_count(count))}" for word, count in parts.items())
    when, about = f"context.percent >= {critical:g}", "Where the tokens of a nearly full context come from"
    return [settings.detail("breakdown", f"({text})", when=when, priority=15, about=about)]


def prompt_cache(settings: Settings) -> list[Entry]:
    settings.display.ignore("promptCacheTtlSeconds")  # the host sends the expiry
    if not settings.shows("PromptCache"):
        return []
    settings.line.notes.append("The cache's countdown goes by the expiry that the host sends.")
    time = "⏱ " + shown(
        f"'{settings.word('expired')}' if cache.warm is false else cache.expires_in | in_units('h m s')"
    )
    rules = [("cache.warm is false", settings.style("label")), ("cache.expires_in <= 60", settings.style("warning"))]
    return [Segment("cache", [f"{settings.label('Cache')} {time}", time], style=settings.style("context"), rules=rules)]


def cache_hit_rate(settings: Settings) -> list[Entry]:
    if not settings.shows("CacheHitRate"):
        return []
    text = settings.label("Cache hit") + " {{ cache.hit_percent | pct(1) }}"
    return [Segment("cache_hits", [text], priority=25, description="Input read from the prompt cache")]

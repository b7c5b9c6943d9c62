"""Makes claude-hud's segments for the context and the prompt cache.

A function that returns a list returns an empty one if the config does not ask for its segment.
"""

from statusline_theme.customize.importers.claude_hud.settings import Settings
from statusline_theme.customize.importers.line import Member, RowItem, Segment
from statusline_theme.customize.importers.templates import LAST_REQUEST_USAGE
from statusline_theme.customize.importers.text import as_template


def token_count(expression: str) -> str:
    """Return an expression that prints a count as claude-hud does: whole thousands, and millions to one decimal."""
    return f"{expression} | tokens(1 if {expression} >= 1000000 else 0)"


def labelled_token_counts(settings: Settings, counts: dict[str, str]) -> str:
    """Return a template such as `in: 12k, out: 3k`, from English labels and the expressions for their counts."""
    return ", ".join(
        f"{settings.translate(label)}: {as_template(token_count(count))}" for label, count in counts.items()
    )


_TOKENS = as_template(token_count("context.tokens")) + as_template(
    f"'/' ~ {token_count('context.limit')} if context.limit"
)
# Each value of `contextValue` has the template for its figure.
_CONTEXT_VALUES = {
    "percent": "{{ value | pct }}",
    "remaining": "{{ context.remaining | pct }}",
    "tokens": _TOKENS,
    "both": f"{{{{ value | pct }}}} ({_TOKENS})",
}


def context(settings: Settings) -> Segment:
    """Return the segment that shows how full the context is."""
    # claude-hud itself uses this only for a host that sends no percentage.
    settings.display.ignore("autocompactBuffer")
    kind = settings.display.choice("contextValue", _CONTEXT_VALUES, "percent")
    figure = _CONTEXT_VALUES[kind]
    label = "" if settings.is_compact else settings.label("Context") + " "
    bars = [settings.bar(cells) + " " for cells in (10, 4)] if settings.shows("ContextBar", True) else [""]
    shortest = _CONTEXT_VALUES["remaining" if kind == "remaining" else "percent"]
    forms = [label + bar + figure for bar in bars]
    if shortest not in forms:
        forms.append(shortest)
    critical = settings.percent("contextCriticalThreshold", 85)
    thresholds = settings.thresholds("warning", settings.percent("contextWarningThreshold", 70), critical)
    if settings.display.number("autoCompactWindow"):
        settings.line.notes.append("The context's percentage is the host's own, not a share of `autoCompactWindow`.")
    return Segment("context", forms, value="context.percent", style=settings.style("context"), thresholds=thresholds)


def breakdown(settings: Settings) -> list[Member]:
    """Return the segment that splits a nearly full context into fresh and cached tokens."""
    if not settings.shows("TokenBreakdown", True):
        return []
    critical = settings.percent("contextCriticalThreshold", 85)
    fresh = f"{LAST_REQUEST_USAGE}.input_tokens"
    text = labelled_token_counts(settings, {"in": fresh, "cache": f"(context.tokens - {fresh})"})
    when = f"context.percent >= {critical:g}"
    description = "Where the tokens of a nearly full context come from"
    return [settings.detail("breakdown", f"({text})", when=when, priority=15, description=description)]


def prompt_cache(settings: Settings) -> list[RowItem]:
    """Return the segment that counts down to the prompt cache's expiry."""
    # The host sends the expiry, so the cache's lifetime is not needed.
    settings.display.ignore("promptCacheTtlSeconds")
    if not settings.shows("PromptCache"):
        return []
    settings.line.notes.append("The cache's countdown goes by the expiry that the host sends.")
    time = "⏱ " + as_template(
        f"'{settings.translate('expired')}' if cache.warm is false else cache.expires_in | in_units('h m s')"
    )
    rules = [("cache.warm is false", settings.style("label")), ("cache.expires_in <= 60", settings.style("warning"))]
    return [Segment("cache", [f"{settings.label('Cache')} {time}", time], style=settings.style("context"), rules=rules)]


def cache_hit_rate(settings: Settings) -> list[RowItem]:
    """Return the segment that shows the prompt cache's hit rate."""
    if not settings.shows("CacheHitRate"):
        return []
    text = settings.label("Cache hit") + " {{ cache.hit_percent | pct(1) }}"
    return [Segment("cache_hits", [text], priority=25, description="Input read from the prompt cache")]

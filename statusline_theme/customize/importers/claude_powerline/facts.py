"""Single facts as claude-powerline writes them, which its rows and its box put together in different ways."""

import re

from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.text import literal, shown

TOTAL_TOKENS = "(session.input_tokens + session.output_tokens)"
API_TIME = "'%.1fs' % session.api_duration if session.api_duration < 60 else '%.1fm' % (session.api_duration / 60)"
DURATION = (
    "session.duration | in_units('m s', 1) if session.duration < 3600 else '%.1fh' % (session.duration / 3600)"
    " if session.duration < 86400 else '%.1fd' % (session.duration / 86400)"
)
THINKING = "('On' if model.thinking else 'Off') if model.thinking is defined"
LAST_RESPONSE = LeftOut("the last response's time", "no field has it; `api_time` is the total")
CONTEXT_NOTE = (
    "The context's percentage and colours go by the host's own figure, with no `autocompactBuffer` taken off."
)
COST_NOTE = "The cost is the one that the host reports, not one worked out from a table of prices."
TODAY_NOTE = "Today's cost is what the hosts have reported since statusline-theme was installed."
_DEFAULT_BUDGETS = {"today": 50}


def count(expression: str) -> str:
    """Tokens, as in `437.6K`."""
    return f"{expression} | tokens(1) | upper"


def directory(style: str) -> Segment:
    names = ["{{ dir.name | shorten(40) }}", "{{ dir.name | shorten(16) }}"]
    if style == "basename":
        return Segment("dir", names)
    return Segment("path", [*["{{ dir.short }}"] * (style != "fish"), "{{ dir.short | fish }}", *names])


def directory_style(options: Options, default: str) -> str:
    return options.choice(
        "style", ("full", "fish", "basename"), "basename" if options.is_on("showBasename") else default
    )


def branch(icon: str = "") -> Segment:
    return Segment("git", ["{{ git.branch | shorten(40) }}", "{{ git.branch | shorten(16) }}"], icon=icon)


def worktree(settings: Settings, options: Options) -> list[Member]:
    if not options.is_on("showWorktree", options.is_on("showRepoName")):
        return []
    return [Segment("worktree", [shown(settings.glyph("worktree"))], when="git.worktree")]


def git_state(settings: Settings) -> Segment:
    conflict, dirty, clean = map(settings.glyph, ("conflict", "dirty", "clean"))
    text = f"{conflict} if git.conflicts else {dirty} if git.dirty else {clean} if git.dirty is false and not git.stale"
    return Segment("git_state", [shown(text)], priority=70, description="Clean, changed or in conflict")


def distance(settings: Settings, *directions: str) -> Segment:
    text = "".join(shown(f"{settings.glyph(word)} ~ git.{word} if git.{word}") for word in directions)
    return Segment("_".join(directions), [text], priority=45, description="Commits apart from the upstream")


def changes() -> Segment:
    marks = {"+": "staged", "~": "modified", "?": "untracked", "!": "conflicts"}
    counts = ", ".join(f"'{mark}' ~ git.{name} if git.{name}" for mark, name in marks.items())
    return Segment("changes", ["(" + shown(f"[{counts}] | select | join(' ')") + ")"], when="git.dirty")


class Budget:
    """The share of the user's limit that `session` or `today` has used."""

    def __init__(self, settings: Settings, name: str) -> None:
        options = settings.config.part(f"budget.{name}")
        amount = options.number("amount") if options.has("amount") else _DEFAULT_BUDGETS.get(name)
        self.shows_value = not amount or options.is_on("showValue", True)
        self.members: list[Member] = []
        if not amount or not options.is_on("showPercentage", True):
            options.ignore("warningThreshold", "type", "showValue", "showPercentage")
            return
        if (in_tokens := options.string("type") == "tokens") and name == "today":
            self.members = [LeftOut("today's budget in tokens", "only the day's cost is kept")]
            return
        used = TOTAL_TOKENS if in_tokens else "today.usd" if name == "today" else "cost.usd"
        warning = 80 if (given := options.number("warningThreshold")) is None else given
        text = shown(f"'!' if value >= {warning:g} else '+' if value >= 50") + "{{ value | pct }}"
        value = f"100 * {used} / {amount:.12g}"
        self.members = [Segment(f"{name}_budget", [text], value=value, priority=35, description="Share of the budget")]


def cache_timer(settings: Settings, options: Options, icon: str = "") -> Segment:
    clock = "'%d:%02d' % (value // 60, value % 60)"
    if options.string("displayMode") == "remaining":
        critical, warning = map(settings.style_for, ("contextCritical", "contextWarning"))
        rules = [("cache.warm is false or value < 60", critical), ("value < 300", warning)]
        text = shown(f"'cold' if cache.warm is false else {clock}")
        return Segment("cache", [text], value="cache.expires_in", rules=rules, icon=icon)
    began = "raw.prompt_cache.expires_at - (3600 if raw.prompt_cache.ttl == '1h' else 300)"
    text = shown(f"'1h+' if value >= 3600 else value | in_units('m') if value >= 300 else {clock}")
    return Segment("cache", [text], value=f"now - ({began})", thresholds=settings.steps(180, 300), icon=icon)


def variable(options: Options, joint: str, icon: str = "") -> Member:
    """`joint` stands between the prefix and the value; without one, there is no prefix."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name := options.string("variable")):
        return LeftOut("env", "its `variable` is not the name of one")
    prefix, value = options.string("prefix", name) if joint else "", shown(f"env.{name} | shorten(40)")
    forms = [literal(prefix + joint) + value, value] if prefix else [value]
    return Segment("variable", forms, icon=icon, variables=[name], priority=25, description="An environment variable")


def tmux(label: str) -> Segment:
    """Outside tmux, the command would name some other session."""
    return Segment(
        "tmux",
        [label + shown(OUTPUT)],
        when="env.TMUX_PANE",
        variables=["TMUX_PANE"],
        command=Command("tmux display-message -p '#S'"),
        priority=25,
        description="The tmux session",
    )


def thinking(options: Options, icon: str = "") -> Segment:
    wanted = {THINKING: options.is_on("showEnabled", True), "model.effort": options.is_on("showEffort", True)}
    parts = ", ".join(part for part, is_on in wanted.items() if is_on)
    return Segment("effort", [shown(f"[{parts}] | select | join(' · ')")], icon=icon)


def agent(options: Options, icon: str = "") -> Segment:
    forms = [*["agent: {{ session.agent }}"] * options.is_on("showLabel"), "{{ session.agent | shorten(24) }}"]
    return Segment("agent", forms, icon=icon, priority=35, description="The custom agent in use")


def version(icon: str = "") -> Segment:
    return Segment("version", ["v{{ host.version }}"], icon=icon, priority=10, description="The host's version")


def api_time(icon: str = "") -> Segment:
    return Segment("api_time", [shown(API_TIME)], icon=icon, priority=15, description="Time spent on the model")


def duration(icon: str = "") -> Segment:
    return Segment("duration", [shown(DURATION)], icon=icon)


def turns(icon: str = "") -> Segment:
    return Segment("turns", ["{{ session.turns }}"], icon=icon, priority=15, description="Prompts sent")


def lines(word: str, mark: str) -> Segment:
    field = f"session.lines_{word}"
    return Segment(f"lines_{word}", [mark + shown(field)], when=field, priority=25, description=f"Lines {word}")


def block_steps(settings: Settings) -> dict[str, float]:
    critical = settings.config.number("budget.block.warningThreshold")
    return settings.steps(50, 80 if critical is None else critical)

"""Makes the single segments that claude-powerline's rows and its box share, and put together in different ways."""

import re

from statusline_theme.customize.importers.claude_powerline.settings import Settings
from statusline_theme.customize.importers.line import OUTPUT, Command, LeftOut, Member, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import (
    BRANCH,
    FOLDER_NAME,
    SHORT_BRANCH,
    SHORT_FOLDER_NAME,
    TOTAL_TOKENS,
)
from statusline_theme.customize.importers.text import as_template, literal

_API_TIME = "'%.1fs' % session.api_duration if session.api_duration < 60 else '%.1fm' % (session.api_duration / 60)"
_DURATION = (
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


def token_count(expression: str) -> str:
    """Return an expression that prints a count of tokens as claude-powerline does: `437.6K`."""
    return f"{expression} | tokens(1) | upper"


def directory(style: str) -> Segment:
    """Return the segment for the working folder in the style `full`, `fish` or `basename`."""
    names = [FOLDER_NAME, SHORT_FOLDER_NAME]
    if style == "basename":
        return Segment("dir", names)
    forms = ["{{ dir.short | fish }}", *names]
    if style != "fish":
        forms.insert(0, "{{ dir.short }}")
    return Segment("path", forms)


def directory_style(options: Options, default: str) -> str:
    """Return the folder's style from its options, where `style` overrides `showBasename`."""
    if options.is_on("showBasename"):
        default = "basename"
    return options.choice("style", ("full", "fish", "basename"), default)


def branch(icon: str = "") -> Segment:
    """Return the segment that shows the branch's name."""
    return Segment("git", [BRANCH, SHORT_BRANCH], icon=icon)


def worktree(settings: Settings, options: Options) -> list[Member]:
    """Return the segment that marks a linked worktree, as a list that is empty if the options do not ask for it."""
    if not options.is_on("showWorktree", options.is_on("showRepoName")):
        return []
    return [Segment("worktree", [as_template(settings.glyph("worktree"))], when="git.worktree")]


def git_state(settings: Settings) -> Segment:
    """Return the segment that shows whether the work tree is clean, changed or in conflict."""
    conflict = settings.glyph("conflict")
    dirty = settings.glyph("dirty")
    clean = settings.glyph("clean")
    text = f"{conflict} if git.conflicts else {dirty} if git.dirty else {clean} if git.dirty is false and not git.stale"
    return Segment("git_state", [as_template(text)], priority=70, description="Clean, changed or in conflict")


def ahead_behind(settings: Settings, *directions: str) -> Segment:
    """Return the segment that counts the commits `ahead` of the upstream, `behind` it, or both."""
    text = "".join(as_template(f"{settings.glyph(word)} ~ git.{word} if git.{word}") for word in directions)
    return Segment("_".join(directions), [text], priority=45, description="Commits apart from the upstream")


def changes() -> Segment:
    """Return the segment that counts the staged, modified, untracked and conflicting files."""
    marks = {"+": "staged", "~": "modified", "?": "untracked", "!": "conflicts"}
    counts = ", ".join(f"'{mark}' ~ git.{name} if git.{name}" for mark, name in marks.items())
    return Segment("changes", ["(" + as_template(f"[{counts}] | select | join(' ')") + ")"], when="git.dirty")


class Budget:
    """The user's budget for `session` or `today`.

    `members` shows the share of it that is used, and `shows_value` says whether the cost or the tokens show as well.
    """

    def __init__(self, settings: Settings, name: str) -> None:
        options = settings.config.part(f"budget.{name}")
        amount = options.number("amount") if options.has("amount") else _DEFAULT_BUDGETS.get(name)
        self.shows_value = not amount or options.is_on("showValue", True)
        self.members: list[Member] = []
        if not amount or not options.is_on("showPercentage", True):
            options.ignore("warningThreshold", "type", "showValue", "showPercentage")
            return
        in_tokens = options.string("type") == "tokens"
        if in_tokens and name == "today":
            self.members = [LeftOut("today's budget in tokens", "only the day's cost is kept")]
            return
        dollars = "today.usd" if name == "today" else "cost.usd"
        used = f"({TOTAL_TOKENS})" if in_tokens else dollars
        warning = options.number("warningThreshold")
        if warning is None:
            warning = 80
        text = as_template(f"'!' if value >= {warning:g} else '+' if value >= 50") + "{{ value | pct }}"
        value = f"100 * {used} / {amount:.12g}"
        self.members = [Segment(f"{name}_budget", [text], value=value, priority=35, description="Share of the budget")]


def cache_timer(settings: Settings, options: Options, icon: str = "") -> Segment:
    """Return the segment that shows the prompt cache's age, or the time that it has left."""
    clock = "'%d:%02d' % (value // 60, value % 60)"
    if options.string("displayMode") == "remaining":
        critical = settings.style_for("contextCritical")
        warning = settings.style_for("contextWarning")
        rules = [("cache.warm is false or value < 60", critical), ("value < 300", warning)]
        text = as_template(f"'cold' if cache.warm is false else {clock}")
        return Segment("cache", [text], value="cache.expires_in", rules=rules, icon=icon)
    began = "raw.prompt_cache.expires_at - (3600 if raw.prompt_cache.ttl == '1h' else 300)"
    text = as_template(f"'1h+' if value >= 3600 else value | in_units('m') if value >= 300 else {clock}")
    return Segment("cache", [text], value=f"now - ({began})", thresholds=settings.thresholds(180, 300), icon=icon)


def variable(options: Options, joint: str, icon: str = "") -> Member:
    """Return the segment that shows an environment variable.

    `joint` stands between the prefix and the value. Without one, there is no prefix.
    """
    name = options.string("variable")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        return LeftOut("env", "its `variable` is not the name of one")
    prefix = options.string("prefix", name) if joint else ""
    value = as_template(f"env.{name} | shorten(40)")
    forms = [literal(prefix + joint) + value, value] if prefix else [value]
    return Segment("variable", forms, icon=icon, variables=[name], priority=25, description="An environment variable")


def tmux(label: str) -> Segment:
    """Return the segment that names the tmux session. It hides outside tmux, where it would name some other session."""
    return Segment(
        "tmux",
        [label + as_template(OUTPUT)],
        when="env.TMUX_PANE",
        variables=["TMUX_PANE"],
        command=Command("tmux display-message -p '#S'"),
        priority=25,
        description="The tmux session",
    )


def thinking(options: Options, icon: str = "") -> Segment:
    """Return the segment that shows whether extended thinking is on, and the effort."""
    wanted = {THINKING: options.is_on("showEnabled", True), "model.effort": options.is_on("showEffort", True)}
    parts = ", ".join(part for part, is_on in wanted.items() if is_on)
    return Segment("effort", [as_template(f"[{parts}] | select | join(' · ')")], icon=icon)


def agent(options: Options, icon: str = "") -> Segment:
    """Return the segment that names the custom agent in use."""
    forms = ["{{ session.agent | shorten(24) }}"]
    if options.is_on("showLabel"):
        forms.insert(0, "agent: {{ session.agent }}")
    return Segment("agent", forms, icon=icon, priority=35, description="The custom agent in use")


def version(icon: str = "") -> Segment:
    """Return the segment that shows the host's version."""
    return Segment("version", ["v{{ host.version }}"], icon=icon, priority=10, description="The host's version")


def api_time(icon: str = "") -> Segment:
    """Return the segment that shows the time spent waiting for the model."""
    return Segment("api_time", [as_template(_API_TIME)], icon=icon, priority=15, description="Time spent on the model")


def duration(icon: str = "") -> Segment:
    """Return the segment that shows the time since the session began."""
    return Segment("duration", [as_template(_DURATION)], icon=icon)


def turns(icon: str = "") -> Segment:
    """Return the segment that counts the prompts sent."""
    return Segment("turns", ["{{ session.turns }}"], icon=icon, priority=15, description="Prompts sent")


def changed_lines(word: str, mark: str) -> Segment:
    """Return the segment that counts the session's `added` or `removed` lines, after a mark."""
    field = f"session.lines_{word}"
    return Segment(f"lines_{word}", [mark + as_template(field)], when=field, priority=25, description=f"Lines {word}")


def block_thresholds(settings: Settings) -> dict[str, float]:
    """Return the `thresholds` of the five-hour quota, whose critical level the user's budget can set."""
    critical = settings.config.number("budget.block.warningThreshold")
    return settings.thresholds(50, 80 if critical is None else critical)

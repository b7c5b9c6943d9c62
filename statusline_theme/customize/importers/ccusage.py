"""Imports `ccusage statusline`, whose line is fixed but for a few flags and keys of `ccusage.json`."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from statusline_theme.customize.importers.base import Importer, ToolCommand
from statusline_theme.customize.importers.line import LeftOut, Line, Row, Segment
from statusline_theme.customize.importers.options import Options
from statusline_theme.customize.importers.templates import SESSION_COST, TODAY_COST
from statusline_theme.customize.importers.text import as_template, filtered, quoted

T = TypeVar("T")

_BLOCK_COST = LeftOut("the block's cost", "No host sends it. The share of the five-hour limit stands in its place.")
# These decide how ccusage fetches prices, caches its line and prints its reports.
_NO_EFFECT_ON_THE_LINE = (
    *("offline", "noOffline", "cache", "noCache", "refreshInterval", "debug", "debugSamples", "singleThread"),
    *("all", "breakdown", "color", "noColor", "compact", "jq", "json", "mode", "noCost", "order", "since", "until"),
)


class Ccusage(Importer):
    """The importer for the flags of `ccusage statusline`, and for `ccusage.json`."""

    title = "ccusage"
    command_pattern = r"ccusage\S*\s(.*\s)?(claude:)?statusline\b"
    has_defaults = True

    def config_files(self, call: ToolCommand) -> list[Path]:
        """Return the file that `--config` names, or else `ccusage.json` in the project's and Claude's folders."""
        if named := call.flag("--config"):
            return [call.path(named)]
        listed = call.variable("CLAUDE_CONFIG_DIR") or "~/.config/claude,~/.claude"
        folders = [call.path(folder.strip()) for folder in listed.split(",") if folder.strip()]
        return [folder / "ccusage.json" for folder in (Path.cwd() / ".ccusage", *folders)]

    def is_for_a_line(self, config: Options) -> bool:
        """Whether the config has a section for the `statusline` command."""
        # Most people who have this file use ccusage only for its reports.
        return config.has("commands.statusline") or config.has("claude.commands.statusline")

    def recognizes(self, config: Options) -> bool:
        """Whether the config has ccusage's sections, or names its schema."""
        has_sections = any(isinstance(config.peek(key), dict) for key in ("defaults", "commands"))
        return has_sections or self.is_for_a_line(config) or "ccusage" in config.string("$schema")

    def read(self, config: Options, call: ToolCommand) -> Line:
        """Return a line like ccusage's, with the user's thresholds and names for models."""
        sections = _sections(config, call)
        low = _threshold(sections, call, "low", 50)
        medium = _threshold(sections, call, "medium", 80)
        # Where two levels start at the same percentage, the later one wins.
        levels = {start: style for style, start in (("green", 0), ("yellow", low), ("red", medium))}
        aliases = _model_aliases(sections)
        model = Segment("model", ["🤖 " + as_template(f"{aliases}model.name"), as_template(f"{aliases}model.short")])
        cost = Segment("cost", [f"💰 {SESSION_COST} session", SESSION_COST])
        today = Segment("today", [f"{TODAY_COST} today"])
        block = Segment(
            "five_hour",
            [
                "{{ value | pct }} block ({{ quota.five_hour.resets_in | in_units('h m') }} left)",
                "5h {{ value | pct }}",
            ],
            value="quota.five_hour.percent",
        )
        burn_rate = Segment(
            "burn_rate", ["🔥 {{ cost.per_hour | money }}/hr"], priority=30, description="Dollars an hour"
        )
        context = Segment(
            "context",
            [
                filtered("🧠 {{ context.tokens | thousands }} ({{ value | pct | style(level) }})", "style('text')"),
                "🧠 {{ value | pct }}",
            ],
            value="context.percent",
            thresholds={style: start for start, style in levels.items()},
        )
        return Line(
            [Row([model, [cost, today, _BLOCK_COST, block], burn_rate, context, *_left_out(sections, call)])],
            separator=" | ",
            joiner=" / ",
            separator_style="text",
            notes=[
                "Today's cost adds up what your hosts report from now on, not the prices of past transcripts. "
                "`statusline-theme spending` shows it by day.",
                "The burn rate is this session's, not the block's, and has no colour or level.",
                "To keep ccusage's own figures too, run it as a command; `statusline-theme docs importing` shows how.",
            ],
        )

    def widgets(self) -> list[tuple[str, str]]:
        """Return the docs' table of what each part of ccusage's line becomes."""
        return [
            ("Model, `modelLabelAliases`", "`model`: `model.name`, or your name for it"),
            ("Session cost", "`cost`: `cost.usd`"),
            ("Today's cost", "`today`: `today.usd`"),
            ("Block cost and time left", "`five_hour`: `quota.five_hour.percent` in place of dollars, and the time"),
            ("Burn rate", "`burn_rate`: `cost.per_hour`, over the session"),
            ("Context, `contextLowThreshold`, `contextMediumThreshold`", "`context` and its `thresholds`"),
            ("`visualBurnRate`, `costSource`, `timezone`", "Left out"),
            ("`--config`, and the flags for those keys", "Followed. A flag beats the file"),
        ]


def _sections(config: Options, call: ToolCommand) -> list[Options]:
    """Return the tables of the config that apply to the status line. A later one overrides an earlier one."""
    paths = ["defaults", "commands.statusline"]
    if "claude:statusline" in call.words or ("claude", "statusline") in pairwise(call.words):
        paths = ["defaults", "commands.claude statusline", "commands.statusline", "commands.claude:statusline"]
        paths += ["claude.defaults", "claude.commands.statusline"]
    else:
        config.part("claude").ignore("defaults")
    # The other tables are for other reports and other agents.
    for table in (config, config.part("claude")):
        commands = table.part("commands")
        commands.ignore(*(name for name in commands.names() if not name.endswith("statusline")))
    for name in config.names():
        agent = config.child(name)
        is_agent = agent.has("defaults") or agent.has("commands")
        if is_agent and not (name == "claude" and agent.has("commands.statusline")):
            config.ignore(name)
    sections = [config.part(path) for path in paths]
    for section in sections:
        section.ignore(*_NO_EFFECT_ON_THE_LINE)
    return sections


def _setting(sections: list[Options], key: str, flag: str | None, read: Callable[[Options, str], T | None]) -> T | None:
    """Return a setting's value from its flag, or else from the last section that has the key."""
    values = [read(options, key) for options in (*sections, Options({key: flag}))]
    return next((value for value in reversed(values) if value is not None), None)


def _threshold(sections: list[Options], call: ToolCommand, level: str, default: int) -> int:
    """Return the context's `low` or `medium` threshold, as a percentage."""
    flag = call.flag(f"--context-{level}-threshold")
    given = _setting(sections, f"context{level.title()}Threshold", flag, Options.count)
    return default if given is None else given


def _model_aliases(sections: list[Options]) -> str:
    """Return the start of an expression that gives the user's name for a model.

    It ends in `else`, for the caller to add the usual name, and it is empty if the user has no aliases.
    """
    aliases: dict[str, str] = {}
    for section in sections:
        if section.has("modelLabelAliases"):
            table = section.part("modelLabelAliases")
            aliases = {label: table.child(label).string("") for label in table.names()}
    return "".join(
        f"{quoted(alias)} if model.label == {quoted(label)} else " for label, alias in aliases.items() if alias
    )


def _left_out(sections: list[Options], call: ToolCommand) -> list[LeftOut]:
    """Return the options that the user has set and that we cannot follow."""
    left_out = []
    flag = call.flag("--visual-burn-rate") or call.flag("-B")
    if _setting(sections, "visualBurnRate", flag, Options.text) not in (None, "off"):
        left_out.append(LeftOut("visualBurnRate", "It grades the block's tokens a minute, which no host sends."))
    if _setting(sections, "costSource", call.flag("--cost-source"), Options.text) in ("ccusage", "both"):
        left_out.append(LeftOut("costSource", "The session's cost is the host's own; no transcript is priced."))
    if _setting(sections, "timezone", call.flag("--timezone") or call.flag("-z"), Options.text):
        left_out.append(LeftOut("timezone", "Today's cost starts at this machine's midnight."))
    return left_out


IMPORTER = Ccusage()

"""`ccusage statusline`, whose line is fixed but for a few flags."""

from pathlib import Path

from statusline_theme.importers.base import Call, Importer, Options
from statusline_theme.importers.line import LeftOut, Line, Row, Segment
from statusline_theme.importers.text import filtered

_BLOCK_COST = LeftOut("the block's cost", "No host sends it. The share of the five-hour limit stands in its place.")


class Ccusage(Importer):
    title = "ccusage"
    command_pattern = r"ccusage\S*\s(.*\s)?statusline\b"
    has_defaults = True

    def config_files(self, call: Call) -> list[Path]:
        return []

    def recognizes(self, config: Options) -> bool:
        return False

    def read(self, config: Options, call: Call) -> Line:
        low, medium = _threshold(call, "low", 50), _threshold(call, "medium", 80)
        levels = {start: style for style, start in (("green", 0), ("yellow", low), ("red", medium))}
        model = Segment("model", ["🤖 {{ model.name }}", "{{ model.short }}"])
        cost = Segment("cost", ["💰 {{ cost.usd | money }} session", "{{ cost.usd | money }}"])
        today = Segment("today", ["{{ today.usd | money }} today"])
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
            [Row([model, [cost, today, _BLOCK_COST, block], burn_rate, context])],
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
        return [
            ("Model", "`model`: `model.name`"),
            ("Session cost", "`cost`: `cost.usd`"),
            ("Today's cost", "`today`: `today.usd`"),
            ("Block cost and time left", "`five_hour`: `quota.five_hour.percent` in place of dollars, and the time"),
            ("Burn rate", "`burn_rate`: `cost.per_hour`, over the session"),
            ("Context, `--context-low-threshold`, `--context-medium-threshold`", "`context` and its `thresholds`"),
        ]


def _threshold(call: Call, level: str, default: int) -> int:
    given = Options({level: call.flag(f"--context-{level}-threshold")}).count(level)
    return default if given is None else given


IMPORTER = Ccusage()

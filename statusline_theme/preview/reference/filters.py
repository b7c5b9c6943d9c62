"""The reference's filters."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.preview.reference.entry import Entry
from statusline_theme.preview.reference.segments import Segments
from statusline_theme.preview.terminal import sound_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.template import filters
from statusline_theme.theme.compile import compile_theme
from statusline_theme.userfiles.toml_values import value_text
from statusline_theme.userfiles.tree import TomlFile
from statusline_theme.values import Value

# An expression that uses each. What it gives is drawn from the samples.
EXAMPLES = {
    "pct": "context.percent | pct",
    "tokens": "context.tokens | tokens",
    "money": "cost.usd | money",
    "thousands": "context.tokens | thousands",
    "in_units": "quota.five_hour.resets_in | in_units('h m')",
    "fish": "dir.short | fish",
    "duration": "session.duration | duration",
    "clock": "now | clock('%a %H:%M')",
    "abs": "-3 | abs",
    "round": "cost.usd | round(1)",
    "int": "cost.usd | int",
    "float": "'2.5' | float",
    "default": "session.agent | default('none')",
    "bar": "context.percent | bar(8, 'dots')",
    "shorten": "git.branch | shorten(7)",
    "style": "git.branch | style('bold warn')",
    "pad": "'[' ~ dir.name | pad(8, 'right') ~ ']'",
    "path": "dir.path | path(2)",
    "link": "pr.label | link(pr.url)",
    "gradient": "context.percent | bar(8) | gradient('ok', 'danger')",
    "spark": "[1, 4, 2, 8] | spark",
    "string": "pr.number | string",
    "upper": "model.effort | upper",
    "lower": "model.name | lower",
    "capitalize": "dir.name | capitalize",
    "title": "session.name | title",
    "trim": "pr.label | trim('#')",
    "center": "'[' ~ dir.name | center(9) ~ ']'",
    "replace": "git.branch | replace('-', ' ')",
    "truncate": "todos.current | truncate(16)",
    "format": "'%.1f' | format(cost.usd)",
    "urlencode": "session.name | urlencode",
    "length": "todos.all | length",
    "list": "'abc' | list | join('-')",
    "first": "(tools.counts | first).name",
    "last": "(todos.all | last).text",
    "reverse": "[1, 2, 3] | reverse | join",
    "join": "[dir.name, git.branch] | join(' on ')",
    "sum": "tools.counts | sum(attribute='count')",
    "min": "[context.percent, 30] | min",
    "max": "(quota.all | max(attribute='percent')).label",
    "sort": "tools.counts | sort(attribute='name') | join(' ', 'name')",
    "unique": "todos.all | map(attribute='status') | unique | join(' ')",
    "items": "{'a': 1} | items | first | join('=')",
    "map": "quota.all | map(attribute='label') | join(' ')",
    "select": "[dir.name, session.agent] | select | join(' ')",
    "reject": "[1, 2, 3] | reject('even') | join(' ')",
    "selectattr": "agents.all | selectattr('status', 'eq', 'running') | length",
    "rejectattr": "todos.all | rejectattr('status', 'eq', 'completed') | length",
}


@dataclass
class FilterEntry(Entry):
    """Its `example` is a template, and `result` what that prints."""

    result: str
    # With its parameters and their defaults: `money(places=2)`.
    usage: str
    aliases: list[str]
    # The heading that it stands under.
    group: str


def filter_entries(environment: Environment) -> list[FilterEntry]:
    templates = {name: f"{{{{ {expression} }}}}" for name, expression in EXAMPLES.items()}
    source = "".join(f"segment.filter_{name}.text = {value_text(text)}\n" for name, text in templates.items())
    segments = Segments(environment, sound_or_error(compile_theme(environment, TomlFile("examples", source.encode()))))
    found = []
    for table in filters.FILTER_TABLES:
        names: dict[Callable[..., Value], list[str]] = {}
        for alias, function in filters.table(table).items():
            names.setdefault(function, []).append(alias)
        group = sys.modules[f"{filters.__name__}.{table}"].__doc__ or ""
        for function, (name, *aliases) in names.items():
            usage, meaning = _usage(name, function), function.__doc__ or ""
            example = templates.get(name, f"{{{{ value | {usage} }}}}")
            result = segments.example(f"filter_{name}") if name in templates else ""
            found.append(FilterEntry(name, meaning, example, hosts.names(), result, usage, aliases, group))
    return found


def _usage(name: str, function: Callable[..., Value]) -> str:
    parameters = [part for part in inspect.signature(function).parameters.values() if part.name[0] != "_"][2:]
    written = ", ".join(str(part.replace(annotation=part.empty)) for part in parameters)
    return f"{name}({written})" if written else name

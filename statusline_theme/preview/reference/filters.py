"""Describes each filter for the reference, with its usage and an example that is really drawn."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.preview.reference.entry import ReferenceEntry
from statusline_theme.preview.reference.segments import SegmentReference
from statusline_theme.preview.terminal import valid_theme_or_error
from statusline_theme.system.environment import Environment
from statusline_theme.template import filters
from statusline_theme.theme.compile import compile_theme
from statusline_theme.userfiles.toml_values import value_text
from statusline_theme.userfiles.tree import TomlFile
from statusline_theme.values import Value

# Each filter has an expression that uses it. What that gives is drawn from the samples.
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
    "ramp": "context.percent | ramp('○◔◑◕●')",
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
class FilterEntry(ReferenceEntry):
    """One filter of the reference. Its `example` is a template, and `result` is what that prints."""

    result: str
    # This is its name with its parameters and their defaults: `money(places=2)`.
    usage: str
    aliases: list[str]
    # The filter stands under this heading.
    group: str


def filter_entries(environment: Environment) -> list[FilterEntry]:
    """Return an entry of the reference for every filter, group by group."""
    templates = {name: "{{ " + expression + " }}" for name, expression in EXAMPLES.items()}
    segments = _as_segments(templates, environment)
    entries = []
    for table in filters.FILTER_TABLES:
        heading = sys.modules[f"{filters.__name__}.{table}"].__doc__ or ""
        for function, (name, *aliases) in _names_by_function(table).items():
            usage = _usage(name, function)
            entry = FilterEntry(
                name=name,
                meaning=function.__doc__ or "",
                example=templates.get(name, "{{ value | " + usage + " }}"),
                hosts=hosts.names(),
                result=segments.example(f"filter_{name}") if name in templates else "",
                usage=usage,
                aliases=aliases,
                group=heading,
            )
            entries.append(entry)
    return entries


def _as_segments(templates: dict[str, str], environment: Environment) -> SegmentReference:
    """Compile a theme that has each template as the segment `filter_NAME`, so that the examples can be drawn."""
    source = "".join(f"segment.filter_{name}.text = {value_text(text)}\n" for name, text in templates.items())
    compilation = compile_theme(environment, TomlFile("examples", source.encode()))
    return SegmentReference(environment, valid_theme_or_error(compilation))


def _names_by_function(table: str) -> dict[Callable[..., Value], list[str]]:
    """Return each function in a table of filters with its names, the main one first."""
    names: dict[Callable[..., Value], list[str]] = {}
    for name, function in filters.table(table).items():
        names.setdefault(function, []).append(name)
    return names


def _usage(name: str, function: Callable[..., Value]) -> str:
    """Return how a template calls a filter, with its parameters and their defaults: `money(places=2)`."""
    parameters = inspect.signature(function).parameters.values()
    public = [parameter for parameter in parameters if not parameter.name.startswith("_")]
    # The first two are the runtime and the filter's subject, which a template does not write in the brackets.
    written = ", ".join(str(parameter.replace(annotation=parameter.empty)) for parameter in public[2:])
    return f"{name}({written})" if written else name

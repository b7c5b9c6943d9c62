"""Writes what follows from the code: the schemas, the pictures, and the tables in the docs.

    python scripts/generate.py [--check]

A table goes between `<!-- generated: NAME -->` and `<!-- end -->`. The name `example SCENARIO WIDTH...` draws the
TOML block above it.
"""

import argparse
import ctypes
import json
import os
import re
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pictures import pictures

from statusline_theme import hosts, sources
from statusline_theme.customize import importers
from statusline_theme.drawing import GLYPH_SETS
from statusline_theme.hosts.fields.table import HOST_FIELDS
from statusline_theme.preview.reference.filters import filter_entries
from statusline_theme.preview.reference.segments import SegmentReference
from statusline_theme.preview.scenarios import hosts_by_field, scenario_named, scenarios
from statusline_theme.preview.terminal import render_and_draw, valid_theme_or_error
from statusline_theme.sources.catalog import FIELDS, ROOTS, members_of
from statusline_theme.system.environment import Environment
from statusline_theme.template import filters
from statusline_theme.theme import keys
from statusline_theme.theme.compile import compile_theme, load_glyphs
from statusline_theme.theme.config import keys as config_keys
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.library import PALETTES, THEMES, Loader
from statusline_theme.userfiles.shapes import Schema, Table
from statusline_theme.userfiles.tree import TomlFile

ROOT = Path(__file__).resolve().parent.parent

_REGION = re.compile(r"(<!-- generated: ([\w -]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_JSON_TYPES = {"text": "string", "count": "integer", "flag": "boolean", "list": "array", "table": "object"}
_NO_COLOR: Choices = {"color": "none"}


def field_schema(name: str) -> Schema:
    """Return the JSON Schema of a field, or of a group of fields such as `model`."""
    field = FIELDS.get(name)
    schema: Schema = {"type": "object"}
    if field:
        schema = {"type": _JSON_TYPES.get(field.kind, "number"), "description": field.meaning}
    if field and field.kind == "list" and field.members:
        schema["items"] = field_schema(field.members)
    elif members := members_of(name):
        schema["properties"] = {key: field_schema(member) for key, member in members.items()}
        schema["additionalProperties"] = False
    return schema


def schemas() -> dict[str, str]:
    """Return the text of each file in schema/, by its path in the repository."""
    fields: Schema = {"type": "object", "properties": {root: field_schema(root) for root in ROOTS}}
    found = {
        "theme": keys.THEME.schema(),
        "palette": keys.PALETTE.schema(),
        "config": config_keys.CONFIG.schema(),
        "fields": fields | {"additionalProperties": False},
    }
    dialect: Schema = {"$schema": "http://json-schema.org/draft-07/schema#"}
    texts = {}
    for name, schema in found.items():
        document = dialect | {"title": f"statusline-theme {name}"} | schema
        texts[f"schema/{name}.json"] = json.dumps(document, indent=2) + "\n"
    return texts


def table(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    """Return a Markdown table."""
    lines = []
    for row in [header, ["---"] * len(header), *rows]:
        cells = [cell.replace("|", "\\|") for cell in row]
        lines.append(f"| {' | '.join(cells)} |\n")
    return "".join(lines)


def code(text: object) -> str:
    """Return a text as Markdown code, or nothing if it is empty."""
    return f"`{text}`" if text else ""


def keys_table(shape: Table) -> str:
    """Return a table of the keys that a TOML table can have, with their meanings."""
    return table(["Key", "Meaning"], [(code(name), key.meaning) for name, key in shape.keys.items()])


def fields_tables() -> str:
    """Return a section for each group of fields, with a table of their types and meanings."""
    rows_by_group: dict[str, list[tuple[str, str, str]]] = {}
    for name, field in FIELDS.items():
        group, _, key = name.partition(".")
        # No template writes the group of a member such as `window.percent`, so only its key is shown.
        shown = name if group in ROOTS else key
        rows_by_group.setdefault(group if key else "Without a group", []).append(
            (code(shown), field.kind, field.meaning)
        )
    header = ["Field", "Type", "Meaning"]
    return "\n".join(f"## {group}\n\n{table(header, rows)}" for group, rows in rows_by_group.items())


def fields_by_host() -> str:
    """Return a table of which host sends which fields. Fields of one group that have the same hosts share a row."""
    alike: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for name in FIELDS:
        if name in HOST_FIELDS:
            group = name.partition(".")[0]
            alike.setdefault((group, tuple(hosts_by_field()[name])), []).append(code(name))
    rows = []
    for (_, sent_by), names in alike.items():
        ticks = ["✓" if host in sent_by else "" for host in hosts.names()]
        rows.append([", ".join(names), *ticks])
    return table(["Fields", *hosts.names()], rows)


def sources_table() -> str:
    """Return a table of what each source reads, the fields that it gives, and the hosts that it serves."""
    rows = [
        (source.summary, field_names([*source.fields, *source.stands_in_for]), ", ".join(source.hosts or ["all"]))
        for source in map(sources.named, sources.NAMES)
    ]
    return table(["What is read", "Fields", "Hosts"], rows)


def field_names(names: list[str]) -> str:
    """Return field names as a Markdown list in one line, with `group.*` for a group that is wholly among them."""
    shown = []
    for name in names:
        group = name.partition(".")[0]
        members = members_of(group).values()
        is_whole_group = len(members) > 1 and set(members) <= set(names)
        shown.append(f"{group}.*" if is_whole_group else name)
    return ", ".join(map(code, dict.fromkeys(shown)))


def filters_tables(environment: Environment) -> str:
    """Return a section for each group of filters, with a table of their usage and results."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for entry in filter_entries(environment):
        names = ", ".join(map(code, [entry.usage, *entry.aliases]))
        groups.setdefault(entry.group, []).append((names, entry.meaning))
    return "\n".join(f"## {group}\n\n{table(['Filter', 'Result'], rows)}" for group, rows in groups.items())


def stock_segments(environment: Environment) -> str:
    """Return a table of the segments that every theme inherits."""
    base = valid_theme_or_error(compile_theme(environment, THEMES.root))
    rows = []
    for entry in SegmentReference(environment, base).entries():
        thresholds = ", ".join(f"{level} {start}" for level, start in entry.thresholds.items())
        rows.append((code(entry.name), entry.meaning, code(entry.example), thresholds, str(entry.priority)))
    return table(["Segment", "Shows", "Example", "Thresholds", "Priority"], rows)


def glyphs_table(environment: Environment) -> str:
    """Return a table of every icon in each glyph set that needs no patched font."""
    sets = {name: load_glyphs(Loader(environment), name)["icons"] for name in GLYPH_SETS if name != "nerd"}
    rows = [[code(name), *[code(icons[name]) for icons in sets.values()]] for name in sets["unicode"]]
    return table(["Glyph", *sets], rows)


def bar_styles(environment: Environment) -> str:
    """Return a table of the styles of a bar, with their characters."""
    bars = load_glyphs(Loader(environment), "unicode")["bars"]
    return table(["Style", "From full to empty"], [(code(name), code(steps)) for name, steps in bars.items()])


def palettes_table(environment: Environment) -> str:
    """Return a table of the bundled palettes, with their authors and licences."""
    rows = []
    for name in PALETTES.names(environment):
        about = tomllib.loads(Path(PALETTES.bundled_path(name)).read_text(encoding="utf-8"))
        credit = f"[{about['author']}]({about['source']})" if "source" in about else ""
        rows.append((code(name), about.get("mode", "either"), about["description"], credit, about.get("license", "")))
    return table(["Palette", "For", "Description", "Colours by", "Licence"], rows)


def theme_pictures(environment: Environment) -> str:
    """Return a section for each bundled theme, with its description and its picture."""
    sections = []
    for name in THEMES.names(environment):
        about = tomllib.loads(Path(THEMES.bundled_path(name)).read_text(encoding="utf-8"))["description"]
        sections.append(f"## {name}\n\n{about}. [Source](../themes/{name}.toml)\n\n![{name}](themes/{name}.svg)\n")
    return "\n".join(sections)


def scenarios_table() -> str:
    """Return a table of the preview scenarios."""
    rows = [(code(scenario.name), scenario.description) for scenario in scenarios().values()]
    return table(["Scenario", "Shows"], rows)


def widgets_tables() -> str:
    """Return a section for each importer, with a table of what each of the other tool's widgets becomes."""
    header = ["Widget or option", "Becomes"]
    return "\n".join(f"### {importer.title}\n\n{table(header, importer.widgets())}" for importer in importers.every())


# Each generated region of the docs is filled by the function under its name.
TABLES: dict[str, Callable[[Environment], str]] = {
    "theme keys": lambda _: keys_table(keys.THEME),
    "line keys": lambda _: keys_table(keys.LINE),
    "segment keys": lambda _: keys_table(keys.SEGMENT),
    "palette keys": lambda _: keys_table(keys.PALETTE),
    "config keys": lambda _: keys_table(config_keys.CONFIG),
    "allow keys": lambda _: keys_table(config_keys.ALLOW),
    "command keys": lambda _: keys_table(config_keys.COMMAND),
    "alert keys": lambda _: keys_table(config_keys.ALERT),
    "fields": lambda _: fields_tables(),
    "fields by host": lambda _: fields_by_host(),
    "sources": lambda _: sources_table(),
    "filters": filters_tables,
    "tests": lambda _: ", ".join(map(code, filters.table("predicates"))) + "\n",
    "methods": lambda _: ", ".join(code(name) for name in filters.table("methods") if name != "range") + "\n",
    "stock segments": stock_segments,
    "glyphs": glyphs_table,
    "bar styles": bar_styles,
    "palettes": palettes_table,
    "scenarios": lambda _: scenarios_table(),
    "widgets": lambda _: widgets_tables(),
    "theme pictures": theme_pictures,
}


def draw_example(environment: Environment, source: str, scenario: str, *widths: str) -> str:
    """Return a Markdown block that shows a theme, given as TOML, in a scenario at each width."""
    compilation = compile_theme(environment, TomlFile("example.toml", source.encode()))
    if not compilation.valid_theme:
        sys.exit(f"{compilation.problems.errors()[0].summary()} in:\n{source}")
    requests = [
        scenario_named(scenario).request(compilation.valid_theme.theme, int(width), _NO_COLOR) for width in widths
    ]
    views = ["\n".join(render_and_draw(request, environment).rows()) for request in requests]
    separator = "\n\n" if "\n" in views[0] else "\n"
    return f"```text\n{separator.join(views)}\n```\n"


def fill_region(environment: Environment, region: re.Match[str]) -> str:
    """Return a generated region of a page, with its markers around fresh content."""
    start_marker, name, end_marker = region.groups()
    kind, *arguments = name.split()
    if kind == "example":
        text_above = region.string[: region.start()]
        source = text_above.rpartition("```toml\n")[2].partition("```")[0]
        content = draw_example(environment, source, *arguments)
    else:
        content = TABLES[name](environment)
    return f"{start_marker}{content}{end_marker}"


def filled_pages(environment: Environment) -> dict[str, str]:
    """Return the text of each page of the docs with its generated regions filled, by its path in the repository."""
    found = [*ROOT.glob("docs/*.md"), ROOT / "README.md", ROOT / "gallery/README.md"]
    fill = partial(fill_region, environment)
    return {str(page.relative_to(ROOT)): _REGION.sub(fill, page.read_text(encoding="utf-8")) for page in found}


def main() -> None:
    """Write every generated file that is out of date or, with `--check`, only name them."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only name the files that are out of date")
    only_check = parser.parse_args().check
    # Neither the user's own themes nor their time zone may show in the results.
    with tempfile.TemporaryDirectory() as scratch:
        environment = Environment({"HOME": scratch, "USERPROFILE": scratch})
        os.environ["TZ"] = "UTC0"
        if sys.platform == "win32":
            ctypes.cdll.ucrtbase._tzset()
        else:
            time.tzset()
        texts = schemas() | pictures(environment) | filled_pages(environment)
    wanted = {ROOT / name: text.encode() for name, text in texts.items()}
    outdated = [path for path, data in wanted.items() if not path.exists() or path.read_bytes() != data]
    orphans = [path for path in ROOT.glob("gallery/themes/*") if path not in wanted]
    if only_check:
        names = " ".join(str(path.relative_to(ROOT)) for path in outdated + orphans)
        sys.exit(f"out of date, so run scripts/generate.py: {names}" if names else 0)
    for path in orphans:
        path.unlink()
    for path in outdated:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(wanted[path])


if __name__ == "__main__":
    main()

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
from widget_table import widget_table

from statusline_theme import hosts, sources
from statusline_theme.drawing import GLYPH_SETS
from statusline_theme.hosts.fields.table import HOST_FIELDS
from statusline_theme.preview.reference.filters import filter_entries
from statusline_theme.preview.reference.segments import Segments
from statusline_theme.preview.scenarios import scenario_named, scenarios, senders
from statusline_theme.preview.terminal import drawn, sound_or_error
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
    field = FIELDS.get(name)
    schema: Schema = {"type": _JSON_TYPES.get(field.kind, "number") if field else "object"}
    if field:
        schema["description"] = field.meaning
    if field and field.kind == "list" and field.members:
        schema["items"] = field_schema(field.members)
    elif members := members_of(name):
        schema |= {"properties": {key: field_schema(full) for key, full in members.items()}}
        schema["additionalProperties"] = False
    return schema


def schemas() -> dict[str, str]:
    fields: Schema = {"type": "object", "properties": {root: field_schema(root) for root in ROOTS}}
    found = {
        "theme": keys.THEME.schema(),
        "palette": keys.PALETTE.schema(),
        "config": config_keys.CONFIG.schema(),
        "fields": fields | {"additionalProperties": False},
    }
    dialect: Schema = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return {
        f"schema/{name}.json": json.dumps(dialect | {"title": f"statusline-theme {name}"} | schema, indent=2) + "\n"
        for name, schema in found.items()
    }


def table(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    cells = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in cells)


def code(text: object) -> str:
    return f"`{text}`" if text else ""


def keys_table(shape: Table) -> str:
    return table(["Key", "Meaning"], [(code(name), key.meaning) for name, key in shape.keys.items()])


def fields_tables() -> str:
    groups: dict[str, list[str]] = {}
    for name in FIELDS:
        groups.setdefault(name.partition(".")[0] if "." in name else "other", []).append(name)
    return "\n".join(
        f"## {group}\n\n"
        + table(
            ["Field", "Type", "Meaning"],
            [
                (
                    code(name if name.partition(".")[0] in ROOTS else name.partition(".")[2]),
                    FIELDS[name].kind,
                    FIELDS[name].meaning,
                )
                for name in names
            ],
        )
        for group, names in groups.items()
    )


def fields_by_host() -> str:
    alike: dict[tuple[str, ...], list[str]] = {}
    for name in FIELDS:
        if name in HOST_FIELDS:
            alike.setdefault((name.partition(".")[0], *senders()[name]), []).append(code(name))
    rows = [[", ".join(names), *["✓" * (host in key[1:]) for host in hosts.names()]] for key, names in alike.items()]
    return table(["Fields", *hosts.names()], rows)


def sources_table() -> str:
    rows = [
        (source.summary, field_names([*source.fields, *source.stands_in_for]), ", ".join(source.hosts or ["all"]))
        for source in map(sources.named, sources.NAMES)
    ]
    return table(["What is read", "Fields", "Hosts"], rows)


def field_names(names: list[str]) -> str:
    """With `group.*` for a whole group."""
    shown = []
    for name in names:
        group = name.partition(".")[0]
        members = members_of(group).values()
        shown.append(f"{group}.*" if len(members) > 1 and set(members) <= set(names) else name)
    return ", ".join(map(code, dict.fromkeys(shown)))


def filters_tables(environment: Environment) -> str:
    groups: dict[str, list[tuple[str, str]]] = {}
    for entry in filter_entries(environment):
        groups.setdefault(entry.group, []).append((", ".join(map(code, [entry.usage, *entry.aliases])), entry.meaning))
    return "\n".join(f"## {group}\n\n{table(['Filter', 'Result'], rows)}" for group, rows in groups.items())


def stock_segments(environment: Environment) -> str:
    rows = [
        (
            code(entry.name),
            entry.meaning,
            code(entry.example),
            ", ".join(f"{level} {start}" for level, start in entry.thresholds.items()),
            str(entry.priority),
        )
        for entry in Segments(environment, sound_or_error(compile_theme(environment, THEMES.root))).entries()
    ]
    return table(["Segment", "Shows", "Example", "Thresholds", "Priority"], rows)


def glyphs_table(environment: Environment) -> str:
    sets = {name: load_glyphs(Loader(environment), name)["icons"] for name in GLYPH_SETS if name != "nerd"}
    rows = [[code(name), *[code(icons[name]) for icons in sets.values()]] for name in sets["unicode"]]
    return table(["Glyph", *sets], rows)


def bar_styles(environment: Environment) -> str:
    bars = load_glyphs(Loader(environment), "unicode")["bars"]
    return table(["Style", "From full to empty"], [(code(name), code(steps)) for name, steps in bars.items()])


def palettes_table(environment: Environment) -> str:
    rows = []
    for name in PALETTES.names(environment):
        about = tomllib.loads(Path(PALETTES.bundled_path(name)).read_text(encoding="utf-8"))
        credit = f"[{about['author']}]({about['source']})" if "source" in about else ""
        rows.append((code(name), about.get("mode", "either"), about["description"], credit, about.get("license", "")))
    return table(["Palette", "For", "Description", "Colours by", "Licence"], rows)


def theme_pictures(environment: Environment) -> str:
    sections = []
    for name in THEMES.names(environment):
        about = tomllib.loads(Path(THEMES.bundled_path(name)).read_text(encoding="utf-8"))["description"]
        sections.append(f"## {name}\n\n{about}. [Source](../themes/{name}.toml)\n\n![{name}](themes/{name}.svg)\n")
    return "\n".join(sections)


TABLES: dict[str, Callable[[Environment], str]] = {
    "theme keys": lambda _: keys_table(keys.THEME),
    "line keys": lambda _: keys_table(keys.LINE),
    "segment keys": lambda _: keys_table(keys.SEGMENT),
    "palette keys": lambda _: keys_table(keys.PALETTE),
    "config keys": lambda _: keys_table(config_keys.CONFIG),
    "allow keys": lambda _: keys_table(config_keys.ALLOW),
    "command keys": lambda _: keys_table(config_keys.COMMAND),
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
    "scenarios": lambda _: table(["Scenario", "Shows"], [(code(s.name), s.description) for s in scenarios().values()]),
    "widgets": lambda _: widget_table(),
    "theme pictures": theme_pictures,
}


def example(environment: Environment, source: str, scenario: str, *widths: str) -> str:
    compilation = compile_theme(environment, TomlFile("example.toml", source.encode()))
    if not compilation.sound:
        sys.exit(f"{compilation.problems.errors()[0].summary()} in:\n{source}")
    requests = [scenario_named(scenario).request(compilation.sound.theme, int(width), _NO_COLOR) for width in widths]
    views = ["\n".join(drawn(request, environment).rows()) for request in requests]
    return "```text\n" + ("\n\n" if "\n" in views[0] else "\n").join(views) + "\n```\n"


def filled(environment: Environment, region: re.Match[str]) -> str:
    kind, *arguments = region[2].split()
    if kind != "example":
        return region[1] + TABLES[region[2]](environment) + region[3]
    source = region.string[: region.start()].rpartition("```toml\n")[2].partition("```")[0]
    return region[1] + example(environment, source, *arguments) + region[3]


def pages(environment: Environment) -> dict[str, str]:
    found = [*ROOT.glob("docs/*.md"), ROOT / "README.md", ROOT / "gallery/README.md"]
    fill = partial(filled, environment)
    return {str(page.relative_to(ROOT)): _REGION.sub(fill, page.read_text(encoding="utf-8")) for page in found}


def main() -> None:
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
        texts = schemas() | pictures(environment) | pages(environment)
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

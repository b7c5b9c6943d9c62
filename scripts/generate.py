"""Writes what follows from the code: the schemas, the pictures, and the tables in the docs.

    python scripts/generate.py [--check]

A table goes between `<!-- generated: NAME -->` and `<!-- end -->`. The name `example SCENARIO WIDTH...` draws the
TOML block above it.
"""

import argparse
import ctypes
import inspect
import json
import os
import re
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from statusline_theme import hosts
from statusline_theme.compiler import keys
from statusline_theme.compiler.document import Document
from statusline_theme.compiler.library import PALETTES, THEMES, Loader
from statusline_theme.compiler.shapes import Schema, Table
from statusline_theme.compiler.theme import compile_theme, load_glyphs
from statusline_theme.fields.table import FIELDS, ROOTS, members_of
from statusline_theme.gallery.svg import picture
from statusline_theme.pipeline.options import SURFACES
from statusline_theme.pipeline.settings import load_settings
from statusline_theme.preview.scenarios import scenario_named, scenarios, senders
from statusline_theme.preview.terminal import Previewer
from statusline_theme.render import GLYPH_SETS, filters

ROOT = Path(__file__).resolve().parent.parent

_REGION = re.compile(r"(<!-- generated: ([\w -]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_JSON_TYPES = {"text": "string", "count": "integer", "flag": "boolean", "list": "array", "table": "object"}
_FIRST_PICTURE = [("default", "busy"), ("powerline", "nearly-full"), ("dashboard", "busy"), ("capsule", "copilot")]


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
    fields = {"type": "object", "properties": {root: field_schema(root) for root in ROOTS}}
    found = {
        "theme": keys.THEME.schema(),
        "palette": keys.PALETTE.schema(),
        "config": keys.CONFIG.schema(),
        "fields": fields | {"additionalProperties": False},
    }
    dialect = {"$schema": "http://json-schema.org/draft-07/schema#"}
    return {
        f"schema/{name}.json": json.dumps(dialect | {"title": f"statusline-theme {name}"} | schema, indent=2) + "\n"
        for name, schema in found.items()
    }


def pictures() -> dict[str, str]:
    previewer = Previewer(load_settings(None, {}), "truecolor")
    themes = {name: compile_theme(name).data for name in THEMES.names()}

    def drawn(views: Iterable[tuple[str, str, int]]) -> str:
        return picture(previewer, [(themes[theme], scenario_named(sample), cells) for theme, sample, cells in views])

    found = {
        f"gallery/themes/{name}.svg": drawn([(name, "busy", 100), (name, "nearly-full", 100), (name, "busy", 50)])
        for name in themes
    }
    return found | {"gallery/overview.svg": drawn([(theme, sample, 100) for theme, sample in _FIRST_PICTURE])}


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
            [(code(name.removeprefix("window.")), FIELDS[name].kind, FIELDS[name].meaning) for name in names],
        )
        for group, names in groups.items()
    )


def fields_by_host() -> str:
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, field in FIELDS.items():
        if not field.local:
            alike.setdefault((name.partition(".")[0], *senders()[name]), []).append(code(name))
    rows = [[", ".join(names), *["✓" * (host in key[1:]) for host in hosts.names()]] for key, names in alike.items()]
    return table(["Fields", *hosts.names()], rows)


def filters_tables() -> str:
    def usage(name: str, function: Callable[..., Any]) -> str:
        parameters = [part for part in inspect.signature(function).parameters.values() if part.name[0] != "_"][2:]
        written = ", ".join(str(part.replace(annotation=part.empty)) for part in parameters)
        return code(f"{name}({written})" if written else name)

    sections = []
    for name in filters.FILTER_TABLES:
        names: dict[Callable[..., Any], list[str]] = {}
        for alias, function in filters.table(name).items():
            names.setdefault(function, []).append(alias)
        rows = [
            (", ".join([usage(first, function), *map(code, others)]), function.__doc__ or "")
            for function, (first, *others) in names.items()
        ]
        sections.append(
            f"## {sys.modules[f'{filters.__name__}.{name}'].__doc__}\n\n{table(['Filter', 'Result'], rows)}"
        )
    return "\n".join(sections)


def stock_segments() -> str:
    base = compile_theme(THEMES.root)
    assert base.tree and base.layout
    previewer, rows = Previewer(load_settings(None, {}), "none"), []
    for name, node in base.tree.table("segment").items():
        segment = base.layout.segment(name, node).data
        line = {"when": None, "left": [(False, [segment])], "right": [], "wrap": False, "origin": segment["origin"]}
        theme = base.data | {"surfaces": {surface: {"rows": [line]} for surface in SURFACES}}
        examples = [row for sample in scenarios().values() for row in previewer.rows(theme, sample, None)]
        steps = ", ".join(f"{level} {start}" for start, level, _ in segment["thresholds"])
        rows.append((code(name), code(examples and examples[0]), steps, str(segment["priority"])))
    return table(["Segment", "Example", "Thresholds", "Priority"], rows)


def glyphs_table() -> str:
    sets = {name: load_glyphs(Loader(), name)["icons"] for name in GLYPH_SETS if name != "nerd"}
    rows = [[code(name), *[code(icons[name]) for icons in sets.values()]] for name in sets["unicode"]]
    return table(["Glyph", *sets], rows)


def bar_styles() -> str:
    bars = load_glyphs(Loader(), "unicode")["bars"]
    return table(["Style", "From full to empty"], [(code(name), code(steps)) for name, steps in bars.items()])


def palettes_table() -> str:
    rows = []
    for name in PALETTES.names():
        about = tomllib.loads(Path(PALETTES.bundled_path(name)).read_text(encoding="utf-8"))
        credit = f"[{about['author']}]({about['source']})" if "source" in about else ""
        rows.append((code(name), about.get("mode", "either"), about["description"], credit, about.get("license", "")))
    return table(["Palette", "For", "Description", "Colours by", "Licence"], rows)


def theme_pictures() -> str:
    sections = []
    for name in THEMES.names():
        about = tomllib.loads(Path(THEMES.bundled_path(name)).read_text(encoding="utf-8"))["description"]
        sections.append(f"## {name}\n\n{about}. [Source](../themes/{name}.toml)\n\n![{name}](themes/{name}.svg)\n")
    return "\n".join(sections)


TABLES: dict[str, Callable[[], str]] = {
    "theme keys": lambda: keys_table(keys.THEME),
    "line keys": lambda: keys_table(keys.LINE),
    "segment keys": lambda: keys_table(keys.SEGMENT),
    "palette keys": lambda: keys_table(keys.PALETTE),
    "config keys": lambda: keys_table(keys.CONFIG),
    "allow keys": lambda: keys_table(keys.ALLOW),
    "command keys": lambda: keys_table(keys.COMMAND),
    "fields": fields_tables,
    "fields by host": fields_by_host,
    "filters": filters_tables,
    "tests": lambda: ", ".join(map(code, filters.table("predicates"))) + "\n",
    "methods": lambda: ", ".join(code(name) for name in filters.table("methods") if name != "range") + "\n",
    "stock segments": stock_segments,
    "glyphs": glyphs_table,
    "bar styles": bar_styles,
    "palettes": palettes_table,
    "scenarios": lambda: table(["Scenario", "Shows"], [(code(s.name), s.description) for s in scenarios().values()]),
    "theme pictures": theme_pictures,
}


def example(source: str, scenario: str, *widths: str) -> str:
    theme = compile_theme(Document("example.toml", source.encode()))
    if theme.failed:
        sys.exit(f"{theme.loader.problems.errors()[0].summary()} in:\n{source}")
    previewer = Previewer(load_settings(None, {}), "none")
    views = ["\n".join(previewer.rows(theme.data, scenario_named(scenario), int(width))) for width in widths]
    return "```text\n" + ("\n\n" if "\n" in views[0] else "\n").join(views) + "\n```\n"


def filled(region: re.Match[str]) -> str:
    kind, *arguments = region[2].split()
    if kind != "example":
        return region[1] + TABLES[region[2]]() + region[3]
    source = region.string[: region.start()].rpartition("```toml\n")[2].partition("```")[0]
    return region[1] + example(source, *arguments) + region[3]


def pages() -> dict[str, str]:
    found = [*ROOT.glob("docs/*.md"), ROOT / "README.md", ROOT / "gallery/README.md"]
    return {str(page.relative_to(ROOT)): _REGION.sub(filled, page.read_text(encoding="utf-8")) for page in found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only name the files that are out of date")
    only_check = parser.parse_args().check
    # Neither the user's own themes nor their time zone may show in the results.
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(XDG_CONFIG_HOME=scratch, XDG_CACHE_HOME=scratch, TZ="UTC0")
        if sys.platform == "win32":
            ctypes.cdll.ucrtbase._tzset()
        else:
            time.tzset()
        wanted = {ROOT / name: text.encode() for name, text in (schemas() | pictures() | pages()).items()}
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

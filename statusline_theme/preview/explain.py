"""Explains, for the `explain` command, which settings are in force and why each segment looks as it does."""

from collections.abc import Iterator
from dataclasses import dataclass

from statusline_theme.drawing.links import FREE_ADDRESSES, LinkPolicy, host_of
from statusline_theme.drawing.segments import MISSING, Piece
from statusline_theme.engine import Result
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview.checks.trial import describe_mismatch
from statusline_theme.preview.grants import grant_for, link_grant
from statusline_theme.preview.layout_parts import names_read, row_members
from statusline_theme.preview.visibility import outcome_of_piece
from statusline_theme.template.literals import literal_address
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.layout import Definition, Layout
from statusline_theme.userfiles.tree import Node

# A detail is one line of an explanation: a label, and its text.
Detail = tuple[str, str]


@dataclass
class Explanation:
    """What `explain` says of one segment. `outcome` is the text that it shows, or else why it shows none."""

    name: str
    shown: bool
    outcome: str
    details: list[Detail]


def explain_choices(compiled: Compiled, settings: Settings, is_sample: bool) -> Iterator[Detail]:
    """Yield the profile, theme, palette, glyphs and look that are in force, each with where it was chosen."""

    def chosen_in(key: str) -> str:
        """Return where a setting was chosen: its line in the config, or the command line."""
        return f"config.toml:{settings.lines[key]}" if key in settings.lines else "the command line"

    if profile := settings.profile:
        yield "profile", f"config.toml:{profile['line']}, the first whose `when` is true: {profile['written']}"
    elif settings.config["profiles"]:
        yield "profile", "none applies to a sample" if is_sample else "none, since no `when` is true"

    lineage = " < ".join(_file_name(node) for node in reversed(compiled.lineage))
    if "theme" in settings.lines:
        lineage += f", chosen by {chosen_in('theme')}"
    yield "theme", lineage

    theme = compiled.theme
    for key, name in (("palette", theme["palette"]), ("glyphs", theme["glyphs"]), ("look", theme["look"])):
        in_theme = compiled.tree.get(key)
        if key in settings.appearance:
            overridden = f"{in_theme.value} from {_place(in_theme)}" if in_theme else "the default"
            why = f"{chosen_in(key)} overrides {overridden}"
        else:
            why = f"from {_place(in_theme)}" if in_theme else "the default"
        yield key, f"{name} ({why})"

    for key in ("color", "links", "ambiguous_width", "reserve"):
        if key in settings.lines:
            value = str(getattr(settings, key)).lower()
            yield key, f"{value} (from {chosen_in(key)})"


def explain_rows(compiled: Compiled, result: Result) -> Iterator[tuple[str, list[Explanation]]]:
    """Yield each row's heading, with an explanation of each of its segments.

    The subagents' row is left out if there is no task to draw it for.
    """
    layout = compiled.layout
    for node, row in zip(layout.rows[result.surface], result.drawing().rows, strict=False):
        heading = f"[{'.'.join(map(str, node.path))}]"
        when = node.get("when")
        if when and not row.all_pieces:
            heading += f" is hidden, because `{when.value}` is false ({_place(when)})"
        explanations = [explain_piece(piece, layout, result) for piece in row.all_pieces]
        for member in row_members(node):
            if hide := layout.hidden.get(member.value):
                explanations.append(Explanation(member.value, False, f"Hidden: `hide` names it ({_place(hide)}).", []))
        yield heading, explanations


def explain_piece(piece: Piece, layout: Layout, result: Result) -> Explanation:
    """Return the explanation of one evaluated segment."""
    definition = layout.segments[piece.name]
    links = result.drawing().canvas.links
    details = [("defined", ", ".join(_places_of_definition(definition.node)))]
    if value := definition.node.get("value"):
        evaluated = "absent" if piece.value is None else _brief(piece.value)
        details.append(("value", f"{value.value} = {evaluated}"))
    details += _field_details(definition, result)
    for host in _refused_literal_hosts(definition, links):
        details.append(("needs", f"{link_grant(host)}, as only {FREE_ADDRESSES} literal addresses need none"))
    if piece.mismatch and piece.forms:  # With no form left, the outcome says it.
        _, mismatch = piece.mismatch
        details.append(("failed", "; ".join(describe_mismatch(*mismatch))))
    if not piece.shown:
        return Explanation(piece.name, False, outcome_of_piece(piece, definition, result).why, details)
    details.append(("form", f"{_describe_form(piece, definition, result.width)} (priority {piece.priority:g})"))
    details += _style_details(piece, definition.node)
    details += _link_details(piece, definition, links)
    return Explanation(piece.name, True, str(piece.shown.text), details)


def _field_details(definition: Definition, result: Result) -> Iterator[Detail]:
    """Yield the values of the fields that a segment reads, the names of the absent ones, and the grants they need."""
    theme = result.theme
    scope = Tree({**result.fields.data, "vars": theme["vars"], "icons": theme["icons"], "width": result.width})
    known = []
    absent = []
    for name in names_read(definition.findings):
        value = scope.get(name)
        if value is not None:
            known.append(f"{name} = {_brief(value)}")
        elif name not in ("width", "task") and not name.startswith("task."):
            absent.append(name)
    if known:
        yield "reads", ", ".join(known)
    if absent:
        yield "absent", ", ".join(absent)
    for name in absent:
        if grant := grant_for(name, result.settings):
            yield "needs", grant


def _refused_literal_hosts(definition: Definition, links: LinkPolicy) -> list[str]:
    """Return the web hosts of the literal addresses in a segment that may not become links, each once."""
    addresses = [literal_address(url) for found in definition.findings for url, _ in found.links]
    refused = [str(host_of(address)) for address in addresses if address and not links.allows(address)]
    return list(dict.fromkeys(refused))


def _describe_form(piece: Piece, definition: Definition, width: int | None) -> str:
    """Return which of its forms a piece is shown in, and why no longer one is."""
    assert piece.shown
    number = piece.shown.number
    if number == MISSING:
        form = "`missing`, since no form has its data"
    else:
        form = f"{number + 1} of {len(definition.node.array('text'))}"
    if piece.shown not in piece.forms:
        return f"{form}, cut to fit {width} cells"
    if piece.shown is not piece.forms[0]:
        return f"{form}; the longest needs {piece.forms[0].width} cells"
    if number > 0:
        return f"{form}; the longer ones lack data"
    return form


def _style_details(piece: Piece, segment: Node) -> Iterator[Detail]:
    """Yield the style, the threshold and the rule that colour a piece, each with its place in the theme."""
    if style := segment.get("style"):
        yield "style", f"{style.value} ({_place(style)})"
    if piece.level:
        threshold = segment.table("thresholds")[piece.level]
        yield "threshold", f"{piece.level}, from {threshold.value:g} ({_place(threshold)})"
    if piece.rule is not None:
        rule = segment.array("rules")[piece.rule]
        yield "rule", f"{rule.setting('when')} → {rule.setting('style')} ({_place(rule)})"


def _link_details(piece: Piece, definition: Definition, links: LinkPolicy) -> Iterator[Detail]:
    """Yield the address that a piece links to or, if its segment has a link that does not show, the reason."""
    if piece.link:
        yield "link", piece.link
    elif any(found.links for found in definition.findings):
        refused = sorted(links.refused_hosts)
        if refused:
            yield "link", "a link to another host needs " + " or ".join(map(link_grant, refused))
        elif definition.node.get("link"):
            yield "link", "none: its address is absent, or not https"


def _file_name(node: Node) -> str:
    """Return the name of the node's file, without its folder."""
    return node.file.path.rpartition("/")[2]


def _place(node: Node) -> str:
    """Return where a value is written, as `FILE:LINE`. A bundled file is named without its folder."""
    file = _file_name(node) if node.file.is_bundled else node.file.path
    return f"{file}:{node.line}"


def _places_of_definition(segment: Node) -> list[str]:
    """Return the place of a segment's first key in each file that has a part in it."""
    first_by_file: dict[str, Node] = {}
    for node in segment.value.values():
        first_by_file.setdefault(node.file.path, node)
    return [_place(node) for node in first_by_file.values()]


def _brief(value: object) -> str:
    """Return a value as a short text, with a table or a list only hinted at."""
    if isinstance(value, dict):
        return "{…}"
    if isinstance(value, list):
        return f"[{len(value)} items]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.10g}"
    return str(value)[:60]

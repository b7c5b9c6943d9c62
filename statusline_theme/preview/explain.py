"""Why each segment looks as it does."""

from collections.abc import Iterator
from dataclasses import dataclass

from statusline_theme.drawing.links import FREE_ADDRESSES, LinkPolicy, host_of
from statusline_theme.drawing.segments import MISSING, Piece
from statusline_theme.engine import Result
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.preview.checks.trial import describe_mismatch
from statusline_theme.preview.grants import grant_for, link_grant
from statusline_theme.preview.visibility import outcome_of_piece
from statusline_theme.template.literals import literal_address
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.layout import Definition, Layout
from statusline_theme.userfiles.tree import Node


@dataclass
class Explanation:
    name: str
    shown: bool
    outcome: str
    # Label and text.
    details: list[tuple[str, str]]


def _place(node: Node) -> str:
    path = node.file.path
    return f"{path.rpartition('/')[2] if node.file.is_bundled else path}:{node.line}"


def explain_choices(compiled: Compiled, settings: Settings, is_sample: bool) -> Iterator[tuple[str, str]]:
    """The profile, theme, palette, glyphs and look in force, and who chose each."""

    def chooser(key: str) -> str:
        return f"config.toml:{settings.lines[key]}" if key in settings.lines else "the command line"

    if profile := settings.profile:
        yield "profile", f"config.toml:{profile['line']}, the first whose `when` is true: {profile['written']}"
    elif settings.config["profiles"]:
        yield "profile", "none applies to a sample" if is_sample else "none, since no `when` is true"
    parents = " < ".join(node.file.path.rpartition("/")[2] for node in reversed(compiled.lineage))
    yield "theme", parents + (f", chosen by {chooser('theme')}" if "theme" in settings.lines else "")
    theme = compiled.theme
    for key, name in (("palette", theme["palette"]), ("glyphs", theme["glyphs"]), ("look", theme["look"])):
        own = compiled.tree.get(key)
        if key in settings.appearance:
            why = f"{chooser(key)} overrides " + (f"{own.value} from {_place(own)}" if own else "the default")
        else:
            why = f"from {_place(own)}" if own else "the default"
        yield key, f"{name} ({why})"
    for key in ("color", "links", "ambiguous_width", "reserve"):
        if key in settings.lines:
            yield key, f"{str(getattr(settings, key)).lower()} (from {chooser(key)})"


def explain_rows(compiled: Compiled, result: Result) -> Iterator[tuple[str, list[Explanation]]]:
    """Each row's heading, and its segments. The subagents' row is left out if there is no task to draw it for."""
    layout = compiled.layout
    for node, row in zip(layout.rows[result.surface], result.drawing().rows, strict=False):
        title = f"[{'.'.join(map(str, node.path))}]"
        if not row.all_pieces and (when := node.get("when")):
            title += f" is hidden, because `{when.value}` is false ({_place(when)})"
        explanations = [_explain(piece, layout, result) for piece in row.all_pieces]
        entries = [entry for side in ("left", "right") for entry in node.array(side)]
        members = [
            member for entry in entries for member in (entry.value if isinstance(entry.value, list) else [entry])
        ]
        for member in members:
            if hide := layout.hidden.get(member.value):
                explanations.append(Explanation(member.value, False, f"Hidden: `hide` names it ({_place(hide)}).", []))
        yield title, explanations


def _explain(piece: Piece, layout: Layout, result: Result) -> Explanation:
    segment = layout.segments[piece.name]
    node, width, links = segment.node, result.width, result.drawing().canvas.links
    fields = Tree({**result.fields.data, "vars": result.theme["vars"], "icons": result.theme["icons"], "width": width})
    reads = dict.fromkeys(name for found in segment.findings for name in found.reads)
    absent = [
        name for name in reads if fields.get(name) is None and name not in ("width", "task") and name[:5] != "task."
    ]
    details = [("defined", ", ".join(_places(node)))]
    if value := node.get("value"):
        details.append(("value", f"{value.value} = {'absent' if piece.value is None else _brief(piece.value)}"))
    if known := [f"{name} = {_brief(fields.get(name))}" for name in reads if fields.get(name) is not None]:
        details.append(("reads", ", ".join(known)))
    if absent:
        details.append(("absent", ", ".join(absent)))
    details += [("needs", grant) for name in absent if (grant := grant_for(name, result.settings))]
    addresses = filter(None, (literal_address(url) for found in segment.findings for url, _ in found.links))
    for host in dict.fromkeys(host_of(address) for address in addresses if not links.allows(address)):
        details.append(("needs", f"{link_grant(str(host))}, as only {FREE_ADDRESSES} literal addresses need none"))
    if piece.mismatch and piece.forms:  # With no form left, the outcome says it.
        details.append(("failed", "; ".join(describe_mismatch(*piece.mismatch[1]))))
    if piece.shown:
        details += _shown_details(piece, segment, links, width)
    outcome = str(piece.shown.text) if piece.shown else outcome_of_piece(piece, segment, result).why
    return Explanation(piece.name, bool(piece.shown), outcome, details)


def _shown_details(
    piece: Piece, segment: Definition, links: LinkPolicy, width: int | None
) -> Iterator[tuple[str, str]]:
    assert piece.shown
    node, number = segment.node, piece.shown.number
    form = (
        "`missing`, since no form has its data" if number == MISSING else f"{number + 1} of {len(node.array('text'))}"
    )
    if piece.shown not in piece.forms:
        form += f", cut to fit {width} cells"
    elif piece.shown is not piece.forms[0]:
        form += f"; the longest needs {piece.forms[0].width} cells"
    elif number > 0:
        form += "; the longer ones lack data"
    yield "form", f"{form} (priority {piece.priority:g})"
    if style := node.get("style"):
        yield "style", f"{style.value} ({_place(style)})"
    if piece.level:
        step = node.table("thresholds")[piece.level]
        yield "threshold", f"{piece.level}, from {step.value:g} ({_place(step)})"
    if piece.rule is not None:
        rule = node.array("rules")[piece.rule]
        yield "rule", f"{rule.setting('when')} → {rule.setting('style')} ({_place(rule)})"
    if piece.link:
        yield "link", piece.link
    elif any(found.links for found in segment.findings):
        refused = sorted(links.refused_hosts)
        if refused:
            yield "link", "a link to another host needs " + " or ".join(map(link_grant, refused))
        elif node.get("link"):
            yield "link", "none: its address is absent, or not https"


def _places(segment: Node) -> list[str]:
    """The first line of the segment in each file that has a part in it."""
    firsts: dict[str, Node] = {}
    for node in segment.value.values():
        firsts.setdefault(node.file.path, node)
    return [_place(node) for node in firsts.values()]


def _brief(value: object) -> str:
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else f"[{len(value)} items]"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, float) else str(value)[:60]

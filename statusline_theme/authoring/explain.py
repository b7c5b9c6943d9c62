"""Why each segment looks as it does."""

from collections.abc import Iterator
from dataclasses import dataclass

from statusline_theme.authoring import needs
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.layout import Layout, Segment
from statusline_theme.compiler.library import is_bundled
from statusline_theme.compiler.lower import literal_address
from statusline_theme.compiler.theme import Compiled
from statusline_theme.fields.payload import Payload
from statusline_theme.pipeline.settings import APPEARANCE, Settings
from statusline_theme.render.canvas import Canvas
from statusline_theme.render.links import FREE_ADDRESSES, host_of
from statusline_theme.render.segments import MISSING, Piece


@dataclass
class Explanation:
    name: str
    shown: bool
    outcome: str
    # Label and text.
    details: list[tuple[str, str]]


def place(node: Node) -> str:
    path = node.document.path
    return f"{path.rpartition('/')[2] if is_bundled(node.document) else path}:{node.line}"


def choices(compiled: Compiled, settings: Settings) -> Iterator[tuple[str, str]]:
    """The theme, palette, glyphs and look in force, and who chose each."""
    assert compiled.tree

    def chooser(key: str) -> str:
        return f"config.toml:{settings['lines'][key]}" if key in settings["lines"] else "the command line"

    parents = " < ".join(node.document.path.rpartition("/")[2] for node in reversed(compiled.lineage))
    yield "theme", parents + (f", chosen by {chooser('theme')}" if "theme" in settings["lines"] else "")
    for key in APPEARANCE:
        own = compiled.tree.get(key)
        if settings[key]:
            why = f"{chooser(key)} overrides " + (f"{own.value} from {place(own)}" if own else "the default")
        else:
            why = f"from {place(own)}" if own else "the default"
        yield key, f"{compiled.data[key]} ({why})"
    for key in ("color", "links", "ambiguous_width", "reserve"):
        if key in settings["lines"]:
            yield key, f"{str(settings[key]).lower()} (from {chooser(key)})"


def explain_rows(
    compiled: Compiled, canvas: Canvas, surface: str, width: int | None, settings: Settings
) -> Iterator[tuple[str, list[Explanation]]]:
    """For a canvas that has just drawn the surface."""
    layout = compiled.layout
    assert layout
    for node, row in zip(layout.rows[surface], canvas.rows, strict=True):
        title = f"[{'.'.join(map(str, node.path))}]"
        if not row.all_pieces and (when := node.get("when")):
            title += f" is hidden, because `{when.value}` is false ({place(when)})"
        explanations = [_explain(piece, layout, canvas, width, settings) for piece in row.all_pieces]
        entries = [entry for side in ("left", "right") for entry in node.array(side)]
        for member in (
            member for entry in entries for member in (entry.value if isinstance(entry.value, list) else [entry])
        ):
            if hide := layout.hidden.get(member.value):
                explanations.append(Explanation(member.value, False, f"hidden by `hide` ({place(hide)})", []))
        yield title, explanations


def _explain(piece: Piece, layout: Layout, canvas: Canvas, width: int | None, settings: Settings) -> Explanation:
    segment = layout.segments[piece.segment["name"]]
    node, fields = segment.node, Payload(canvas.scope)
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
    details += [("needs", grant) for name in absent if (grant := needs.grant_for(name, settings))]
    addresses = filter(None, (literal_address(url) for found in segment.findings for url, _ in found.links))
    for host in dict.fromkeys(host_of(address) for address in addresses if not canvas.run.links.allows(address)):
        details.append(
            ("needs", f"{needs.link_grant(str(host))}, as only {FREE_ADDRESSES} literal addresses need none")
        )
    if piece.mismatch:
        details.append(("failed", "; ".join(mismatch_in(*piece.mismatch[1]))))
    if piece.shown:
        details += _shown(piece, segment, canvas, width)
    return Explanation(piece.segment["name"], bool(piece.shown), _outcome(piece, node, width), details)


def mismatch_in(operation: str, operands: list[object]) -> tuple[str, str]:
    """What went wrong, and the likely fix."""
    nouns = (
        (str, "text"),
        (dict, "a group of fields"),
        (list, "a list"),
        (bool, "true or false"),
        (object, "a number"),
    )
    kinds = [next(noun for kind, noun in nouns if isinstance(operand, kind)) for operand in operands]
    hint = "`statusline-theme inspect` shows what each field holds"
    if isinstance(operands[0], dict):
        hint = f"name one of them: {', '.join(map(str, list(operands[0])[:10]))}"
    elif operation == "+":
        hint = "join text and numbers with ~"
    return f"'{operation}' cannot take {' and '.join(kinds)}, so this form is skipped", hint


def _outcome(piece: Piece, node: Node, width: int | None) -> str:
    if piece.shown:
        return str(piece.shown.text)
    if piece.forms:
        cells = min(form.width for form in piece.forms)
        return f"dropped: at priority {piece.priority:g}, no room is left for its {cells} cells in a row of {width}"
    return (
        "hidden: "
        + {
            "when": f"`when` is false: {node.setting('when')}",
            "each": f"`each` has no items: {node.setting('each')}",
            "absent": "every form would print something absent",
            "empty": "its text is empty",
        }[piece.hidden]
    )


def _shown(piece: Piece, segment: Segment, canvas: Canvas, width: int | None) -> Iterator[tuple[str, str]]:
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
        yield "style", f"{style.value} ({place(style)})"
    if piece.level:
        step = node.table("thresholds")[piece.level]
        yield "threshold", f"{piece.level}, from {step.value:g} ({place(step)})"
    if piece.rule is not None:
        rule = node.array("rules")[piece.rule]
        yield "rule", f"{rule.setting('when')} → {rule.setting('style')} ({place(rule)})"
    if piece.link:
        yield "link", piece.link
    elif any(found.links for found in segment.findings):
        refused = sorted(canvas.run.links.refused_hosts)
        if refused:
            yield "link", "a link to another host needs " + " or ".join(map(needs.link_grant, refused))
        elif node.get("link"):
            yield "link", "none: its address is absent, or not https"


def _places(segment: Node) -> list[str]:
    firsts: dict[str, Node] = {}
    for node in segment.value.values():
        firsts.setdefault(node.document.path, node)
    return [place(node) for node in firsts.values()]


def _brief(value: object) -> str:
    if isinstance(value, dict | list):
        return "{…}" if isinstance(value, dict) else f"[{len(value)} items]"
    return (
        str(value).lower()
        if isinstance(value, bool)
        else f"{value:.10g}"
        if isinstance(value, float)
        else str(value)[:60]
    )

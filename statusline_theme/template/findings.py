"""What compiling a template needs to know of its theme, and what it finds out about the template."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import jinja2.nodes

from statusline_theme.drawing.links import TRUSTED_GROUPS
from statusline_theme.template import nodes
from statusline_theme.template.color_names import Colors
from statusline_theme.template.literals import first_field, is_literal
from statusline_theme.userfiles.problems import Problems
from statusline_theme.userfiles.tree import Node
from statusline_theme.values import Value

TRUSTED_URLS = [f"{group}.url" for group in TRUSTED_GROUPS]


@dataclass
class Surroundings:
    """What the templates of one theme are checked against."""

    problems: Problems
    colors: Colors
    icons: Mapping[str, str] = field(default_factory=dict)
    bars: Collection[str] = ()
    # The theme's `[vars]`: their values, and where each is written.
    variables: Mapping[str, Value] = field(default_factory=dict)
    variable_nodes: Mapping[str, Node] = field(default_factory=dict)


@dataclass
class Findings:
    """What compiling one template or expression found out about it. Places are offsets in its source."""

    source: Node
    tree: jinja2.nodes.Node | None = None
    # The declared name of the whole expression, or of its items if it is a list.
    declared: str | None = None
    item: str | None = None
    # Each field that is read, and where it first is.
    reads: dict[str, int] = field(default_factory=dict)
    # Each link's address, and where it is.
    links: list[tuple[nodes.Template, int]] = field(default_factory=list)
    # What compiles but cannot be meant, for `check`: the cause, the fix and the place.
    mistakes: list[tuple[str, str, int]] = field(default_factory=list)


def reads_of(findings: list[Findings]) -> frozenset[str]:
    """Return the fields that a render has to gather for these templates."""
    reads: set[str] = set()
    for found in findings:
        reads.update(found.reads)
        for url, _ in found.links:
            # A link that is built from data may point to the repository's host, so the render has to know that.
            if not is_literal(url) and first_field(url) not in TRUSTED_URLS:
                reads.add("git.url")
    return frozenset(reads)

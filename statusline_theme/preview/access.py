"""Sums up what a theme reads, links to and needs granted, with the reasons that its `[needs]` gives."""

from dataclasses import dataclass, field

from statusline_theme.preview import grants
from statusline_theme.preview.grants import Grant
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.keys import LONGEST_REASON
from statusline_theme.userfiles.problems import Problems, quoted, suggestion
from statusline_theme.userfiles.toml_values import Key, key_text
from statusline_theme.userfiles.tree import Node


@dataclass
class Access:
    """What a theme reaches. All of it is found in the templates, except for the reasons."""

    fields: set[str] = field(default_factory=set)
    links: set[str] = field(default_factory=set)
    # Each grant that it needs has the author's reason, or "" if there is none.
    grants: dict[Grant, str] = field(default_factory=dict)
    # These are the grants that the config lacks.
    missing: set[Grant] = field(default_factory=set)


def access_of(compiled: Compiled, settings: Settings) -> Access:
    """Return what a theme reads, links to and needs granted."""
    findings = grants.findings_in_use(compiled)
    reasons = {grant: node.value for grant, node in _stated_reasons(compiled).items()}
    return Access(
        {use.what for use in grants.fields_read(findings, settings)},
        {use.what for use in grants.links(findings, compiled, settings)},
        {grant: reasons.get(grant, "") for grant in grants.needed_grants(compiled, settings, findings)},
        set(grants.missing_grants(compiled, settings, findings)),
    )


def reasons_to_add(compiled: Compiled, settings: Settings) -> dict[Key, str]:
    """Return a reason for each needed grant that has none in `[needs]`, by its key in the theme."""
    stated = _stated_reasons(compiled)
    reasons = {}
    for grant, use in grants.needed_grants(compiled, settings).items():
        if grant not in stated:
            reasons[_key_of(grant)] = _reason_from_use(compiled, use.source)[:LONGEST_REASON]
    return reasons


def check_reasons(compiled: Compiled, settings: Settings, problems: Problems) -> None:
    """Warn of each reason in the theme's own `[needs]` for a grant that none of its segments or rows needs."""
    needed = grants.needed_grants(compiled, settings, compiled.layout.all_findings())
    for grant, node in _stated_reasons(compiled).items():
        if grant not in needed and node.file is compiled.lineage[-1].file:
            similar = suggestion(grant.name, [other.name for other in needed if other.kind == grant.kind])
            message = f"nothing needs {quoted(key_text(_key_of(grant)))}, so this reason is never shown"
            problems.warn(node, message, similar or "remove it", on_key=True)


def _key_of(grant: Grant) -> Key:
    """Return the key under which a theme gives its reason for a grant."""
    return ("needs", "gh") if grant.kind == "gh" else ("needs", grant.kind, grant.name)


def _stated_reasons(compiled: Compiled) -> dict[Grant, Node]:
    """Return the reasons in the theme's `[needs]`."""
    needs = compiled.tree.table("needs")
    reasons: dict[Grant, Node] = {}
    for kind in grants.GRANT_KINDS:
        if kind in needs:
            by_name = {"": needs[kind]} if kind == "gh" else needs[kind].value
            reasons |= {Grant(kind, name): node for name, node in by_name.items() if node.value}
    return reasons


def _reason_from_use(compiled: Compiled, template: Node) -> str:
    """Return a reason that says where a template is: its segment, with that one's description, or else its row."""
    if template.path[0] != "segment":
        row = template.path[:2] if template.path[0] == "line" else template.path[:1]
        return f"For [{'.'.join(map(str, row))}]"
    name = str(template.path[1])
    description = compiled.tree.table("segment")[name].setting("description")
    return f"For the segment {name}: {description}" if description else f"For the segment {name}"

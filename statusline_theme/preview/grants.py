"""What a theme reads, where its links point, and which grants in the config those need."""

from collections.abc import Iterator
from dataclasses import dataclass

from statusline_theme.drawing.links import LinkPolicy, host_of
from statusline_theme.template.findings import TRUSTED_URLS, Findings
from statusline_theme.template.literals import first_field, is_literal, literal_address, literal_start
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.userfiles.problems import closest
from statusline_theme.userfiles.tree import Node


@dataclass(frozen=True)
class Use:
    """A field that a template reads, or an address that it links to. `at` is an offset in the template."""

    source: Node
    at: int
    what: str
    # What the user would have to put in the config; empty if nothing.
    grant: str = ""


def findings_in_use(compiled: Compiled) -> list[Findings]:
    """All that a render acts on: for the line, and for each other surface that is not as `base` has it."""
    layout, base = compiled.layout, compiled.lineage[0].file
    findings: list[Findings] = []
    for surface, rows in layout.rows.items():
        segments = [layout.segments[name] for name in layout.used[surface]]
        if surface == "line" or any(node.file is not base for node in [*rows, *(each.node for each in segments)]):
            conditions = [row.get("when") for row in rows]
            findings += [found for found in layout.row_findings if found.source in conditions]
            findings += [found for segment in segments for found in segment.findings]
    return findings


def fields_read(findings: list[Findings], settings: Settings) -> Iterator[Use]:
    for found in findings:
        for name, at in found.reads.items():
            yield Use(found.source, at, name, grant_for(name, settings))


def grant_for(field: str, settings: Settings) -> str:
    """What the config lacks for this field to have a value, as the user would write it; empty if nothing."""
    group, _, key = field.partition(".")
    if group == "env" and key and key not in settings.grants["env"]:
        return f'[allow] env = ["{key}"]'
    if group == "command" and key and key not in settings.grants["commands"]:
        similar = closest(key, settings.grants["commands"])
        return f"[command.{key}] run = [...]" + (f", unless you meant command.{similar}" if similar else "")
    return "[allow] gh = true (only for pr.ci)" if field == "pr.ci" and not settings.grants["gh"] else ""


def link_grant(host: str) -> str:
    return f'[allow] links = ["{host}"]'


def links(findings: list[Findings], compiled: Compiled, settings: Settings) -> Iterator[Use]:
    addresses = dict.fromkeys(compiled.theme["addresses"])
    policy = LinkPolicy(set(settings.grants["links"]), list(addresses))
    for found in findings:
        for url, at in found.links:
            start, address = literal_start(url), literal_address(url)
            if address and address in addresses and not policy.allows(address):
                yield Use(found.source, at, start, link_grant(str(host_of(address))))
            elif is_literal(url):
                yield Use(found.source, at, start)
            elif first_field(url) in TRUSTED_URLS:
                yield Use(found.source, at, f"the host of {first_field(url)}")
            elif (host := host_of(start)) and start[len("https://") :].lower() != host:
                grant = "" if host in settings.grants["links"] else link_grant(host)
                yield Use(found.source, at, f"{host}, with your data in the address", grant)
            else:
                grant = "" if settings.grants["links"] else link_grant("HOST")
                yield Use(found.source, at, "an address worked out from your data", grant)

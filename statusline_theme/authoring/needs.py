"""What a theme reads, where its links point, and which grants it would need."""

from collections.abc import Iterator
from dataclasses import dataclass

from statusline_theme.compiler.diagnostics import closest
from statusline_theme.compiler.document import Node
from statusline_theme.compiler.layout import TRUSTED_URLS, Layout, url_field
from statusline_theme.compiler.library import is_bundled
from statusline_theme.compiler.lower import Findings, is_literal, literal_address, literal_start
from statusline_theme.pipeline.settings import Settings
from statusline_theme.render.links import LinkPolicy, host_of


@dataclass(frozen=True)
class Need:
    source: Node
    at: int
    what: str
    # What the user would have to put in the config; empty if nothing.
    grant: str = ""


def used_findings(layout: Layout) -> list[Findings]:
    """All that the line holds and, of the other surfaces, whatever is not stock."""
    return layout.row_findings + [
        found
        for surface, names in layout.used.items()
        for name in names
        for found in layout.segments[name].findings
        if surface == "line" or not is_bundled(found.source.document)
    ]


def fields_read(findings: list[Findings], settings: Settings) -> Iterator[Need]:
    for found in findings:
        for name, at in found.reads.items():
            yield Need(found.source, at, name, grant_for(name, settings))


def grant_for(field: str, settings: Settings) -> str:
    group, _, key = field.partition(".")
    if group == "env" and key and key not in settings["env"]:
        return f'[allow] env = ["{key}"]'
    if group == "command" and key and key not in settings["commands"]:
        similar = closest(key, settings["commands"])
        return f"[command.{key}] run = [...]" + (f", unless you meant command.{similar}" if similar else "")
    return "[allow] gh = true (only for pr.ci)" if field == "pr.ci" and not settings["gh"] else ""


def link_grant(host: str) -> str:
    return f'[allow] links = ["{host}"]'


def links(findings: list[Findings], layout: Layout, settings: Settings) -> Iterator[Need]:
    addresses = dict.fromkeys(layout.addresses())
    policy = LinkPolicy(set(settings["link_hosts"]), list(addresses))
    for found in findings:
        for url, at in found.links:
            start, address = literal_start(url), literal_address(url)
            if address and address in addresses and not policy.allows(address):
                yield Need(found.source, at, start, link_grant(str(host_of(address))))
            elif is_literal(url):
                yield Need(found.source, at, start)
            elif url_field(url) in TRUSTED_URLS:
                yield Need(found.source, at, f"the host of {url_field(url)}")
            elif (host := host_of(start)) and start[len("https://") :].lower() != host:
                grant = "" if host in settings["link_hosts"] else link_grant(host)
                yield Need(found.source, at, f"{host}, with your data in the address", grant)
            else:
                grant = "" if settings["link_hosts"] else link_grant("HOST")
                yield Need(found.source, at, "an address worked out from your data", grant)

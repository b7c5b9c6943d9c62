"""Finds what a theme reads, where its links point, and which grants in the config those need."""

import shlex
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Literal

from statusline_theme.drawing.links import LinkPolicy, host_of
from statusline_theme.sources.base import NO_GRANTS
from statusline_theme.sources.grants import Grants
from statusline_theme.template.findings import TRUSTED_URLS, Findings
from statusline_theme.template.literals import first_field, is_literal, literal_address, literal_start
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.run_words import as_shell_line
from statusline_theme.theme.config.settings import Settings
from statusline_theme.userfiles.problems import closest_name
from statusline_theme.userfiles.tree import Node

GrantKind = Literal["env", "links", "gh", "command"]
GRANT_KINDS: tuple[GrantKind, ...] = ("env", "links", "gh", "command")
# This stands for the host of a link whose whole address is worked out from data. A real one is in lower case.
UNKNOWN_HOST = "HOST"


@dataclass(frozen=True)
class Grant:
    """One thing that the config can allow: a variable, a host to link to, `gh`, or a command."""

    kind: GrantKind
    name: str = ""
    # What a command runs. It is empty where a theme asks for the command, since a theme cannot say that.
    line: str = ""

    @property
    def allow_command(self) -> str:
        """The command that gives this grant. A theme chooses the name, so it is quoted for the shell."""
        words = shlex.join(filter(None, ["statusline-theme", "allow", self.kind, self.name]))
        return f"{words} 'YOUR LINE'" if self.kind == "command" else words

    @property
    def meaning(self) -> str:
        """What the grant lets a theme do, as the words after "may"."""
        meanings = {
            "env": f"read the variable {self.name}",
            "links": f"link to {self.name}",
            "gh": "look up pull requests with gh",
            "command": f"show the command {self.name}",
        }
        return meanings[self.kind]


@dataclass(frozen=True)
class Use:
    """A field that a template reads, or an address that it links to. `at` is an offset in the template."""

    source: Node
    at: int
    what: str
    # What the config lacks for it, if anything.
    grant: Grant | None = None


def given_grants(grants: Grants) -> list[Grant]:
    """Return each thing that the config allows."""
    given = [Grant("env", name) for name in grants["env"]]
    given += [Grant("links", host) for host in grants["links"]]
    if grants["gh"]:
        given.append(Grant("gh"))
    for name, command in grants["commands"].items():
        given.append(Grant("command", name, as_shell_line(command["run"])))
    return given


def missing_grants(compiled: Compiled, settings: Settings, findings: list[Findings] | None = None) -> dict[Grant, Use]:
    """Return the grants that these templates lack, each with its first use. By default, those of the whole theme.

    What a stock segment merely adds where it is granted does not count.
    """
    if findings is None:
        findings = findings_in_use(compiled)
    stock_file = compiled.lineage[0].file
    missing: dict[Grant, Use] = {}
    for use in [*fields_read(findings, settings), *links(findings, compiled, settings)]:
        if use.grant and use.source.file is not stock_file:
            missing.setdefault(use.grant, use)
    return missing


def needed_grants(compiled: Compiled, settings: Settings, findings: list[Findings] | None = None) -> dict[Grant, Use]:
    """Return the grants that these templates need, whether or not the config has them."""
    ungranted = copy(settings)
    ungranted.grants = NO_GRANTS
    return missing_grants(compiled, ungranted, findings)


def findings_in_use(compiled: Compiled) -> list[Findings]:
    """Return the findings of the templates that a render evaluates.

    These are the line's, and those of each other surface that the theme has changed from `base`.
    """
    layout = compiled.layout
    base_file = compiled.lineage[0].file
    findings: list[Findings] = []
    for surface, rows in layout.rows.items():
        segments = [layout.segments[name] for name in layout.used[surface]]
        nodes = rows + [segment.node for segment in segments]
        if surface != "line" and all(node.file is base_file for node in nodes):
            continue
        conditions = [row.get("when") for row in rows]
        findings += [found for found in layout.row_findings if found.source in conditions]
        findings += [found for segment in segments for found in segment.findings]
    return findings


def fields_read(findings: list[Findings], settings: Settings) -> Iterator[Use]:
    """Yield each field that these templates read, with the grant that the config lacks for it."""
    for found in findings:
        for name, at in found.reads.items():
            yield Use(found.source, at, name, _grant_lacking(name, settings))


def _grant_lacking(field: str, settings: Settings) -> Grant | None:
    """Return the grant that the config lacks for a field to have a value, if any."""
    group, _, key = field.partition(".")
    if group == "env" and key and key not in settings.grants["env"]:
        return Grant("env", key)
    if group == "command" and key and key not in settings.grants["commands"]:
        return Grant("command", key)
    if field == "pr.ci" and not settings.grants["gh"]:
        return Grant("gh")
    return None


def grant_for(field: str, settings: Settings) -> str:
    """Return the command that grants what a field lacks, for a message, or "" if it lacks nothing."""
    grant = _grant_lacking(field, settings)
    if not grant:
        return ""
    advice = f"`{grant.allow_command}`"
    if grant.kind == "command" and (similar := closest_name(grant.name, settings.grants["commands"])):
        return f"{advice}, unless you meant command.{similar}"
    return advice


def link_grant(host: str) -> str:
    """Return the command that allows links to a web host, for a message."""
    return f"`{Grant('links', host).allow_command}`"


def links(findings: list[Findings], compiled: Compiled, settings: Settings) -> Iterator[Use]:
    """Yield each link in these templates, with where it points and the grant that the config lacks for it."""
    granted_hosts = settings.grants["links"]
    addresses = dict.fromkeys(compiled.theme["addresses"])
    policy = LinkPolicy(set(granted_hosts), list(addresses))
    for found in findings:
        for url, at in found.links:
            start = literal_start(url)
            address = literal_address(url)
            host = host_of(start)
            if address and address in addresses and not policy.allows(address):
                yield Use(found.source, at, start, Grant("links", str(host_of(address))))
            elif is_literal(url):
                yield Use(found.source, at, start)
            elif first_field(url) in TRUSTED_URLS:
                yield Use(found.source, at, f"the host of {first_field(url)}")
            elif host and start[len("https://") :].lower() != host:
                # The literal text goes on past the host, so no data can make the host's name longer.
                grant = None if host in granted_hosts else Grant("links", host)
                yield Use(found.source, at, f"{host}, with your data in the address", grant)
            else:
                grant = None if granted_hosts else Grant("links", UNKNOWN_HOST)
                yield Use(found.source, at, "an address worked out from your data", grant)

"""Writes grants into the config and takes them out, and tries a command before it is granted."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from statusline_theme import hosts, sources
from statusline_theme.customize.open_theme import file_at
from statusline_theme.errors import UserError
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.preview.grants import Grant, GrantKind
from statusline_theme.sources.base import Query
from statusline_theme.sources.grants import Grants
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.compile import compile_config
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.draft import Draft
from statusline_theme.userfiles.problems import quoted

# For each kind of grant that has a name: what the name must match, and what to call it if it does not.
_NAMES = {
    "env": (r"[^\s=$,*]{1,200}", "a variable's name, such as AWS_PROFILE"),
    "links": (r"[a-z0-9][a-z0-9.-]*(:[0-9]+)?", "a host name, such as jira.example.com"),
    "command": (r"[\w-]{1,60}", "a command's name: use letters, digits, - and _"),
}


class CommandOutput(NamedTuple):
    """What a command gave when it was tried: the text of its field, or else why it failed. It may give neither."""

    text: str | None
    error: str | None


def typed_grant(kind: GrantKind, name: str, line: str = "") -> Grant:
    """Return the grant that a user means, who may type `$NAME` or paste a whole address. Raise UserError for none."""
    meant = name.strip()
    if kind == "env":
        meant = meant.removeprefix("$").removeprefix("env.")
    elif kind == "links":
        meant = _host_in(meant)
    pattern, expected = _NAMES[kind]
    if not re.fullmatch(pattern, meant, re.ASCII):
        raise UserError(f"{quoted(name)} is not {expected}")
    return Grant(kind, meant, line.strip())


def _host_in(address: str) -> str:
    """Return the host of an address as links are compared with it, or "" if the address cannot be read."""
    try:
        host = urlsplit(address if "://" in address else f"//{address}").netloc
    except ValueError:
        return ""
    return host.lower().removesuffix(":443")


def give(config: Draft, grant: Grant) -> None:
    """Put a grant into the config. A command that is there already gets the new line, and keeps its other keys."""
    if grant.kind == "command":
        if not grant.line:
            raise UserError(f"the command {grant.name} needs a line to run")
        config.set(("command", grant.name, "run"), grant.line)
    elif grant.kind == "gh":
        config.set(("allow", "gh"), True)
    elif _without(config, grant) == _listed(config, grant.kind):
        config.set(("allow", grant.kind), [*_listed(config, grant.kind), grant.name])


def take_back(config: Draft, grant: Grant) -> None:
    """Take a grant out of the config, if it is there."""
    if grant.kind == "command":
        config.set(("command", grant.name), None)
    elif grant.kind == "gh":
        config.set(("allow", "gh"), None)
    elif (others := _without(config, grant)) != _listed(config, grant.kind):
        config.set(("allow", grant.kind), others or None)


def _listed(config: Draft, kind: GrantKind) -> list[str]:
    """Return the variables or the hosts that the config lists. Raise UserError if it has something else there."""
    listed = config.get(("allow", kind)) or []
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise UserError(f"{config.path}: allow.{kind} is not an array of names; `statusline-theme check` says more")
    return [str(name) for name in listed]


def _without(config: Draft, grant: Grant) -> list[str]:
    """Return the names that the config lists beside this grant's. The case of a host's name does not count."""
    listed = _listed(config, grant.kind)
    return [name for name in listed if grant.name != (name.lower() if grant.kind == "links" else name)]


def grants_with(environment: Environment, more: Iterable[Grant]) -> Grants:
    """Return what the config would allow with these grants added. Nothing is written."""
    config = Draft(Path(environment.config_file))
    for grant in more:
        give(config, grant)
    return compile_config(Loader(environment), file_at(config.path, config.text or ""))["grants"]


def try_command(environment: Environment, grants: Grants, name: str) -> CommandOutput:
    """Run a granted command in the working folder just as a render would, but wait for it, and store nothing."""
    field = f"command.{name}"
    fields = Fields({"dir": {"path": environment.folder}})
    query = Query(
        environment,
        hosts.named("claude"),
        "line",
        Payload({}),
        fields,
        environment.clock(),
        reads=[field],
        grants=grants,
        live=False,
        wait=None,
    )
    sources.gather(query, ["commands"])
    return CommandOutput(fields.text(field), query.error_of(field) or query.failures.get("commands"))

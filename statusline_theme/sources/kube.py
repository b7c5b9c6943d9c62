"""The name of the current Kubernetes context, from the files that kubectl would read.

Those files hold credentials. Nothing of them leaves this module but that one name.
"""

import functools
import json
import os
import re

from statusline_theme import limits
from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.base import EVERY_SCENARIO, Finding, Query, Source
from statusline_theme.system import files
from statusline_theme.values import Facts

_LARGEST_FILE = 1 << 24
_FIRST_KEY = re.compile(r"^(?P<indent> *)[\"'\w]", re.MULTILINE)
# A YAML parser would take longer than a whole render. The value may be quoted, and a long one may be on the next line.
_CURRENT_CONTEXT = r"""(?mx)
    ^{indent} ["']?current-context["']? [ ]*: [ \t]*
    (?: (?:[>|][-+]?)? [ \t]* \r?\n {indent}[ ]+ )?
    (?: "(?P<double>[^"\n]*)" | '(?P<single>[^'\n]*)' | (?P<plain>[^\s\#].*?) )?
    (?: [ \t]*(?<=[ \t])\#.* )? [ \t\r]*$
"""
_YAML_NULLS = ("null", "~")
# How the tools of the cloud providers name a context. The group is the cluster's own name.
_GENERATED_NAMES = (
    r"arn:[\w-]+:eks:.*:cluster/(.+)",
    r"(?:.*@)?([^.@]+)\.[\w-]+\.eksctl\.io",
    r"(?:gke|connectgateway)_[^_]+_(?:[^_]+_)?([^_]+)",
    r"[^/]*/([^/]+):\d+/.+",  # OpenShift has NAMESPACE/SERVER:PORT/USER.
)
# The number of an account at AWS or Alibaba, or the id of an Azure subscription.
_ACCOUNT_ID = re.compile(r"[-_.:@/]?(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{12,})", re.IGNORECASE)


class Kube(Source):
    """Gives the name of the current Kubernetes context, without running kubectl."""

    summary = "`current-context` in the files of `KUBECONFIG`, or in `~/.kube/config`"
    fields = {
        "kube.context": Field("text", "The current Kubernetes context's name"),
        "kube.short": Field("text", "That name without a cloud's account, project or region"),
    }
    samples = {EVERY_SCENARIO: {"kube.context": "gke_example_europe-west1_staging", "kube.short": "staging"}}

    def gather(self, query: Query) -> Facts:
        """Return the `kube` fields. As with kubectl, the first file that sets a context decides."""
        for path in _config_files(query):
            stamp = files.stamp(path)
            if not stamp:
                continue
            context = _context_in(path, stamp)
            if context is None:
                return {}  # This file may set one, so that of a later file could be the wrong cluster.
            if context:
                return {"kube.context": context, "kube.short": _short_name(context)}
        return {}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return the context's short name, or where none was found, if the theme shows it."""
        if not in_use:
            return []
        if query.fields.get("kube.context"):
            return [Finding("ok", f"kube: {query.fields.text('kube.short') or 'a context is set'}")]
        return [Finding("note", f"kube: no current context can be read from {', '.join(_config_files(query))}")]


def _config_files(query: Query) -> list[str]:
    """Return the paths that kubectl would read in the session's folder, in its order."""
    environment = query.environment
    listed = environment.variable("KUBECONFIG")
    if not listed:
        return [f"{environment.home}/.kube/config"]
    folder = query.fields.text("dir.path") or environment.folder
    return [files.resolved(folder, path) for path in listed.split(os.pathsep) if path]


@functools.lru_cache(maxsize=64)
def _context_in(path: str, stamp: files.Stamp) -> str | None:
    """Return the context that a file sets, "" if it sets none, or None if it cannot be read.

    The answer is kept until the file's `stamp` changes.
    """
    data = files.read(path, _LARGEST_FILE, follow=True)
    if data is None:
        return "" if path == os.devnull else None
    try:
        text = data.decode(json.detect_encoding(data), errors="replace")
        is_json = text.lstrip().startswith("{")
        context = Tree(json.loads(text)).text("current-context") if is_json else _context_in_yaml(text)
    except (ValueError, RecursionError):
        return None
    return (context or "")[: limits.PAYLOAD_TEXT]


def _context_in_yaml(text: str) -> str | None:
    """Return the value of the top-level key `current-context` in a YAML text, if it has one."""
    first_key = _FIRST_KEY.search(text)
    indent = re.escape(first_key["indent"]) if first_key else ""
    found = re.search(_CURRENT_CONTEXT.format(indent=indent), text)
    if not found or found["plain"] in _YAML_NULLS:
        return None
    return found["double"] or found["single"] or found["plain"]


def _short_name(context: str) -> str | None:
    """Return the cluster's own name from a context's, without any account's id."""
    name = context
    for pattern in _GENERATED_NAMES:
        if found := re.fullmatch(pattern, context):
            name = found[1]
            break
    return _ACCOUNT_ID.sub("", name).strip("-_.:@/") or None


SOURCE = Kube()

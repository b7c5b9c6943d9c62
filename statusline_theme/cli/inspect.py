"""The `inspect` command, which shows the fields that a template would see."""

import json
from collections.abc import Iterator

from statusline_theme import hosts, limits
from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, say
from statusline_theme.cli.loading import warn_of_config_error
from statusline_theme.engine import Request, render
from statusline_theme.hosts.fields.payload import parse_payload
from statusline_theme.preview.last import last_payloads
from statusline_theme.preview.scenarios import scenario_named
from statusline_theme.serve import records
from statusline_theme.serve.client import read_payload
from statusline_theme.sources.catalog import ROOTS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file, load_theme
from statusline_theme.values import Value

# A person's pipeline may be slower to send the payload than a host is.
_STDIN_SECONDS = limits.STDIN_SECONDS * 4


def command(
    as_json: options.AsJson = False,
    host: options.HostName = None,
    now: options.Now = None,
    scenario: options.Scenario = None,
    last: options.Last = False,
) -> None:
    """Show the fields of the payload on standard input or, in a terminal, of a sample."""
    environment = Environment()
    sender = hosts.named(host) if host else None
    if not scenario and not last and can_ask():
        scenario = "busy"
        say(("No payload on standard input, so this is the sample 'busy'. --last shows your own.", "dim"), error=True)
    # Nothing is drawn, so the user's theme is left alone: it may be broken, or slow to compile.
    theme = load_theme(environment, default_file(), {})["theme"]
    if scenario:
        request = scenario_named(scenario, host).request(theme)
    else:
        if last:
            sender, payload = last_payloads(environment, sender)[0]
            environment = records.environment_of_last_call(environment, sender)
        else:
            payload = parse_payload(read_payload(_STDIN_SECONDS))
        request = Request(payload, host=sender, now=now, theme=theme, also_read=ROOTS)
    result = render(request, environment)
    warn_of_config_error(result.settings)
    known = result.fields.data | {"width": result.width, "raw": None}
    fields: dict[str, Value] = {root: known[root] for root in ROOTS if known.get(root) is not None}
    if as_json:
        print(json.dumps(fields, indent=2))
        return
    rows = list(_flatten("", fields))
    longest = max(len(name) for name, _ in rows)
    for name, value in rows:
        say((name.ljust(longest + 2), "cyan"), value)


def _flatten(name: str, value: Value) -> Iterator[tuple[str, str]]:
    """Yield the dotted name and the JSON text of each plain value inside this one."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _flatten(f"{name}.{key}".lstrip("."), member)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        for index, item in enumerate(value):
            yield from _flatten(f"{name}[{index}]", item)
    else:
        shown = round(value, 4) if isinstance(value, float) else value
        yield name, json.dumps(shown, ensure_ascii=False)

"""Reads the payloads that hosts last sent, for `--last`."""

from dataclasses import dataclass
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.engine import Request, payload_fields
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload, parse_payload
from statusline_theme.serve import records
from statusline_theme.sources.last_payloads import last_payload_file
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.model import Theme


@dataclass
class LastCall:
    """A host's last real call, which takes a scenario's place in a preview and has the facts of this machine."""

    host: Host
    payload: Payload
    name = "last"
    prompt = ""

    @property
    def description(self) -> str:
        """Return the host's title, as the heading of the preview."""
        return self.host.title

    def environment_at_call(self, environment: Environment) -> Environment:
        """Return the environment with the config folder that the host had at the call, which may choose a profile."""
        return records.environment_of_last_call(environment, self.host)

    def settings(self, environment: Environment, choices: Choices) -> Settings:
        """Return the settings that the call got, with its host's and its profile's choices."""
        environment = self.environment_at_call(environment)
        fields = payload_fields(environment, self.host, self.payload, environment.clock())
        return load_settings(environment, self.host.name, choices, fields=fields)

    def request(self, theme: Theme, width: int, choices: Choices) -> Request:
        """Return the request that renders a theme with this call's payload."""
        return Request(self.payload, host=self.host, width=width, choices=choices, theme=theme)


def last_payloads(environment: Environment, only: Host | None = None) -> list[tuple[Host, Payload]]:
    """Return each host with its last payload, the newest first. Raise UserError if no host has called yet."""
    candidates = [only] if only else hosts.every()
    paths = {host: Path(last_payload_file(environment, host.name)) for host in candidates}
    called = [host for host in candidates if paths[host].exists()]
    if not called:
        raise UserError("no host has called yet, so there is no last payload; run `statusline-theme install` first")
    called.sort(key=lambda host: paths[host].stat().st_mtime, reverse=True)
    return [(host, parse_payload(paths[host].read_bytes())) for host in called]

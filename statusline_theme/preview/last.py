"""The payloads that hosts last sent, for `--last`."""

from dataclasses import dataclass
from pathlib import Path

from statusline_theme import hosts
from statusline_theme.engine import Request, payload_fields
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload, parse_payload
from statusline_theme.serve import records
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import Settings, load_settings
from statusline_theme.theme.model import Theme


@dataclass
class LastCall:
    """Takes a scenario's place in a preview, with the facts of this machine."""

    host: Host
    payload: Payload
    name = "last"
    prompt = ""

    @property
    def description(self) -> str:
        return self.host.title

    def as_it_was(self, environment: Environment) -> Environment:
        """With the config folder that the host then had, by which a profile may be chosen."""
        return records.environment_of_last_call(environment, self.host)

    def settings(self, environment: Environment, choices: Choices) -> Settings:
        """Those that the call got, with its host's and its profile's choices."""
        then = self.as_it_was(environment)
        fields = payload_fields(then, self.host, self.payload, then.clock())
        return load_settings(then, self.host.name, choices, fields=fields)

    def request(self, theme: Theme, width: int, choices: Choices) -> Request:
        return Request(self.payload, host=self.host, width=width, choices=choices, theme=theme)


def last_payloads(environment: Environment, only: Host | None = None) -> list[tuple[Host, Payload]]:
    """Each host's last payload, the newest first."""
    paths = {
        host: Path(records.last_payload_file(environment, host.name)) for host in ([only] if only else hosts.every())
    }
    called = sorted((host for host in paths if paths[host].exists()), key=lambda host: -paths[host].stat().st_mtime)
    if not called:
        raise UserError("no host has called yet, so there is no last payload; run `statusline-theme install` first")
    return [(host, parse_payload(paths[host].read_bytes())) for host in called]

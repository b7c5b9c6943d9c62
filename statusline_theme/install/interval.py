"""How often a host should call the line. Claude Code does not call it when a tool starts or ends."""

from statusline_theme import sources
from statusline_theme.engine import payload_fields
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.serve.alerts import WAIT_FIELDS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file
from statusline_theme.theme.compile import compile_or_default
from statusline_theme.theme.config.profiles import possible
from statusline_theme.theme.config.settings import Settings, load_settings

USUAL_SECONDS = 10
QUICK_SECONDS = 2
_ACTIVITY = "activity.source"


def depends_on_theme(host: Host) -> bool:
    return bool(host.slots["line"].interval) and sources.named(_ACTIVITY).serves(host.name)


def wanted_seconds(environment: Environment, host: Host) -> int:
    """For the settings file that the host uses in this environment, whichever `[[profile]]` may apply there."""
    if not depends_on_theme(host):
        return USUAL_SECONDS
    config, facts = load_settings(environment).config, payload_fields(environment, host, Payload({}), 0)
    reads = config["alert_reads"]
    if config["resident"] and host.has_state_file:
        reads -= set(WAIT_FIELDS)  # The resident watches that file for a wait.
    needed = sources.needed_for(reads)
    for profile in possible(environment, config["profiles"], facts):
        settings = Settings(environment, config, host.name, {}, profile)
        # Not through the cache, since a dry run writes nothing.
        loaded, _ = compile_or_default(environment, settings.theme, settings.appearance, default_file())
        needed += loaded["theme"]["surfaces"]["line"]["sources"]
    return QUICK_SECONDS if _ACTIVITY in needed else USUAL_SECONDS


def reason_for(seconds: int) -> str:
    if seconds == QUICK_SECONDS:
        return "the theme or an alert reads what the agent is doing"
    return "nothing reads what the agent is doing"

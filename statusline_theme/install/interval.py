"""How often a host should call the line. Claude Code does not call it when a tool starts or ends."""

from statusline_theme import sources
from statusline_theme.config.settings import load_settings
from statusline_theme.hosts.base import Host
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file
from statusline_theme.theme.compile import compile_or_default

USUAL_SECONDS = 10
QUICK_SECONDS = 2
_ACTIVITY = "activity.source"


def depends_on_theme(host: Host) -> bool:
    return bool(host.slots["line"].interval) and sources.named(_ACTIVITY).serves(host.name)


def wanted_seconds(environment: Environment, host: Host) -> int:
    if not depends_on_theme(host):
        return USUAL_SECONDS
    settings = load_settings(environment, host.name)
    # Not through the cache, since a dry run writes nothing.
    loaded, _ = compile_or_default(environment, settings.theme, settings.appearance, default_file())
    line = loaded["theme"]["surfaces"]["line"]
    return QUICK_SECONDS if _ACTIVITY in line["sources"] + settings.config["alert_sources"] else USUAL_SECONDS


def reason_for(seconds: int) -> str:
    if seconds == QUICK_SECONDS:
        return "the theme or an alert reads what the agent is doing"
    return "nothing reads what the agent is doing"

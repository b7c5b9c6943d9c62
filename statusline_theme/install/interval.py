"""Decides how often a host should call the line.

Claude Code does not call it when a tool starts or ends, so a theme that shows such activity needs a quick timer.
"""

from statusline_theme import limits, sources
from statusline_theme.engine import payload_fields
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.serve.approval_watch import WATCHED_HOSTS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import default_file, load_theme
from statusline_theme.theme.compile import compile_or_default
from statusline_theme.theme.config.profiles import possible_profiles
from statusline_theme.theme.config.settings import Settings, load_settings

USUAL_SECONDS = limits.USUAL_REFRESH_SECONDS
QUICK_SECONDS = limits.QUICK_REFRESH_SECONDS
_ACTIVITY_SOURCE = "activity.source"
_TURNS_SOURCE = "activity.turns"
# For an alert, the resident watches the host's files for changes in these.
_WATCHED_FIELDS = {"session.needs_approval", "session.waiting_for", "session.waited", "session.last_turn"}


def depends_on_theme(host: Host) -> bool:
    """Whether the host has a refresh interval that a theme may need to be quick."""
    slot = host.slots.get("line")
    return bool(slot and slot.interval) and sources.named(_ACTIVITY_SOURCE).serves(host.name)


def wanted_seconds(environment: Environment, host: Host, use_cache: bool = True) -> int:
    """Return the refresh interval that the themes and alerts need, whichever `[[profile]]` may apply.

    The answer is for the settings file that the host uses in this environment.
    """
    if not depends_on_theme(host):
        return USUAL_SECONDS
    config = load_settings(environment).config
    alert_reads = config["alert_reads"]
    if config["resident"] and host.name in WATCHED_HOSTS:
        alert_reads = alert_reads - _WATCHED_FIELDS
    needed_sources = sources.needed_for(alert_reads)
    fields = payload_fields(environment, host, Payload({}), 0)
    for profile in possible_profiles(environment, config["profiles"], fields):
        settings = Settings(environment, config, host.name, {}, profile)
        if use_cache:
            loaded = load_theme(environment, settings.theme, settings.appearance)
        else:
            loaded, _ = compile_or_default(environment, settings.theme, settings.appearance, default_file())
        needed_sources += loaded["theme"]["surfaces"]["line"]["sources"]
    return QUICK_SECONDS if {_ACTIVITY_SOURCE, _TURNS_SOURCE}.intersection(needed_sources) else USUAL_SECONDS


def reason_for(seconds: int) -> str:
    """Return why this interval was chosen, as a clause for a message."""
    if seconds == QUICK_SECONDS:
        return "the theme or an alert reads what the agent is doing"
    return "nothing reads what the agent is doing"

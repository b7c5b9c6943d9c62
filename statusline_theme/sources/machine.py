"""Who the user is, which machine this is, and whether the session came in over ssh."""

import functools
import os
import socket
import sys
from contextlib import suppress

from statusline_theme.hosts.fields.field import Field
from statusline_theme.sources.base import EVERY_SCENARIO, Finding, Query, Source
from statusline_theme.values import Facts

if sys.platform != "win32":
    import pwd

_SSH_VARIABLES = ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")


class Machine(Source):
    """Gives the names of the user and of the machine, as a shell's prompt shows them."""

    summary = "The names of the user and the machine, and whether ssh has set its variables"
    fields = {
        "machine.user": Field("text", "The user's login name"),
        "machine.name": Field("text", "The machine's name, without its domain"),
        "machine.ssh": Field("flag", "The host was started over ssh"),
    }
    samples = {EVERY_SCENARIO: {"machine.user": "user", "machine.name": "laptop", "machine.ssh": False}}

    def gather(self, query: Query) -> Facts:
        """Return the `machine` fields."""
        variable = query.environment.variable
        return {
            "machine.user": _name_in_user_database() or variable("USER") or variable("USERNAME"),
            "machine.name": _without_domain(socket.gethostname()) or None,
            "machine.ssh": any(map(variable, _SSH_VARIABLES)),
        }

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return no findings, since nothing can be set up wrongly and a report may be pasted anywhere."""
        return []


@functools.cache
def _name_in_user_database() -> str | None:
    """Return the name that `whoami` prints, if the system lists one. After `su`, `USER` still names the old user."""
    if sys.platform != "win32":
        with suppress(KeyError):
            return pwd.getpwuid(os.geteuid()).pw_name
    return None


def _without_domain(name: str) -> str:
    """Return a machine's name up to its first dot. On some networks the name is an address, which stays whole."""
    is_address = name.replace(".", "").isdigit()
    return name if is_address else name.partition(".")[0]


SOURCE = Machine()

"""Shows a notification: on the desktop, or else in tmux, or else in the terminal.

Only the background process of an alert imports this package, so a resident does not grow by it.
"""

from dataclasses import dataclass, field

from statusline_theme.serve.notifiers import desktop, terminal
from statusline_theme.serve.notifiers.notification import Notification
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

# Each returns the way that the notification went, or raises ProgramError with the reason why it could not go.
_NOTIFIERS = {"the desktop": desktop.notify, "tmux": terminal.notify_in_tmux, "the terminal": terminal.notify}


@dataclass
class Delivery:
    """The way that a notification went, if any, and why it went none of the ways before that."""

    way: str | None = None
    failures: list[str] = field(default_factory=list)


def notify(environment: Environment, notification: Notification) -> Delivery:
    """Show the notification in the first way that works."""
    delivery = Delivery()
    for place, notifier in _NOTIFIERS.items():
        try:
            delivery.way = notifier(environment, notification)
        except ProgramError as error:
            delivery.failures.append(f"not through {place}: {error}")
        else:
            break
    return delivery

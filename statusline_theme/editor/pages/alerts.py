"""The dialog that turns the ready alerts on and off."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from rich.text import Text

from statusline_theme.customize import alerts
from statusline_theme.customize.alerts import READY_ALERTS
from statusline_theme.editor.colors import BAD, GOOD, QUIET
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import KeyBinding, MenuItem
from statusline_theme.editor.pages.dialog import Dialog
from statusline_theme.install.own_hosts import own_hosts
from statusline_theme.preview.styled_text import styled_text
from statusline_theme.serve.notifiers import Delivery, notify
from statusline_theme.serve.notifiers.notification import TEST_MESSAGE, Notification
from statusline_theme.userfiles.draft import Draft


class AlertsDialog(Dialog):
    """Lists the ready alerts and the user's own. They are no part of a theme, so a change is saved at once."""

    accept_label = "turn on or off"

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor, "Alerts", "A notification for all your hosts. Each change here is saved at once.")
        self._environment = editor.session.environment
        # The test notification, which a slow desktop must not let hold up the screen.
        self._test: Future[Delivery] | None = None
        self._list_alerts()

    @property
    def is_waiting(self) -> bool:
        """Whether a test notification is on its way."""
        return self._test is not None

    def update(self) -> None:
        """Say which way the test notification went, once that is known."""
        if self._test and self._test.done():
            delivery = self._test.result()
            self._test = None
            if delivery.way:
                self.editor.say(f"Sent through {delivery.way}.")
            else:
                self.editor.say(f"Not sent: {'; '.join(delivery.failures)}.", BAD)

    def keys(self) -> list[KeyBinding]:
        """Return the dialog's bindings, with Space for Enter and the key that sends a test."""
        return [*super().keys(), KeyBinding("space", self.accept), KeyBinding("t", self._send_test, "send a test")]

    def _list_alerts(self) -> None:
        """Read the config, and make an item for each ready alert and for each of the user's own."""
        tables = alerts.alert_tables(Draft(Path(self._environment.config_file)))
        names_on = [alerts.ready_name(table) for table in tables]
        host_names = own_hosts(self._environment)
        items = []
        for name, ready in READY_ALERTS.items():
            is_on = name in names_on
            limits = "; ".join(alerts.limits_of(self._environment, name, host_names))
            detail = _detail(is_on, ready.meaning)
            items.append(MenuItem(name, detail, partial(self._switch, name, is_on), description=limits))
        for number, table in enumerate(tables, 1):
            if not alerts.ready_name(table):
                advice = f"Change it in your config, or run `statusline-theme alert remove {number}`."
                items.append(MenuItem("your own", _detail(True, str(table.get("when"))), description=advice))
        self.menu.set_items(items)

    def _switch(self, name: str, is_on: bool) -> None:
        """Turn a ready alert off if it is on, and else on."""
        change = alerts.remove_alerts if is_on else alerts.add_alerts
        change(self._environment, [name])
        self.editor.has_saved_alerts = True
        self.editor.say(f"Saved: {name} is {'off' if is_on else 'on'}.")
        self._list_alerts()

    def _send_test(self) -> None:
        """Start to send a test notification."""
        notification = Notification("statusline-theme", TEST_MESSAGE, os.getpid())
        self._test = self._test or ThreadPoolExecutor(1).submit(notify, self._environment, notification)


def _detail(is_on: bool, condition: str) -> Text:
    """Return whether an alert is on, and when it sounds."""
    return styled_text(("on ", GOOD) if is_on else ("off", QUIET), f"  when {condition}")

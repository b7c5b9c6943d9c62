"""The editor's page of alerts."""

import tomllib

from helpers import config, eventually

from statusline_theme.customize.alerts import READY_ALERTS
from statusline_theme.editor.pages import alerts
from statusline_theme.serve.notifiers import Delivery


def test_alerts_are_switched_at_once_and_survive_a_save_of_the_theme(open_editor):
    path = config('[[alert]]\nwhen = "cost.usd > 5"\nrun = ["true"]\n')
    screen = open_editor()
    assert "A alerts" in screen.text
    screen.press("d A enter down enter down enter enter")
    assert "on   when a session needs" in screen.row_with("waiting")
    assert "off  when" in screen.row_with("context is 80%")
    assert "cost.usd > 5" in screen.row_with("your own")
    screen.press("escape ctrl+s")
    saved = tomllib.loads(path.read_text("utf-8"))
    assert saved["theme"] == "my-default"
    assert saved["alert"][1:] == [READY_ALERTS["waiting"].table, READY_ALERTS["finished"].table]


def test_a_test_says_which_way_it_went(open_editor, monkeypatch):
    monkeypatch.setattr(alerts, "notify", lambda *_: Delivery("tmux's status bar"))
    screen = open_editor().press("A t")
    eventually(lambda: "Sent through tmux's status bar." in screen.text)

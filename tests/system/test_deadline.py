"""Work against the clock."""

import threading
import time

import pytest

from statusline_theme.system.deadline import Late, within


def test_late_work_is_stopped():
    stopped, give_up = threading.Event(), time.monotonic() + 10

    def work():
        try:
            while time.monotonic() < give_up:
                pass
        finally:
            stopped.set()

    with pytest.raises(Late):
        within(0.1, work)
    assert stopped.wait(2)

"""Running another program."""

import os
import time

from helpers import needs_sh

from statusline_theme.system import programs


@needs_sh
def test_a_program_that_ended_in_time_is_not_late_because_we_were_busy():
    def busy():
        time.sleep(1)

    assert programs.run("it", "echo done", 0.1, dict(os.environ), None, b"", False, busy) == b"done\n"

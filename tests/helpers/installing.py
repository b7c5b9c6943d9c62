"""What the tests of `install` and `uninstall` share."""

from statusline_theme.install.doctor.report import examine
from statusline_theme.system.environment import Environment

# A status line that was there before ours.
THEIRS = {"type": "command", "command": "cat", "padding": 2, "refreshInterval": 1}


def diagnosis(host):
    return [finding for _, findings in examine(Environment(), [host]) for finding in findings]

"""The listener for this operating system."""

import sys

if sys.platform == "win32":
    from statusline_theme.serve.windows_listener import Listener, remove_if_abandoned, wake
else:
    from statusline_theme.serve.unix_listener import Listener, remove_if_abandoned, wake

__all__ = ["Listener", "remove_if_abandoned", "wake"]

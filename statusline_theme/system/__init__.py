"""The operating system: files, locks, programs and processes, where no library does the job."""

import sys

WINDOWS = sys.platform == "win32"

"""What the launcher script does when the package or one of its dependencies cannot be imported.

`install` copies this file to the script's side, where it outlives the package, so it needs only the standard library.
"""

import os
import site
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module

NOTICE = "statusline-theme: package not found; reinstall it, then run `statusline-theme install` or `uninstall`"
# An -X option and a variable, which keep a retry and a chained command from starting themselves again.
_SECOND_TRY = "statusline_theme_second_try"
_CHAINED = "STATUSLINE_THEME_CHAINED"


def start(launcher: str, host_limits: dict[str, tuple[int, float]]) -> None:
    """Print the line if that is still possible, and else a notice. `host_limits` is each host's rows and seconds."""
    site.main()  # This finds a package that has moved.
    with suppress(ImportError):
        import_module("statusline_theme.launch").main(launcher)
    if not _ran_in_environment(launcher):
        _print_notice_and_chain(host_limits)


def _ran_in_environment(launcher: str) -> bool:
    """Run the launcher with the environment's own Python, which may be a new one. Return whether that worked."""
    if _SECOND_TRY in sys._xoptions:
        return False
    try:
        return subprocess.call([sys.executable, "-I", "-S", "-X", _SECOND_TRY, launcher, *sys.argv[1:]]) == 0
    except OSError:
        return False


def _print_notice_and_chain(host_limits: dict[str, tuple[int, float]]) -> None:
    """Print the fallback's notice and, where the host has room, the chained status line's rows."""
    options = dict(zip(sys.argv, sys.argv[1:], strict=False))
    if options.get("--surface") == "subagents":
        return  # Those rows are JSON, and without any the host draws its own.
    os.write(1, f"{NOTICE}\n".encode())
    rows, seconds = host_limits[options["--host"]]
    if rows > 1 and "--chain" in options and "--read-only" not in sys.argv and _CHAINED not in os.environ:
        sys.stdout.buffer.writelines(_chained_rows(options["--chain"], seconds)[: rows - 1])


def _chained_rows(command_file: str, seconds: float) -> list[bytes]:
    """Run the user's earlier status line, and return its rows, or none if it fails."""
    try:
        # The output goes to a file, since a child that the command leaves behind would hold a pipe open.
        with open(command_file, encoding="utf-8") as file, tempfile.TemporaryFile() as output:
            status = os.fstat(file.fileno())
            command = file.read()
            if sys.platform != "win32" and (status.st_mode & 0o022 or status.st_uid != os.geteuid()):
                return []
            in_bash = sys.platform == "win32" and "MSYSTEM" in os.environ
            subprocess.run(
                ["bash", "-c", command] if in_bash else command,
                shell=not in_bash,
                stdout=output,
                stderr=subprocess.DEVNULL,
                env=os.environ | {_CHAINED: "1"},
                timeout=seconds,
                check=True,
            )
            output.seek(0)
            return [row + b"\n" for row in output.read(65536).splitlines()]
    except (OSError, ValueError, subprocess.SubprocessError):
        return []

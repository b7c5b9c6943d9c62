"""The installed command, run without a shell, and what it imports."""

import ast
import shlex
from dataclasses import dataclass
from pathlib import Path

from helpers.commands import cli, installed_command
from helpers.files import write
from helpers.marks import WINDOWS

# All that a warm render may import from outside our package, beyond what a bare `python -I -S` has loaded.
# Every host's call pays for each, so measure before adding one.
_ALLOWED_ON_UNIX = {"_datetime", "_json", "_operator", "fcntl", "gc", "select"}
_OS_ON_WINDOWS = {"os", "os.path", "_collections_abc", "_stat", "_winapi", "genericpath", "ntpath", "stat"}
_ALLOWED_ON_WINDOWS = {"_datetime", "_json", "_operator", "gc", "msvcrt", *_OS_ON_WINDOWS}
_ALLOWED_TO_ASK_A_CONSOLE = {"ctypes", "ctypes._endian", "_ctypes", "struct", "_struct", "types"}
ALLOWED = _ALLOWED_ON_WINDOWS if WINDOWS else _ALLOWED_ON_UNIX

# Runs the launcher script, and reports as the process ends. It imports nothing that Python has not already loaded.
_PROBE = """\
import builtins, sys

def probe(before=set(sys.modules), importer=builtins.__import__):
    calls = sys.modules["nt" if sys.platform == "win32" else "posix"]

    def report(status, leave=calls._exit):
        new = [name for name in sys.modules if name not in before]
        loaders = {name: type(getattr(sys.modules[name], "__loader__", None)).__name__ for name in new}
        calls.write(2, ascii((loaders, builtins.__import__ is importer)).encode())
        leave(status)

    calls._exit = report

probe()
del sys.argv[0]
with open(sys.argv[0], "rb") as script:
    exec(script.read(), {"__name__": "__main__", "__file__": sys.argv[0]})
"""


@dataclass
class Imports:
    # The name of its loader's class, by module.
    loaders: dict
    import_is_untouched: bool

    def beyond_the_warm_path(self):
        """Our modules that did not come from the bundle, and others that are not allowed."""
        asks_console = "statusline_theme.system.windows_console" in self.loaders
        allowed = ALLOWED | _ALLOWED_TO_ASK_A_CONSOLE if asks_console else ALLOWED
        return [
            name
            for name, loader in self.loaders.items()
            if (loader != "BundleFinder" if name.partition(".")[0] == "statusline_theme" else name not in allowed)
        ]


def installed_words(**options):
    """Install for Claude Code, whose command is written for sh on every system, and split that."""
    cli("install", "--host", "claude", "--yes", **options)
    return [word.replace("$HOME", str(Path.home())) for word in shlex.split(installed_command())]


def line_of(words, payload):
    return cli("--color=none", command=words, stdin=payload).stdout.removesuffix("\n")


def imports_of(words, payload, *more):
    """What one run of the installed command imports."""
    script = words.index("render") - 1
    command = [*words[:script], str(write("~/probe.py", _PROBE)), *words[script:]]
    done = cli(*more, command=command, stdin=payload, env={"COLUMNS": "80"}, once=True)
    assert done.stdout.strip()
    return Imports(*ast.literal_eval(done.stderr))

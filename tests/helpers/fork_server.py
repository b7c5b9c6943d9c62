"""A program that loads the package once, and then runs each command that it is sent in a fork of itself.

`helpers/forked.py` starts it. It is a process of its own, and not a fork of pytest, so that no test's patches, caches
or threads reach a command.
"""

import gc
import os
import pkgutil
import socket
import sys
import tempfile
import time
import traceback
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import typer

import statusline_theme
from statusline_theme import hosts, launch, limits
from statusline_theme.install import installation
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme

# The editor needs a terminal, the next works only on Windows, and the last would run a command.
_NOT_LOADED = (".editor.", "windows", "__main__")


def preload():
    """Do what every command would otherwise repeat: import the package, and set up Typer and the compiler."""
    for module in pkgutil.walk_packages(statusline_theme.__path__, "statusline_theme."):
        if not any(part in module.name for part in _NOT_LOADED):
            import_module(module.name)
    load_typer()
    with tempfile.TemporaryDirectory() as home:
        load_theme(Environment({"HOME": home}), "default", {})
    # Each command must choose the temporary folder from its own variables.
    tempfile.tempdir = None
    # A fork would copy every page that the collector visits.
    gc.freeze()


def load_typer():
    """Run a command that does nothing, since Typer imports some of its libraries only when it reads arguments."""
    app = typer.Typer(add_completion=False)

    @app.command()
    def nothing(name: str, number: int = 0, path: Path | None = None):
        pass

    app(["name", "--number", "1", "--path", "."], standalone_mode=False)


def serve(channel):
    """Run one command at a time until the tests end. Answer each with its process id, and later its exit status."""
    connection = Connection(os.dup(channel.fileno()))
    while descriptors := socket.recv_fds(channel, 1, 4)[1]:
        request = connection.recv()
        child = os.fork()
        if child == 0:
            connection.close()
            channel.close()
            run_and_exit(request, descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        connection.send(child)
        connection.send(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


def run_and_exit(request, descriptors):
    """Run the command, and end as Python would, but without the slow teardown of its modules."""
    status = 1
    try:
        become_new_process(request, descriptors)
        skip_slow_steps(request["words"])
        launch.main()
        status = 0
    except SystemExit as ending:
        if isinstance(ending.code, int | None):
            status = ending.code or 0
        else:
            print(ending.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def become_new_process(request, descriptors):
    """Take on all that a process would have if the test had started it."""
    *streams, folder = descriptors
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    os.fchdir(folder)
    for descriptor in descriptors:
        os.close(descriptor)
    os.setsid()
    os.umask(request["umask"])
    os.environ.clear()
    os.environ.update(request["variables"])
    time.tzset()
    sys.argv = ["statusline-theme", *request["words"]]
    # A render takes its parent for the host, which must be the same as for a render in a fresh interpreter.
    real_getppid = os.getppid
    os.getppid = lambda: request["parent_id"]
    os.register_at_fork(after_in_child=lambda: setattr(os, "getppid", real_getppid))


def skip_slow_steps(words):
    """Have `install` take the shell client's trial as passed, and lift a render's deadlines as `unhurried.py` does."""
    assert callable(installation.shell_client_works)
    installation.shell_client_works = lambda environment: True
    if words[:1] == ["render"]:
        limits.RENDER_SECONDS = 100
        hosts.named("cursor").time_limit = None


preload()
serve(socket.socket(fileno=int(sys.argv[1])))

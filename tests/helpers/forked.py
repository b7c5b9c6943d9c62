"""Runs our command in a fork of a process that has the package loaded, which is far quicker than a new Python."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

# Windows cannot fork, and the system libraries of macOS are not safe to use after a fork.
ENABLED = sys.platform == "linux" and not os.environ.get("FRESH_PROCESSES")


def _startup_variables(variables):
    """Return the variables that Python reads only while it starts."""
    return {name: value for name, value in variables.items() if name.startswith(("PYTHON", "LANG", "LC_", "LD_"))}


_SERVERS_VARIABLES = _startup_variables(os.environ)
_server = None


def can_run(variables, cwd=None, **other_options):
    """Whether a fork would behave as a new Python does with these variables and options of `subprocess.run`."""
    if not ENABLED or other_options:
        return False
    # The server runs one command at a time, and a test that uses threads wants several at once.
    if threading.current_thread() is not threading.main_thread():
        return False
    # `python -m` prefers a copy of the package in its working folder.
    if Path(cwd or ".", "statusline_theme").exists():
        return False
    return _startup_variables(variables) == _SERVERS_VARIABLES


def run(words, stdin, variables, timeout, cwd=None):
    """Run our command in a session of its own, and return what `subprocess.run` would."""
    global _server
    _server = _server or _Server()
    try:
        return _server.run(words, stdin, variables, timeout, cwd)
    except BaseException:
        # An answer that is still to come would be taken for that of the next command.
        stop()
        raise


def stop():
    """End the server, if it has been started."""
    global _server
    if _server:
        _server.stop()
        _server = None


class _Server:
    """A running `fork_server.py`."""

    def __init__(self):
        self._channel, its_end = socket.socketpair()
        self._connection = Connection(os.dup(self._channel.fileno()))
        command = [sys.executable, "-P", Path(__file__).with_name("fork_server.py"), str(its_end.fileno())]
        with its_end:
            # Python sets up `sys.stdout` and the others for the kind of file that they are, and commands get pipes.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[its_end.fileno()],
                env=_SERVERS_VARIABLES,
                cwd="/",
                start_new_session=True,
            )

    def run(self, words, stdin, variables, timeout, cwd):
        child, input_pipe, output_pipe, error_pipe = self._start(words, variables, cwd)
        give_up = time.monotonic() + timeout
        pool = ThreadPoolExecutor(3)
        try:
            pool.submit(_write_and_close, input_pipe, stdin)
            readings = [pool.submit(_read_and_close, pipe) for pipe in (output_pipe, error_pipe)]
            output, errors = [reading.result(give_up - time.monotonic()) for reading in readings]
            if not self._connection.poll(max(give_up - time.monotonic(), 0)):
                raise TimeoutError
        except BaseException:
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
            pool.shutdown(wait=False)
            raise
        pool.shutdown()
        return subprocess.CompletedProcess(words, self._connection.recv(), output, errors)

    def _start(self, words, variables, cwd):
        """Start a command. Return its process id, and our ends of its standard input, output and error."""
        umask = os.umask(0)
        os.umask(umask)
        # A descriptor can stand for a working folder that has been deleted, and a path cannot.
        folder = os.open(cwd or ".", os.O_PATH | os.O_DIRECTORY)
        its_input, input_pipe = os.pipe()
        output_pipe, its_output = os.pipe()
        error_pipe, its_errors = os.pipe()
        descriptors = [its_input, its_output, its_errors, folder]
        try:
            socket.send_fds(self._channel, [b"."], descriptors)
            self._connection.send({"words": words, "variables": variables, "umask": umask, "parent_id": os.getpid()})
            return self._connection.recv(), input_pipe, output_pipe, error_pipe
        except (EOFError, ConnectionError):
            raise RuntimeError(f"The fork server has ended:\n{self._process.stderr.read().decode()}") from None
        finally:
            for descriptor in descriptors:
                os.close(descriptor)

    def stop(self):
        """Close the channel, at which the server ends, and wait for that."""
        with self._process:
            self._connection.close()
            self._channel.close()


def _write_and_close(pipe, data):
    # A command need not read its input.
    with suppress(BrokenPipeError), open(pipe, "wb") as stream:
        stream.write(data)


def _read_and_close(pipe):
    with open(pipe, "rb") as stream:
        return stream.read()

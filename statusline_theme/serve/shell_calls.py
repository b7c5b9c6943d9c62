"""The resident's side of the shell client, client.sh.

A shell has no sockets and no timeouts, and two plain FIFOs would mix up calls that come together. So a call uses three
files in the resident's folder:

1. The client writes its request into a file that is named by its process id, and keeps that open.
2. It writes its id to `bell`, a FIFO, and then waits for a line from the gate, another FIFO.
3. The resident unlinks the request's file, adds the answer to it, and opens the gate by writing line breaks.

Only the resident has the gate open for writing, so its death also ends the wait. Each gate is used once, so that a line
break that is left over cannot end a later wait.
"""

import os
import re
import sys
from contextlib import suppress

import psutil

from statusline_theme import limits
from statusline_theme.serve.client import GATE_PREFIX
from statusline_theme.serve.request import PASSED_VARIABLES, Answerer, Request, as_answer

assert sys.platform != "win32"  # Type checkers then pass over the rest on Windows.

# The client reads this file after the payload, to mark the payload's end.
_END_MARK = "end"
# This file tells clients to read with `cat`. It is made once a payload is so large that `cat` is cheaper than `read`.
_LARGE_MARK = "large"
_LARGE_PAYLOAD_BYTES = 8192
_BELL = "bell"
_END_OF_REQUEST = b"\0end-of-request\0"
_LARGEST_REQUEST = limits.PAYLOAD_BYTES + 65536
# macOS tells only one reader that a FIFO has closed, so each client that may be waiting needs a line of its own.
_MOST_WAITING = 64
# A client that is cancelled before it rings leaves its file.
_GATES_BETWEEN_SWEEPS = 50
_PLAIN_COMMAND = re.compile(r"\. [^;&]+ && statusline_theme render ")


class ShellCalls:
    """The bell and the gate in an open folder."""

    def __init__(self, folder: int, host_id: int) -> None:
        self._folder = folder
        self._host_id = host_id
        self._write_mark(_END_MARK)
        self.bell = self._make_fifo(_BELL)
        self._gates_made = 0
        self._gate_name, self._gate = self._make_gate()

    def answer_all(self, answer: Answerer) -> None:
        """Answer each client that has rung, and let all of them go on."""
        for client_id in dict.fromkeys(os.read(self.bell, 65536).split()):
            if client_id.isdigit():
                with suppress(OSError):  # The client has rung twice, or the disk is full. It then falls back.
                    self._answer_one(int(client_id), answer)
        used_name, used_gate = self._gate_name, self._gate
        self._gate_name, self._gate = self._make_gate()
        os.unlink(used_name, dir_fd=self._folder)
        os.write(used_gate, b"\n" * _MOST_WAITING)
        os.close(used_gate)
        if self._gates_made % _GATES_BETWEEN_SWEEPS == 0:
            self._remove_abandoned_files()

    def _answer_one(self, client_id: int, answer: Answerer) -> None:
        """Read and unlink one shell client's file, and append the answer to it as one escaped line."""
        descriptor = os.open(str(client_id), os.O_RDWR | os.O_APPEND | os.O_NOFOLLOW, dir_fd=self._folder)
        try:
            data = os.pread(descriptor, min(os.fstat(descriptor).st_size, _LARGEST_REQUEST), 0)
            os.unlink(str(client_id), dir_fd=self._folder)
            request = self._read_request(client_id, data)
            line = as_answer(answer(request) if request else None)
            os.write(descriptor, line.replace(b"\\", b"\\\\").replace(b"\n", b"\\n") + b"\n")
        finally:
            os.close(descriptor)

    def _read_request(self, client_id: int, data: bytes) -> Request | None:
        """Parse a client's file. Return None if the call was cancelled, or if the Python client must carry it."""
        if not data.endswith(_END_OF_REQUEST):
            return None
        *parts, folder, payload = data.removesuffix(_END_OF_REQUEST).split(b"\0")
        if len(payload) > _LARGE_PAYLOAD_BYTES:
            self._write_mark(_LARGE_MARK)
        words = [os.fsdecode(word) for word in parts[1 : -len(PASSED_VARIABLES)]]  # The first is `render`.
        try:
            client = psutil.Process(client_id)
            command_line = client.cmdline()
        except psutil.Error:
            return None
        # A script, or a command that the user has added to, may set variables that only its children can see.
        if not command_line or not _PLAIN_COMMAND.match(command_line[-1]):
            return None
        variables = _variables_of(client, parts[-len(PASSED_VARIABLES) :])
        return Request("shell", words, payload, variables, os.fsdecode(folder), self._host_id)

    def _write_mark(self, name: str) -> None:
        """Write a one-byte marker file of this name in the resident's folder."""
        with open(os.open(name, os.O_WRONLY | os.O_CREAT, 0o600, dir_fd=self._folder), "wb") as mark:
            mark.write(b".")

    def _make_gate(self) -> tuple[str, int]:
        """Make the next gate, a FIFO on which clients wait, and return its name and descriptor."""
        self._gates_made += 1
        name = f"{GATE_PREFIX}{self._gates_made}.{os.getpid()}"
        return name, self._make_fifo(name)

    def _make_fifo(self, name: str) -> int:
        """Make a private FIFO in the resident's folder, and return a descriptor that reads and writes it."""
        # The working folder is ours. macOS before 13 cannot make a FIFO relative to a descriptor.
        os.mkfifo(name, 0o600)
        return os.open(name, os.O_RDWR, dir_fd=self._folder)

    def _remove_abandoned_files(self) -> None:
        """Remove the files of cancelled calls, and the plain file left by opening a gate just as it was removed."""
        for name in os.listdir(self._folder):
            is_old_gate = name.startswith(GATE_PREFIX) and name != self._gate_name
            if is_old_gate or (name.isdigit() and not psutil.pid_exists(int(name))):
                os.unlink(name, dir_fd=self._folder)


def _variables_of(client: psutil.Process, passed: list[bytes]) -> dict[str, str]:
    """Read a client's variables from its process, since they can hold secrets and so must not be in its file.

    Where the system hides them, as macOS may, they are those of the resident's start with the `passed` ones on top.
    """
    with suppress(psutil.Error):
        if variables := client.environ():
            return variables
    variables = {name: value for name, value in os.environ.items() if name not in PASSED_VARIABLES}
    for name, value in zip(PASSED_VARIABLES, passed, strict=True):
        if value:
            variables[name] = os.fsdecode(value)
    return variables

"""A resident's folder on Linux and macOS, with a socket for the Python client and FIFOs for the shell client."""

import fcntl
import os
import select
import selectors
import socket
import sys
from contextlib import suppress
from pathlib import Path

from statusline_theme.serve import shell_calls
from statusline_theme.serve.client import ADDRESS, FOLDER_PREFIX, is_private_folder
from statusline_theme.serve.request import Answerer, Request, as_answer

assert sys.platform != "win32"  # Type checkers then pass over the rest on Windows.

# A client has its whole request ready before it connects.
_CLIENT_SECONDS = 1


class Listener:
    """Claims the folder. Raises BlockingIOError if another resident has it, and OSError if it cannot be used.

    The process that starts the resident makes this, so that its own call can wait in the socket meanwhile.
    """

    def __init__(self, folder: Path, host_id: int) -> None:
        self.address = folder / ADDRESS
        # Whether `serve` returns as soon as the host has ended.
        self.notices_end_of_host = False
        self._path = folder
        self._host_id = host_id
        folder.mkdir(0o700, exist_ok=True)
        self._folder = _lock_and_empty(folder)
        self._socket = socket.socket(socket.AF_UNIX)
        try:
            self._socket.bind(str(self.address))
            self._socket.listen(64)
        except OSError:
            self.remove()
            self.close()
            raise

    def descriptors(self) -> list[int]:
        """Return the descriptors that the resident must inherit."""
        return [self._folder, self._socket.fileno()]

    def open(self) -> None:
        """Get ready for calls, in the resident's own process."""
        os.fchdir(self._folder)  # The shell client knows the resident by this.
        self._shell_calls = shell_calls.ShellCalls(self._folder, self._host_id)
        self._selector = selectors.SelectSelector()  # On macOS, kqueue does not work with FIFOs.
        self._selector.register(self._socket, selectors.EVENT_READ, self._answer_python_client)
        self._selector.register(self._shell_calls.bell, selectors.EVENT_READ, self._shell_calls.answer_all)
        self._interruptions, self._interrupter = os.pipe()
        os.set_blocking(self._interrupter, False)
        self._selector.register(self._interruptions, selectors.EVENT_READ, lambda _: os.read(self._interruptions, 4096))
        with suppress(OSError, AttributeError):  # Linux before 5.3 cannot do this, and some sandboxes forbid it.
            self._selector.register(_watch_for_end(self._host_id), selectors.EVENT_READ)
            self.notices_end_of_host = True
        # A resident that is killed cannot remove its own folder.
        for other in self._path.parent.glob(f"{FOLDER_PREFIX}*-*"):
            remove_if_abandoned(other)

    def serve(self, seconds: float, answer: Answerer) -> bool:
        """Wait that long for calls, and answer them. Return whether anything but `interrupt` ended the wait early."""
        ready = self._selector.select(seconds)
        for key, _ in ready:
            if key.data:
                key.data(answer)
        return any(key.fd != self._interruptions for key, _ in ready)

    def interrupt(self) -> None:
        """Make `serve` return at once. A signal handler may call this."""
        with suppress(BlockingIOError):
            os.write(self._interrupter, b".")

    def remove(self) -> None:
        """Remove the folder, so that no more calls come."""
        _remove_folder(self._path, self._folder)

    def close(self) -> None:
        """Let go of the folder in this process. A resident that has inherited it keeps it."""
        self._socket.close()
        os.close(self._folder)

    def _answer_python_client(self, answer: Answerer) -> None:
        """Answer one connection. Each message begins with its length, and a cancelled client sends too little."""
        with suppress(OSError, EOFError), self._socket.accept()[0] as connection:
            connection.settimeout(_CLIENT_SECONDS)
            with connection.makefile("rb") as stream:
                message = stream.read(int.from_bytes(stream.read(4)))
            reply = as_answer(answer(Request.from_python_client(message)))
            connection.sendall(len(reply).to_bytes(4) + reply)


if sys.platform == "linux":

    def _watch_for_end(process_id: int) -> int:
        """Return a descriptor that becomes readable when the process ends."""
        return os.pidfd_open(process_id)

else:

    def _watch_for_end(process_id: int) -> select.kqueue:
        """Return a queue that becomes readable when the process ends."""
        queue = select.kqueue()
        queue.control([select.kevent(process_id, select.KQ_FILTER_PROC, select.KQ_EV_ADD, select.KQ_NOTE_EXIT)], 0)
        return queue


def wake(folder: Path) -> None:
    """Have the folder's resident look at once whether it is still wanted."""
    with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_CLIENT_SECONDS)
        connection.connect(str(folder / ADDRESS))


def remove_if_abandoned(folder: Path) -> None:
    """Remove a resident's folder, unless the resident still runs."""
    numbers = folder.name.removeprefix(FOLDER_PREFIX).split("-")
    if all(map(str.isdigit, numbers)):
        with suppress(OSError):
            descriptor = _lock_and_empty(folder)
            _remove_folder(folder, descriptor)
            os.close(descriptor)


def _lock_and_empty(folder: Path) -> int:
    """Lock and empty the folder, and return its descriptor. The lock lasts until every copy is closed."""
    if not is_private_folder(str(folder)):
        raise PermissionError(f"{folder} is not a folder that only you can enter")
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        _empty(descriptor)
    except OSError as error:
        os.close(descriptor)
        if not isinstance(error, BlockingIOError):
            with suppress(OSError):
                folder.rmdir()
        raise
    return descriptor


def _empty(folder: int) -> None:
    """Delete every file in the folder that this descriptor refers to."""
    for name in os.listdir(folder):
        with suppress(FileNotFoundError):
            os.unlink(name, dir_fd=folder)


def _remove_folder(path: Path, descriptor: int) -> None:
    """Empty and remove a resident's folder, trying up to three times."""
    # A shell client can add its file between the two steps.
    for _ in range(3):
        with suppress(OSError):
            _empty(descriptor)
            path.rmdir()
            return

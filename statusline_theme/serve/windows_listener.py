"""A resident's folder on Windows, which holds the name of its pipe."""

import os
import queue
import secrets
import shutil
import sys
import threading
from contextlib import suppress
from multiprocessing import connection
from pathlib import Path
from typing import TypeAlias

from statusline_theme.serve.client import ADDRESS, FOLDER_PREFIX
from statusline_theme.serve.request import Answerer, Request, as_answer

assert sys.platform == "win32"  # Type checkers then pass over the rest on other systems.

# A client has its whole request ready before it connects.
_CLIENT_SECONDS = 1
_Connection: TypeAlias = "connection.Connection[bytes, bytes] | connection.PipeConnection[bytes, bytes]"


class Listener:
    """Makes the folder. Raises BlockingIOError if another resident has it, and OSError if it cannot be used.

    Windows cannot delete a file that is open, so the resident claims the folder by keeping its address file open.
    """

    def __init__(self, folder: Path, host_id: int) -> None:
        self.address = folder / ADDRESS
        self.notices_end_of_host = False
        folder.mkdir(exist_ok=True)
        try:
            self.address.unlink(missing_ok=True)
        except PermissionError:
            raise BlockingIOError from None
        self._file: int | None = None

    def descriptors(self) -> list[int]:
        """Return the descriptors that the resident must inherit. On Windows it opens its own."""
        return []

    def open(self) -> None:
        """Get ready for calls, in the resident's own process."""
        os.chdir(self.address.parent.parent)  # Windows would not let the project's folder be deleted.
        # All users share the names of pipes, so one that could be guessed could be taken first.
        pipe_name = rf"\\.\pipe\{FOLDER_PREFIX}{secrets.token_hex(16)}"
        listener = connection.Listener(pipe_name)
        self._file = os.open(self.address, os.O_WRONLY | os.O_CREAT | os.O_EXCL)
        os.write(self._file, pipe_name.encode())
        self._clients: queue.SimpleQueue[_Connection] = queue.SimpleQueue()
        threading.Thread(target=self._accept_all, args=[listener], daemon=True).start()
        # A resident that is killed cannot remove its own folder.
        for other in self.address.parent.parent.glob(f"{FOLDER_PREFIX}*-*"):
            remove_if_abandoned(other)

    def serve(self, seconds: float, answer: Answerer) -> bool:
        """Wait that long for a call, and answer it. Return whether one came."""
        try:
            client = self._clients.get(timeout=seconds)
        except queue.Empty:
            return False
        with suppress(OSError, EOFError), client:
            if client.poll(_CLIENT_SECONDS):
                reply = as_answer(answer(Request.from_python_client(client.recv_bytes())))
                if reply:
                    client.send_bytes(reply)
                    client.poll(_CLIENT_SECONDS)  # The client says when it has read the answer.
        return True

    def interrupt(self) -> None:
        """Do nothing, as no signal comes on Windows. `serve` is given a time to return by instead."""

    def remove(self) -> None:
        """Remove the folder, so that no more calls come."""
        if self._file is not None:
            os.close(self._file)
            shutil.rmtree(self.address.parent, ignore_errors=True)

    def close(self) -> None:
        """Let go of the folder in this process. The one that starts the resident holds nothing here."""

    def _accept_all(self, listener: connection.Listener) -> None:
        """Accept clients for ever, and queue each connection to be answered."""
        while True:
            with suppress(OSError):  # The client was cancelled as it connected.
                self._clients.put(listener.accept())


def wake(folder: Path) -> None:
    """Do nothing, since a resident here looks every few seconds whether it is still wanted."""


def remove_if_abandoned(folder: Path) -> None:
    """Remove a resident's folder, unless the resident still runs or is just starting."""
    with suppress(OSError):
        (folder / ADDRESS).unlink()
        folder.rmdir()

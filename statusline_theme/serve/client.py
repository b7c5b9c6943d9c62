"""The Python client: it carries a call to the resident, and the rows back. It knows nothing of the line.

A host starts it for every call, so it imports only modules that are built into Python or written in C. Importing `os`
and `socket` would double its cost.
"""

import _thread
import marshal
import sys
import time

from statusline_theme import limits

TYPE_CHECKING = False
if sys.platform == "win32":
    import msvcrt
    import os
elif TYPE_CHECKING:
    import _socket
    import os
    import signal
else:
    import _signal as signal
    import _socket
    import posix as os

# The files in a resident's folder. On Windows the first one holds the name of a pipe.
ADDRESS = "socket"
GATE_PREFIX = "gate."
# An answer is this byte and the rows. A resident that leaves a call to its client answers with nothing.
ANSWERED = b"+"
FOLDER_PREFIX = "statusline-theme-"
# On macOS, the whole path of a socket must be under 104 bytes.
LONGEST_RUNTIME_FOLDER = 60
# A shell that starts this client puts the id of its own parent here, since only /proc would show that cheaply.
PARENT_VARIABLE = "STATUSLINE_THEME_PARENT"

# The resident ends itself sooner than this if a call hangs.
_ANSWER_SECONDS = 4.0
_PAUSE_SECONDS = 0.05
# Up to three shells can stand between a host and us, as under Git Bash.
_MOST_ANCESTORS = 4


class Call:
    """The call that started this process: the words after `render`, and the payload on standard input."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self._payload: bytes | None = None
        self._has_timed_out = False

    def payload(self) -> bytes:
        if self._payload is None:
            self._payload = read_payload()
        return self._payload

    def ask_nearest_resident(self, launcher: str) -> None:
        """Ask the resident of each of our ancestors in turn. One of them is the host."""
        process_id = os.getppid()
        for _ in range(_MOST_ANCESTORS):
            self.ask_resident(launcher, process_id)
            process_id = _parent_of(process_id)
            if not process_id:
                named = _variable(PARENT_VARIABLE)
                self.ask_resident(launcher, int(named) if named.isdecimal() else 0)
                break

    def ask_resident(self, launcher: str, host_id: int) -> None:
        """If that host has a resident and it answers, print the rows and end the process."""
        folder = f"{folder_prefix(launcher)}{host_id}"
        if self._has_timed_out or "--last" in self.words or not is_private_folder(folder):
            return
        request = marshal.dumps((self.words, self.payload(), dict(os.environ), _working_folder(), os.getppid()))
        try:
            answer = _exchange(folder, request)
        except TimeoutError:
            self._has_timed_out = True
            return
        except OSError:
            return
        if answer.startswith(ANSWERED):
            finish(answer.removeprefix(ANSWERED))


def folder_prefix(launcher: str) -> str:
    """Return the path of a resident's folder, up to the id of its host. client.sh works out the same."""
    if sys.platform == "win32":
        runtime_folder = _variable("TEMP")
    else:
        candidates = [_variable("XDG_RUNTIME_DIR"), _variable("TMPDIR")]
        runtime_folder = next(filter(_can_hold_socket, candidates), "/tmp")
    return f"{runtime_folder}/{FOLDER_PREFIX}{launcher_tag(launcher)}-"


def _can_hold_socket(folder: str) -> bool:
    return folder.startswith("/") and len(folder) <= LONGEST_RUNTIME_FOLDER and os.access(folder, os.W_OK)


def launcher_tag(launcher: str) -> int:
    """Return a short number for the launcher's path, so that two homes never share a resident."""
    parts = [part for part in launcher.replace("\\", "/").split("/") if part]
    return int.from_bytes("/".join(parts).encode(errors="replace")) % 99_999_989


def is_private_folder(folder: str) -> bool:
    """Whether it is a folder, and no link, that only this user can enter."""
    try:
        status = os.lstat(folder)
    except OSError:
        return False
    if sys.platform == "win32":
        return True  # The temporary folder is in the user's own profile there.
    return status.st_uid == os.geteuid() and status.st_mode & 0o170077 == 0o040000


def read_payload(seconds: float = limits.STDIN_SECONDS) -> bytes:
    """Read standard input, from a host that may keep the pipe open, write in parts, or write nothing."""
    received = bytearray()
    reading = _thread.allocate_lock()

    def read_to_end() -> None:
        try:
            while len(received) <= limits.PAYLOAD_BYTES and (chunk := os.read(0, 65536)):
                received.extend(chunk)
        except OSError:
            pass  # There is no standard input.
        reading.release()

    if os.isatty(0):
        return b""
    if sys.platform == "win32":
        msvcrt.setmode(0, os.O_BINARY)
    reading.acquire()
    _thread.start_new_thread(read_to_end, ())
    give_up = time.monotonic() + seconds
    while not reading.acquire(timeout=_PAUSE_SECONDS / 5):
        if time.monotonic() > give_up or _is_whole_json(bytes(received)):
            break
    return bytes(received)


def write_output(output: bytes) -> bool:
    """Write to standard output. Return False if nobody reads it any longer."""
    if sys.platform == "win32":
        msvcrt.setmode(1, os.O_BINARY)
    try:
        while output:
            output = output[os.write(1, output) :]
    except OSError:
        return False
    return True


def finish(output: bytes) -> None:
    """Print the rows and end the process. Tearing Python down in the usual way takes longer than a call."""
    write_output(output)
    os._exit(0)


def _is_whole_json(data: bytes) -> bool:
    if not data.rstrip().endswith(b"}"):
        return False
    import json

    try:
        json.loads(data.decode("utf-8-sig", "replace"), strict=False)
    except (ValueError, RecursionError):
        return False
    return True


def _working_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # It has been deleted.
        return ""


if sys.platform == "win32":

    def _variable(name: str) -> str:
        return os.environ.get(name, "")

    def _parent_of(process_id: int) -> int:
        import ctypes

        query_limited_information = 0x1000
        handle = ctypes.c_void_p(ctypes.windll.kernel32.OpenProcess(query_limited_information, False, process_id))
        basics = (ctypes.c_size_t * 6)()  # This is PROCESS_BASIC_INFORMATION, whose last member is the parent.
        ctypes.windll.ntdll.NtQueryInformationProcess(handle, 0, basics, ctypes.sizeof(basics), None)
        ctypes.windll.kernel32.CloseHandle(handle)
        return int(basics[5])

    def _exchange(folder: str, request: bytes) -> bytes:
        """A named pipe has no timeout of its own, so another thread uses it."""
        with open(f"{folder}/{ADDRESS}", encoding="ascii") as file:
            address = file.read()
        answer = bytearray()
        waiting = _thread.allocate_lock()

        def converse() -> None:
            try:
                with open(address, "r+b", buffering=0) as pipe:
                    pipe.write(request)
                    answer.extend(pipe.read(limits.PAYLOAD_BYTES))
                    pipe.write(ANSWERED)  # The resident would discard the answer if it closed the pipe first.
            except OSError:
                pass  # The resident has ended.
            waiting.release()

        waiting.acquire()
        _thread.start_new_thread(converse, ())
        if not waiting.acquire(timeout=_ANSWER_SECONDS):
            raise TimeoutError
        return bytes(answer)

else:

    def _variable(name: str) -> str:
        value: bytes = os.environ.get(name.encode(), b"")  # type: ignore[call-overload]
        return value.decode(sys.getfilesystemencoding(), "surrogateescape")

    def _parent_of(process_id: int) -> int:
        """Return the id of a process's parent, or 0 where there is no /proc."""
        try:
            with open(f"/proc/{process_id}/stat", "rb", buffering=0) as file:
                return int(file.read().rpartition(b")")[2].split()[1])
        except OSError:
            return 0

    def _exchange(folder: str, request: bytes) -> bytes:
        connection = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
        connection.settimeout(_PAUSE_SECONDS)
        give_up = time.monotonic() + _ANSWER_SECONDS
        unsent = len(request).to_bytes(4) + request
        received = b""
        try:
            connection.connect(f"{folder}/{ADDRESS}")
            while len(received) < 4 + int.from_bytes(received[:4]):
                try:
                    if unsent:
                        unsent = unsent[connection.send(unsent) :]
                    elif chunk := connection.recv(65536):
                        received += chunk
                    else:
                        raise ConnectionResetError
                except TimeoutError:
                    if time.monotonic() > give_up:
                        raise
                    _continue_resident(folder)
        finally:
            connection.close()
        return received[4:]

    def _continue_resident(folder: str) -> None:
        """Something may have stopped it. Its gate's name ends with its process id."""
        for name in os.listdir(folder):
            if name.startswith(GATE_PREFIX):
                os.kill(int(name.rpartition(".")[2]), signal.SIGCONT)

"""Runs another program, with a limit on its time and on its output."""

import os
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

# A program and its arguments, or, as text, a line for the system's shell.
Run = list[str] | str

_OUTPUT_BYTES = 16 * 1024 * 1024
# How long to go on reading after a program has ended. A filter that it started may still be passing on its output.
_LAST_WORDS_SECONDS = 0.2
# How often to look whether a program has ended while its pipes are still open.
_POLL_SECONDS = 0.02


class ProgramError(Exception):
    """A program could not start, failed or took too long. The message says which."""


class ProgramLateError(ProgramError):
    """A program took too long."""


class ProgramFailedError(ProgramError):
    """A program ended with a status other than 0."""

    def __init__(self, name: str, status: int, output: bytes, errors: bytes) -> None:
        reason = errors.decode(errors="replace").strip().partition("\n")[0][:200]
        super().__init__(f"{name} failed: {reason or f'exit status {status}'}")
        self.status = status
        self.output = output
        self.errors = errors


class UnknowableError(ProgramError):
    """The program cannot answer as things stand, so its earlier answer is void too."""


@dataclass
class Program:
    """What to run. A `command` that is text is a line for the system's shell, and `name` is for messages."""

    name: str
    command: Run
    variables: dict[str, str]
    folder: str | None = None
    stdin: bytes = b""
    # Whether what it leaves running may go on. Otherwise that is ended with it, on Unix.
    spare_children: bool = False
    # Whether a host may kill this process meanwhile, so that something else has to end the program then.
    may_be_orphaned: bool = True

    def run(self, seconds: float) -> bytes:
        """Return the output of the program if it succeeds in time. Otherwise raise ProgramError."""
        try:
            status, output, errors = _run(self, seconds)
        except subprocess.TimeoutExpired:
            raise ProgramLateError(f"{self.name} did not answer within {seconds:.3g} s") from None
        except (OSError, ValueError) as error:
            raise ProgramError(f"{self.name} could not start: {error}") from None
        if status:
            raise ProgramFailedError(self.name, status, output, errors)
        return output


def in_users_shell(run: Run, variables: dict[str, str]) -> Run:
    """Return what to start for a command that the user wrote. Under Git Bash, a line is for bash and not cmd.exe."""
    if sys.platform == "win32" and isinstance(run, str) and variables.get("MSYSTEM"):
        return ["bash", "-c", run]
    return run


def as_key(run: Run) -> tuple[str, ...]:
    """Return a command as items of a cache key, which differ between a line and a list of that one word."""
    return ("", run) if isinstance(run, str) else tuple(run)


def _start(program: Program, keep_open: tuple[int, ...] = ()) -> subprocess.Popen[bytes]:
    """Start the program with pipes for its streams: in its own process group or, on Windows, with no window."""
    process_group = None
    variables = program.variables
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
        # Otherwise cmd.exe would prefer a program in the project folder to the one on PATH.
        variables = variables | {"NODEFAULTCURRENTDIRECTORYINEXEPATH": "1"}
    else:
        flags = 0
        process_group = 0  # In a group of its own, it can be ended together with its children.
    return subprocess.Popen(
        program.command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        shell=isinstance(program.command, str),
        cwd=program.folder,
        env=variables,
        pass_fds=keep_open,
        process_group=process_group,
        creationflags=flags,
    )


if sys.platform == "win32":

    def _run(program: Program, seconds: float) -> tuple[int, bytes, bytes]:
        """Run the program, and return its status, output and errors. On a timeout, kill its process tree."""
        process = _start(program)
        try:
            output, errors = process.communicate(program.stdin, seconds)
        except subprocess.TimeoutExpired:
            taskkill = f"{program.variables.get('SYSTEMROOT')}/System32/taskkill.exe"
            words = [taskkill, "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(words, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
            raise
        return process.returncode, output, errors

else:
    import fcntl

    def _run(program: Program, seconds: float) -> tuple[int, bytes, bytes]:
        """Run the program within the time limit, and return its status, output and errors."""
        with _started(program) as process:
            output, errors = _communicate(process, program.stdin, seconds)
            return process.returncode, output, errors

    @contextmanager
    def _started(program: Program) -> Iterator[subprocess.Popen[bytes]]:
        """Start the program, and end its process group on leaving, unless it has ended and its children are spared."""
        lifeline = os.pipe() if program.may_be_orphaned and not program.spare_children else ()
        try:
            process = _start(program, keep_open=lifeline[:1])
            try:
                if lifeline:
                    _kill_on_close(lifeline[0], process.pid)
                yield process
            finally:
                if process.returncode is None or not program.spare_children:
                    # It is not waited for, since a dead network drive can keep it from ending.
                    with suppress(OSError):
                        os.killpg(process.pid, signal.SIGKILL)
                for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
                    pipe.close()
        finally:
            for descriptor in lifeline:
                os.close(descriptor)

    def _kill_on_close(lifeline: int, group: int) -> None:
        """Have the group killed once the pipe's other end closes, as it does when a host kills this process."""
        if sys.platform == "linux":  # The kernel can send the signal, which saves starting a shell.
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, -group)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        else:
            watcher = f"exec >/dev/null 2>&1; read _; kill -s KILL -- -{group}"
            subprocess.Popen(watcher, shell=True, stdin=lifeline, env={}, process_group=0)

    def _communicate(process: subprocess.Popen[bytes], stdin: bytes, seconds: float) -> tuple[bytes, bytes]:
        """Feed the program and return its output and errors.

        `Popen.communicate` has no limit on the output, and it would wait for any child that keeps the pipes open.
        """
        assert process.stdin and process.stdout and process.stderr
        give_up = time.monotonic() + seconds
        output = bytearray()
        errors = bytearray()
        os.set_blocking(process.stdin.fileno(), False)
        with selectors.SelectSelector() as selector:
            selector.register(process.stdin, selectors.EVENT_WRITE)
            selector.register(process.stdout, selectors.EVENT_READ, output)
            selector.register(process.stderr, selectors.EVENT_READ, errors)
            while selector.get_map():
                has_ended = process.poll() is not None
                ready = selector.select(_LAST_WORDS_SECONDS if has_ended else _POLL_SECONDS)
                if has_ended and not ready:
                    break
                if time.monotonic() > give_up + (_LAST_WORDS_SECONDS if has_ended else 0):
                    raise subprocess.TimeoutExpired(process.args, seconds)
                for pipe, _ in ready:
                    if pipe.fileobj is process.stdin:
                        stdin = _feed(pipe.fd, stdin)
                        if not stdin:
                            selector.unregister(process.stdin)
                            process.stdin.close()
                    elif not _read_into(pipe.data, pipe.fd):
                        selector.unregister(pipe.fileobj)
        process.wait(max(give_up - time.monotonic(), _POLL_SECONDS))
        return bytes(output), bytes(errors)

    def _feed(descriptor: int, data: bytes) -> bytes:
        """Write as much of the input as the program's pipe takes, and return the rest."""
        try:
            return data[os.write(descriptor, data) :]
        except BrokenPipeError:  # The program does not read its input.
            return b""

    def _read_into(received: bytearray, descriptor: int) -> bool:
        """Add the bytes that are waiting in a pipe to those read so far. Return False at the pipe's end."""
        chunk = os.read(descriptor, 65536)
        received += chunk
        if len(received) > _OUTPUT_BYTES:
            raise ProgramError("the output is too long")
        return bool(chunk)

"""Running another program, with a time limit."""

from __future__ import annotations

import sys
import time

from statusline_theme.system import calls
from statusline_theme.system.deadline import Late

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_OUTPUT_BYTES = 16 * 1024 * 1024
_PAUSE_SECONDS = 0.005
# For a filter that is still passing on the output of a program that has ended.
_LAST_WORDS_SECONDS = 0.2
_SIGKILL, _SIGPIPE = 9, 13


class ProgramError(Exception):
    """A program could not start, failed or took too long. The message says which."""


class ProgramLateError(ProgramError):
    pass


class ProgramFailedError(ProgramError):
    """It ended with a status other than 0."""

    def __init__(self, name: str, status: int, output: bytes, errors: bytes) -> None:
        reason = errors.decode(errors="replace").strip().partition("\n")[0][:200]
        super().__init__(f"{name} failed: {reason or f'exit status {status}'}")
        self.status = status
        self.output = output
        self.errors = errors


class UnknowableError(ProgramError):
    """The program cannot answer as things stand, so its earlier answer is void too."""


def run(
    name: str,
    command: list[str] | str,
    seconds: float,
    env: dict[str, str],
    folder: str | None,
    stdin: bytes,
    spare: bool,
    meanwhile: Callable[[], None],
) -> bytes:
    """See `Environment.run`. `name` is what messages call the program."""
    try:
        status, output, errors = _run(command, seconds, env, folder, stdin, spare, meanwhile)
    except Late:
        raise ProgramLateError(f"{name} did not answer within {seconds:.3g} s") from None
    except (OSError, ValueError) as error:
        raise ProgramError(f"{name} could not start: {error}") from None
    if status:
        raise ProgramFailedError(name, status, output, errors)
    return output


def _read_into(output: bytearray, descriptor: int) -> bool:
    output += (chunk := calls.read(descriptor, 65536))
    if len(output) > _OUTPUT_BYTES:
        raise ProgramError("the output is too long")
    return bool(chunk)


if sys.platform == "win32":

    def _run(
        command: list[str] | str,
        seconds: float,
        env: dict[str, str],
        folder: str | None,
        stdin: bytes,
        spare: bool,
        meanwhile: Callable[[], None],
    ) -> tuple[int, bytes, bytes]:
        import subprocess

        pipe, hidden = subprocess.PIPE, subprocess.CREATE_NO_WINDOW
        process = subprocess.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=env,
            cwd=folder,
            shell=isinstance(command, str),
            creationflags=hidden,
        )
        try:
            meanwhile()
            output, errors = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            taskkill = f"{env.get('SYSTEMROOT')}/System32/taskkill.exe"
            subprocess.run([taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True, creationflags=hidden)
            raise Late from None
        return process.returncode, output, errors

else:

    def _run(
        command: list[str] | str,
        seconds: float,
        env: dict[str, str],
        folder: str | None,
        stdin: bytes,
        spare: bool,
        meanwhile: Callable[[], None],
    ) -> tuple[int, bytes, bytes]:
        words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
        if folder:  # posix_spawn cannot change folder, and `subprocess` is too slow to import
            words = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', folder, *words]
        (its_input, feed), (output, its_output), (errors, its_errors) = calls.pipe(), calls.pipe(), calls.pipe()
        unclosed, lifeline = [feed, output, errors], calls.pipe()
        try:
            calls.set_inheritable(lifeline[0], not spare)
            pid = _spawn(words, env, (its_input, its_output, its_errors))
            try:
                if not spare:
                    _kill_on_close(lifeline[0], pid)
                give_up = time.monotonic() + seconds
                meanwhile()
                return _converse(pid, unclosed, stdin, give_up)
            except BaseException:
                _kill(pid)
                raise
        finally:
            for descriptor in (*unclosed, lifeline[1], lifeline[0]):
                calls.close(descriptor)

    def _kill_on_close(lifeline: int, group: int) -> None:
        """End the group once the pipe's other end closes, as it does even when a host kills this process."""
        if sys.platform == "linux":  # the kernel sends the signal, which saves starting a shell
            import fcntl

            fcntl.fcntl(lifeline, fcntl.F_SETSIG, _SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, -group)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, calls.O_ASYNC)
        else:
            watcher = ["/bin/sh", "-c", f"exec >/dev/null 2>&1; read _; kill -s KILL -- -{group}"]
            calls.posix_spawn(
                watcher[0], watcher, {}, file_actions=[(calls.POSIX_SPAWN_DUP2, lifeline, 0)], setpgroup=0
            )

    def _converse(pid: int, pipes: list[int], stdin: bytes, give_up: float) -> tuple[int, bytes, bytes]:
        """Until the program ends. A child that it leaves behind may hold the pipes open for much longer."""
        feed, *reading = pipes
        received = {descriptor: bytearray() for descriptor in reading}
        calls.set_blocking(feed, False)
        from select import select

        ended = status = 0
        while True:
            if not stdin and feed in pipes:
                calls.close(pipes.pop(0))
            if not ended:
                ended, status = calls.waitpid(pid, calls.WNOHANG)
                if ended:  # its answer is there, however late we come to read it
                    give_up = max(give_up, time.monotonic() + _LAST_WORDS_SECONDS)
            # With its pipes closed, it is about to end.
            pauses = (_LAST_WORDS_SECONDS, _PAUSE_SECONDS) if reading else (0, _PAUSE_SECONDS / 100)
            readable, writable, _ = select(reading, [feed] if stdin else [], [], pauses[not ended])
            if ended and not readable:
                output, errors = map(bytes, received.values())
                return calls.waitstatus_to_exitcode(status), output, errors
            if time.monotonic() > give_up:
                raise Late
            for descriptor in readable:
                if not _read_into(received[descriptor], descriptor):
                    reading.remove(descriptor)
            try:
                stdin = stdin[calls.write(feed, stdin[:65536]) :] if writable else stdin
            except BrokenPipeError:
                stdin = b""

    def _spawn(words: list[str], env: dict[str, str], streams: tuple[int, int, int]) -> int:
        actions = [(calls.POSIX_SPAWN_DUP2, descriptor, number) for number, descriptor in enumerate(streams)]
        try:
            # Its own process group lets the deadline end its children too.
            return calls.posix_spawn(words[0], words, env, file_actions=actions, setpgroup=0, setsigdef=[_SIGPIPE])
        finally:
            for descriptor in streams:
                calls.close(descriptor)

    def _kill(pid: int) -> None:
        try:
            calls.killpg(pid, _SIGKILL)  # not waited for, since a dead network drive can keep it from ending
        except OSError:
            pass

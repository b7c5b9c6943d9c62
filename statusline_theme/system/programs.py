"""Running another program, with a time limit."""

from __future__ import annotations

import sys

from statusline_theme.system import WINDOWS, calls, chores, environment, files, getenv, write_all
from statusline_theme.system.deadline import Late, within

_OUTPUT_BYTES = 16 * 1024 * 1024
_SIGKILL, _SIGPIPE = 9, 13
_PATH_SEPARATOR = ";" if WINDOWS else ":"
_USUAL_FOLDERS = [] if WINDOWS else ["/usr/local/bin", "/opt/homebrew/bin", "/usr/bin", "/bin"]


class ProgramError(Exception):
    """A program could not start, failed or took too long. The message says which."""


class ProgramLateError(ProgramError):
    pass


def search_path() -> list[str]:
    """PATH without its relative entries, which would find programs in the project folder."""
    return [folder for folder in (getenv("PATH") or "").split(_PATH_SEPARATOR) if files.is_absolute(folder)]


def safe_environment() -> dict[str, str]:
    return environment() | {"PATH": _PATH_SEPARATOR.join(search_path() or _USUAL_FOLDERS)}


def find(name: str) -> str | None:
    if files.is_absolute(name):
        return name
    for folder in search_path() or _USUAL_FOLDERS:
        for suffix in (".exe", ".cmd", ".bat", "") if WINDOWS else ("",):
            path = f"{folder}/{name}{suffix}"
            if calls.access(path, calls.X_OK) and not files.is_folder(path):
                return path
    return None


def run(
    command: list[str] | str,
    seconds: float,
    *,
    env: dict[str, str] | None = None,
    folder: str | None = None,
    stdin: bytes = b"",
) -> bytes:
    """The output of a program that succeeds in time. A string is a command line for the system's shell."""
    name = "the command" if isinstance(command, str) else command[0]
    if not isinstance(command, str):
        program = find(name)
        if program is None:
            raise ProgramError(f"{name} is not on PATH")
        command = [program, *command[1:]]
    try:
        status, output, errors = _run(command, seconds, safe_environment() if env is None else env, folder, stdin)
    except Late:
        raise ProgramLateError(f"{name} did not answer within {seconds:.3g} s") from None
    except (OSError, ValueError) as error:
        raise ProgramError(f"{name} could not start: {error}") from None
    if status:
        reason = errors.decode(errors="replace").strip().partition("\n")[0][:200]
        raise ProgramError(f"{name} failed: {reason or f'exit status {status}'}")
    return output


def read_to_end(descriptor: int) -> bytes:
    output = bytearray()
    while chunk := calls.read(descriptor, 65536):
        output += chunk
        if len(output) > _OUTPUT_BYTES:
            raise ProgramError("the output is too long")
    return bytes(output)


if sys.platform == "win32":

    def _run(
        command: list[str] | str, seconds: float, env: dict[str, str], folder: str | None, stdin: bytes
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
            output, errors = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            taskkill = f"{getenv('SYSTEMROOT')}/System32/taskkill.exe"
            subprocess.run([taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True, creationflags=hidden)
            raise Late from None
        return process.returncode, output, errors

else:

    def _run(
        command: list[str] | str, seconds: float, env: dict[str, str], folder: str | None, stdin: bytes
    ) -> tuple[int, bytes, bytes]:
        words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
        if folder:  # posix_spawn cannot change folder, and `subprocess` is too slow to import
            words = ["/bin/sh", "-c", 'cd "$0" && exec "$@"', folder, *words]
        (its_input, feed), (output, its_output), (errors, its_errors) = calls.pipe(), calls.pipe(), calls.pipe()
        unclosed = [feed, output, errors]

        def converse() -> tuple[bytes, int]:
            try:
                write_all(feed, stdin)
            except BrokenPipeError:
                pass
            calls.close(unclosed.pop(0))
            return read_to_end(output), calls.waitpid(pid, 0)[1]

        try:
            pid = _spawn(words, env, (its_input, its_output, its_errors))
            try:
                chores.do_all()
                printed, status = within(seconds, converse)
            except BaseException:
                _kill(pid)
                raise
            return calls.waitstatus_to_exitcode(status), printed, _read_waiting(errors) if status else b""
        finally:
            for descriptor in unclosed:
                calls.close(descriptor)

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

    def _read_waiting(descriptor: int) -> bytes:
        calls.set_blocking(descriptor, False)
        try:
            return calls.read(descriptor, 4096)
        except BlockingIOError:
            return b""

"""Starts a process that outlives the render."""

import marshal
import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TypeVar

from statusline_theme.system import files, package
from statusline_theme.system.deadline import Late, within

T = TypeVar("T")

# Those that this process has forked, and that may not have ended yet.
_children: set[int] = set()


def detach(
    work: Callable[..., T],
    arguments: tuple[object, ...],
    *,
    wait: float = 0,
    keep_terminal: bool = False,
    keep_open: Collection[int] = (),
) -> T | None:
    """Call `work` in a new process. Return its result, which must be plain data, if that comes within `wait` seconds.

    The new process inherits no descriptor but those in `keep_open`.
    """
    try:
        answer = _start(work, arguments, keep_terminal, keep_open)
    except OSError:
        return None
    try:
        return marshal.loads(within(wait, lambda: _read_to_end(answer), only_reads=True)) if wait > 0 else None
    except (Late, EOFError, ValueError):
        return None
    finally:
        # On Windows, closing would block on a thread that is still reading.
        if sys.platform != "win32" or wait <= 0:
            os.close(answer)


def has_children() -> bool:
    """Whether a background process is still to be reaped."""
    return bool(_children)


def _read_to_end(descriptor: int) -> bytes:
    """Read from a descriptor until its end, and return all the bytes."""
    return b"".join(iter(lambda: os.read(descriptor, 65536), b""))


def _answer(descriptor: int, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
    """Do the work, and write its result to the process that started this one."""
    files.outwait_renders()
    files.write_all(descriptor, marshal.dumps(work(*arguments)))  # type: ignore[arg-type, unused-ignore]
    os.close(descriptor)


if sys.platform == "win32":
    import pickle
    import subprocess

    def reap_children() -> None:
        """Do nothing, as Windows needs no parent to wait for a process."""

    def _start(
        work: Callable[..., object], arguments: tuple[object, ...], keep_terminal: bool, keep_open: Collection[int]
    ) -> int:
        """Start a new Python process that does the work, and return the descriptor to read its result from."""
        # A virtual environment's python.exe only starts the base interpreter, so that is started directly. As in the
        # launcher script, it is then told the environment, which `site` needs to find the dependencies.
        source = (
            "import sys, site; _, folder, sys.executable, sys.prefix = sys.argv; sys.exec_prefix = sys.prefix; "
            f"sys.path.append(folder); site.main(); from {__name__} import serve; serve()"
        )
        places = [os.path.dirname(package.FOLDER), sys.executable, sys.prefix]
        answer, its_output = os.pipe()
        process = subprocess.Popen(
            [vars(sys)["_base_executable"], "-I", "-S", "-c", source, *places],
            stdin=subprocess.PIPE,
            stdout=its_output,
            stderr=subprocess.DEVNULL,
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | (0 if keep_terminal else subprocess.CREATE_NO_WINDOW),
        )
        os.close(its_output)
        assert process.stdin
        with process.stdin:
            pickle.dump((work, arguments), process.stdin)
        return answer

    def serve() -> None:
        """Read a function and its arguments from standard input, call it, and write its result, in the new process."""
        _answer(1, *pickle.load(sys.stdin.buffer))

else:

    def reap_children() -> None:
        """Let go of the background processes that have ended. A process that stays must call this now and then."""
        for child in [*_children]:
            try:
                has_ended = os.waitpid(child, os.WNOHANG)[0] != 0
            except ChildProcessError:
                has_ended = True
            if has_ended:
                _children.remove(child)

    def _start(
        work: Callable[..., object], arguments: tuple[object, ...], keep_terminal: bool, keep_open: Collection[int]
    ) -> int:
        """Fork a detached process that does the work, and return the descriptor to read its result from."""
        answer, reply = os.pipe()
        if child := os.fork():
            _children.add(child)
            os.close(reply)
            os.read(answer, 1)  # A host may end our process group once we exit, so the child has to be out of it.
            return answer
        try:
            if keep_terminal:
                os.setpgid(0, 0)
            else:
                os.setsid()
            _close_inherited([reply, *keep_open])
            os.write(reply, b".")
            _answer(reply, work, arguments)
        finally:
            os._exit(0)

    def _close_inherited(keep_open: Collection[int]) -> None:
        """Close the inherited descriptors. A host waits for our output to close, and clients for a resident's gate."""
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            if stream not in keep_open:
                os.dup2(nowhere, stream)
        is_listed = os.path.isdir("/dev/fd")
        for descriptor in map(int, os.listdir("/dev/fd")) if is_listed else range(256):
            if descriptor > 2 and descriptor not in keep_open:
                with suppress(OSError):  # The listing has closed its own.
                    os.close(descriptor)

"""Starts a process that outlives the render."""

from __future__ import annotations

import marshal
import sys

from statusline_theme.system import calls, files, package, write_all
from statusline_theme.system.deadline import Late, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")


def detach(work: Callable[..., T], arguments: tuple[object, ...], wait: float, keep_terminal: bool) -> T | None:
    """See `Environment.in_background`. The result must be plain data."""
    try:
        answer = _start(work, arguments, keep_terminal)
    except OSError:
        return None
    try:
        return marshal.loads(within(wait, lambda: _read_to_end(answer), only_reads=True)) if wait > 0 else None
    except (Late, EOFError, ValueError):
        return None
    finally:
        if sys.platform != "win32":  # there, closing would block on the thread that is still reading
            calls.close(answer)


def _read_to_end(descriptor: int) -> bytes:
    return b"".join(iter(lambda: calls.read(descriptor, 65536), b""))


def _answer(descriptor: int, work: Callable[..., object], arguments: tuple[object, ...]) -> None:
    files.outwait_renders()
    write_all(descriptor, marshal.dumps(work(*arguments)))  # type: ignore[arg-type, unused-ignore]
    calls.close(descriptor)


if sys.platform == "win32":

    def _start(work: Callable[..., object], arguments: tuple[object, ...], keep_terminal: bool) -> int:
        import pickle
        import subprocess

        # A virtual environment's python.exe only starts the base interpreter, so that is started directly. As in the
        # launcher script, it is then told the environment, which `site` needs to find the dependencies.
        source = (
            "import sys; _, folder, sys.executable, sys.prefix = sys.argv; sys.exec_prefix = sys.prefix; "
            f"sys.path.append(folder); from {__name__} import serve; serve()"
        )
        places = [files.parent(package.FOLDER), sys.executable, sys.prefix]
        answer, its_output = calls.pipe()
        process = subprocess.Popen(
            [vars(sys)["_base_executable"], "-I", "-S", "-c", source, *places],
            stdin=subprocess.PIPE,
            stdout=its_output,
            stderr=subprocess.DEVNULL,
            creationflags=subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        calls.close(its_output)
        assert process.stdin
        with process.stdin:
            pickle.dump((work, arguments), process.stdin)
        return answer

    def serve() -> None:
        """The new process, which is told on its standard input what to call."""
        import pickle

        _answer(1, *pickle.load(sys.stdin.buffer))

else:

    def _start(work: Callable[..., object], arguments: tuple[object, ...], keep_terminal: bool) -> int:
        answer, reply = calls.pipe()
        if calls.fork():
            calls.close(reply)
            calls.read(answer, 1)  # a host may end our process group once we exit, so the child has to be out of it
            return answer
        try:
            if keep_terminal:
                calls.setpgid(0, 0)
            else:
                calls.setsid()
            # The host waits for our output pipes to close.
            nowhere = calls.open("/dev/null", calls.O_RDWR)
            for stream in (0, 1, 2):
                calls.dup2(nowhere, stream)
            calls.close(answer)
            calls.write(reply, b".")
            _answer(reply, work, arguments)
        finally:
            calls._exit(0)

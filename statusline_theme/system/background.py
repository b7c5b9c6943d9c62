"""Work that outlives the render."""

from __future__ import annotations

import marshal
import sys

from statusline_theme.system import calls, chores, files, folders, imported, write_all
from statusline_theme.system.deadline import Late, within
from statusline_theme.system.programs import read_to_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def detach(work: Callable[..., Any], arguments: tuple[Any, ...], wait: float = 0, keep_terminal: bool = False) -> Any:
    """Call a module-level function in a process of its own. Its result, if that comes within `wait` seconds."""
    chores.do_all()  # or the child would inherit them
    try:
        answer = _start(work, arguments, keep_terminal)
    except OSError:
        return None
    try:
        return marshal.loads(within(wait, lambda: read_to_end(answer), only_reads=True)) if wait > 0 else None
    except (Late, EOFError, ValueError):
        return None
    finally:
        if sys.platform != "win32":  # there, closing would block on the thread that is still reading
            calls.close(answer)


def _answer(descriptor: int, work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    files.outwait_renders()
    write_all(descriptor, marshal.dumps(work(*arguments)))
    calls.close(descriptor)


if sys.platform == "win32":

    def _start(work: Callable[..., Any], arguments: tuple[Any, ...], keep_terminal: bool) -> int:
        import subprocess

        source = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"
        answer, its_output = calls.pipe()
        process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", source, files.parent(folders.PACKAGE)],
            stdin=subprocess.PIPE,
            stdout=its_output,
            stderr=subprocess.DEVNULL,
            creationflags=subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        calls.close(its_output)
        assert process.stdin
        with process.stdin:
            process.stdin.write(marshal.dumps((work.__module__, work.__name__, arguments)))
        return answer

    def serve() -> None:
        module, name, arguments = marshal.loads(read_to_end(0))
        _answer(1, imported(module, name), arguments)

else:

    def _start(work: Callable[..., Any], arguments: tuple[Any, ...], keep_terminal: bool) -> int:
        answer, reply = calls.pipe()
        if calls.fork():
            calls.close(reply)
            return answer
        try:
            # The host waits for our output pipes to close, and may signal our process group.
            if keep_terminal:
                calls.setpgid(0, 0)
            else:
                calls.setsid()
            nowhere = calls.open("/dev/null", calls.O_RDWR)
            for stream in (0, 1, 2):
                calls.dup2(nowhere, stream)
            calls.close(answer)
            _answer(reply, work, arguments)
        finally:
            calls._exit(0)

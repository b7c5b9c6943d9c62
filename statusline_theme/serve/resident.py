"""The resident: a process that keeps the engine loaded for one host process, and answers that host's calls.

It keeps nothing that matters in memory. What sessions share is on disk, so it can be killed at any moment.
"""

import faulthandler
import gc
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from statusline_theme.serve import plugin_files
from statusline_theme.serve.approval_watch import ApprovalWatch
from statusline_theme.serve.call import answer_call
from statusline_theme.serve.listener import Listener
from statusline_theme.serve.request import TRIAL_VARIABLE, Request
from statusline_theme.system import background, files, package, processes
from statusline_theme.system.environment import Environment, Process

# Without a call, it looks this often whether it is still wanted. It looks more often while it has a child to reap, or
# if nothing tells it of the host's end.
_CHECK_SECONDS = 30
_POLL_SECONDS = 2.5
# A call keeps to deadlines that are shorter than this, so one that takes this long has hung.
_HUNG_SECONDS = 3.5
_OBJECTS_BETWEEN_COLLECTIONS = 5000


class Resident:
    """Answers one host's calls. It ends when the `stamps` of its code or of its launcher change."""

    def __init__(self, listener: Listener, host: Process, stamps: files.Stamps) -> None:
        self._listener = listener
        self._host = host
        self._stamps = stamps
        # Between calls it looks at only a few files, as a checkout has hundreds. A system may clean out the folder.
        self._idle_stamps = {path: stamp for path, stamp in stamps.items() if not path.startswith(package.FOLDER)}
        self._idle_stamps |= {package.MARKER: stamps[package.MARKER]}
        self._idle_stamps[str(listener.address)] = files.stamp(str(listener.address))
        self._approval_watch = ApprovalWatch(listener.interrupt)
        self._is_wanted = True
        self._was_called = False
        self._has_updated_plugin = False
        self._checked_at = time.monotonic()

    def run(self) -> None:
        """Answer calls until the host ends, the package changes or the line is uninstalled."""
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                signal.signal(number, self._end)
        # The garbage collector need not look through the loaded modules, nor run several times in each call.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        while self._is_wanted:
            self._serve_until_next_look()
            if self._is_wanted and self._approval_watch.look():
                with _ended_if_hung():
                    self._approval_watch.sound_alerts()
            background.reap_children()

    def _serve_until_next_look(self) -> None:
        """Answer calls until something is due. Look whether the resident is still wanted, if no call has shown that."""
        must_poll = background.has_children() or not self._listener.notices_end_of_host
        check_at = self._checked_at + (_POLL_SECONDS if must_poll else _CHECK_SECONDS)
        seconds = min(max(check_at - time.monotonic(), 0), self._approval_watch.seconds_to_next_look())
        self._was_called = False
        was_woken = self._listener.serve(seconds, self._answer)
        if was_woken or time.monotonic() >= check_at:
            self._checked_at = time.monotonic()
            if not self._was_called:
                self._is_wanted = files.are_unchanged(self._idle_stamps) and processes.is_running(self._host)

    def _answer(self, request: Request) -> bytes | None:
        """Return the rows for a call, or None to leave that call to its client."""
        self._was_called = True
        with _ended_if_hung():
            if not files.are_unchanged(self._stamps):
                self._is_wanted = False
                return None
            if not self._is_from_host(request):
                return None
            environment = Environment(request.variables, request.folder, resident_of=self._host)
            _use_time_zone(request.variables.get("TZ"))
            answer = answer_call(request.words, request.payload, environment, request.route)
            if answer.line:
                if not self._has_updated_plugin:
                    self._has_updated_plugin = True
                    plugin_files.bring_up_to_date(environment, answer.line.host)
                self._approval_watch.follow(answer.line, answer.alerts_due_in)
                is_trial = environment.variable(TRIAL_VARIABLE)
                self._is_wanted = answer.line.settings.config["resident"] or bool(is_trial)
            return answer.output

    def _is_from_host(self, request: Request) -> bool:
        """Whether our own host made the call. The Python client also finds us from a host that ours has started."""
        return request.parent_id == self._host[1] or processes.host_above(request.parent_id) == self._host

    def _end(self, *_: object) -> None:
        """Handle a signal by raising SystemExit, which ends the resident."""
        raise SystemExit


@contextmanager
def _ended_if_hung() -> Iterator[None]:
    """End this process if the work inside hangs, even in C code. Each waiting client then draws its own line."""
    faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True, file=2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def _use_time_zone(name: str | None) -> None:
    """Follow the call's TZ or, without one, a change to the machine's own zone."""
    if sys.platform == "win32":
        return
    if name is None:
        os.environ.pop("TZ", None)
    else:
        os.environ["TZ"] = name
    time.tzset()

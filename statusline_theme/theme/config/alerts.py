"""Compiles an `[[alert]]`."""

from statusline_theme import sources
from statusline_theme.sources.base import is_read
from statusline_theme.system.programs import as_key
from statusline_theme.theme.config.conditions import compile_condition, compile_message, scope_of
from statusline_theme.theme.config.model import Alert, Message
from statusline_theme.theme.config.run_words import compile_run
from statusline_theme.theme.library import Loader
from statusline_theme.userfiles.tree import Node

_OWN_WAIT_FIELDS = ("session.needs_approval", "session.waiting_for", "session.waited")
_OTHERS_WAIT_FIELDS = ("sessions.waiting", "others.waiting", "others.first_waiting", "other.needs_approval")


def compile_alert(table: Node, loader: Loader) -> Alert | None:
    """Compile one alert. Return None if it has an error."""
    problems = loader.problems
    errors_before = len(problems.errors())
    condition = compile_condition(table, problems)
    run = compile_run(table, loader)
    written_message = table.setting("message", "").strip()
    compiled_message = compile_message(table.value["message"], problems) if written_message else None
    if not condition or len(problems.errors()) != errors_before:
        return None
    if not run and not compiled_message:
        problems.error(table, "this alert does nothing", "give it a `message` to show, or a program to `run`")
        return None
    when, reads = condition
    written = table.setting("when")
    alert_id = (written, *as_key(run or []))
    reads_own_wait = any(is_read(name, reads) for name in _OWN_WAIT_FIELDS)
    message: Message | None = None
    if compiled_message:
        template, message_reads = compiled_message
        own_reads = message_reads - reads
        if reads_own_wait:
            # These are gathered together for the condition, so the message need not have the transcript read for one.
            own_reads -= set(_OWN_WAIT_FIELDS)
        message = {"template": template, "reads": own_reads, "sources": sources.needed_for(own_reads)}
        alert_id = (*alert_id, written_message)
    return {
        "id": alert_id,
        "written": written,
        "when": when,
        "reads": reads,
        "scope": scope_of(reads),
        "reads_own_wait": reads_own_wait,
        "reads_others_waits": any(is_read(name, reads) for name in _OTHERS_WAIT_FIELDS),
        "message": message,
        "run": run,
    }

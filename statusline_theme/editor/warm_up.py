"""Fills caches while the user reads the first screen, so that no later key has to wait for them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from statusline_theme import hosts
from statusline_theme.editor.completion import known_fields, known_filters
from statusline_theme.editor.editor import Editor
from statusline_theme.editor.page import Action
from statusline_theme.preview.reference.samples import sample_fields_on
from statusline_theme.preview.reference.segments import SegmentReference
from statusline_theme.preview.scenarios import hosts_by_field, scenarios, scenarios_of
from statusline_theme.theme.library import THEMES


def warm_up_steps(editor: Editor) -> Iterator[Action]:
    """Yield actions that each fill one cache. They are small, so that a key can be handled between any two."""
    session = editor.session
    yield hosts_by_field
    for host in hosts.names():
        yield partial(scenarios_of, host)
        yield partial(_cache_sample_fields, host)
    yield partial(known_fields, "line")
    if compiled := session.compilation().valid_theme:
        reference = SegmentReference(session.environment, compiled)
        for name in reference.names():
            yield partial(reference.shows_on, name, editor.viewer.sample.host.name)
        for name in reference.names():
            yield partial(reference.hosts_of, name)
    yield partial(known_filters, session.environment)
    for theme in THEMES.names(session.environment):
        yield partial(session.compilation, replace(session.state, theme=theme))


def _cache_sample_fields(host: str) -> None:
    """Work out each scenario's fields on this host, so that they are cached when needed."""
    for scenario in scenarios():
        sample_fields_on(host, scenario)

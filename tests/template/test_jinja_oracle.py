"""Templates mean what they mean in Jinja."""

import jinja2
from helpers import RULER, row, sound
from helpers.templates import RAW, sensible
from hypothesis import given, settings

from statusline_theme.hosts.fields.tree import Fields
from statusline_theme.template.evaluate import render_template
from statusline_theme.template.runtime import Runtime
from statusline_theme.theme.draw import canvas_for

# Jinja's optimizer folds constants into Python source, which changes the value of (-2) ** x.
JINJA = jinja2.Environment(optimized=False)


@settings(max_examples=settings().max_examples * 4)
@given(sensible())
def test_the_evaluator_agrees_with_jinja(template):
    theme = sound(row(it=template))
    (segment,) = theme["surfaces"]["line"]["lines"][0]["left"][0]["segments"]
    runtime = Runtime(canvas_for(theme, Fields({}), RULER, "truecolor", []))
    ours = render_template(runtime, segment["forms"][0], {"raw": RAW})
    assert ours == JINJA.from_string(template).render(raw=RAW)

"""Templates mean what they mean in Jinja."""

import jinja2
from helpers import RULER, row, sound
from hypothesis import given, settings
from templates import RAW, sensible

from statusline_theme.render.canvas import Canvas
from statusline_theme.render.evaluate import render_template

# Jinja's optimizer folds constants into Python source, which changes the value of (-2) ** x.
JINJA = jinja2.Environment(optimized=False)


@settings(max_examples=settings().max_examples * 4)
@given(sensible())
def test_the_evaluator_agrees_with_jinja(template):
    theme = sound(row(it=template))
    _, (segment,) = theme["surfaces"]["line"]["rows"][0]["left"][0]
    ours = render_template(Canvas(theme, {}, RULER).run, segment["forms"][0], {"raw": RAW})
    assert ours == JINJA.from_string(template).render(raw=RAW)

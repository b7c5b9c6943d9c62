"""The last line is printed again only while it is the one that would be drawn."""

from pathlib import Path

import pytest
from helpers import WINDOWS, cli, installed_words, row, use_templates, user_theme

from statusline_theme import engine
from statusline_theme.hostcall import last_line
from statusline_theme.preview.scenarios import scenarios
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.library import THEMES


def test_a_line_is_drawn_again_only_if_what_it_shows_has_changed():
    user_theme("default", row("{{ session.duration | duration }}", "{{ raw.a }}", "{{ 0 | clock }}"))
    words, drawings = installed_words(), []
    for seconds, a, zone, line in (
        (59, 1, "UTC0", "59s · 1 · 00:00"),
        (60, 1, "UTC0", "1m · 1 · 00:00"),
        (119, 1, "UTC0", "1m · 1 · 00:00"),
        (120, 1, "UTC0", "2m · 1 · 00:00"),
        (120, True, "UTC0", "2m · True · 00:00"),
        (120, True, "EET-2", "2m · True · 02:00"),
    ):
        payload = {"cost": {"total_duration_ms": seconds * 1000}, "a": a}
        assert cli("--color=none", command=words, stdin=payload, env={"TZ": zone}).stdout == f"{line}\n"
        drawings.append(next(Path.home().glob(".cache/*/line-*")).stat().st_mtime_ns)
    assert drawings[1] == drawings[2] != drawings[3]


@pytest.mark.parametrize("name", THEMES.bundled_names())
def test_a_reused_line_is_the_one_that_would_be_drawn(environment, name):
    theme = compile_theme(environment, name).sound.theme
    for scenario in scenarios().values():
        for seconds in range(0, 300, 25):
            request = scenario.request(theme, 200, surface="line")
            request.now += seconds
            result = engine.render(request, environment)
            assert last_line.output_of(result, environment) == result.output()


@pytest.mark.skipif(WINDOWS, reason="the C runtime of Windows reads no summer time rule from TZ")
def test_the_clock_follows_a_zone_with_the_same_names():
    use_templates("{{ 1776168000 | clock }}")
    # On 14 April, summer time has begun in Athens but not in Cairo.
    zones = ("EET-2EEST,M3.5.0/3,M10.5.0/4", "EET-2EEST,M4.5.5/0,M10.5.4/24")
    assert [cli("render", stdin={}, env={"TZ": zone}).stdout for zone in zones] == ["15:00\n", "14:00\n"]

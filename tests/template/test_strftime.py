"""`clock` reads a format as glibc does, on every system."""

import platform
import time

import pytest
from helpers import show

from statusline_theme.template.strftime import formatted

# Tuesday 5 January 2027, 15:04:09.
MOMENT = 1799161449


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("%-I:%M%P", "3:04pm"),
        ("%-d/%-m %-H:%-M", "5/1 15:4"),
        ("%l|%k|%e|%_m|%0e", " 3|15| 5| 1|05"),
        ("%^a %#b %#p %h", "TUE JAN pm Jan"),
        ("%s", str(MOMENT)),
        ("%F %T|%R|%r|%D", "2027-01-05 15:04:09|15:04|03:04:09 PM|01/05/27"),
        ("%c", "Tue Jan  5 15:04:09 2027"),
        ("%G-W%V-%u %j", "2027-W01-2 005"),
        ("%5d|%_5d|%9A|%Ey|%OH", "00005|    5|  Tuesday|27|15"),
        ("%-m月%-d日 🕒", "1月5日 🕒"),
        ("%%-d %Q 100%", "%-d %Q 100%"),
    ],
)
def test_a_format(format, expected):
    assert show(f"{{{{ {MOMENT} | clock('{format}') }}}}") == expected


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs glibc")
@pytest.mark.parametrize("flags", ["", "-", "_", "0", "^", "#", "-^", "^_", "12", "_12", "012", "-12"])
def test_every_directive_agrees_with_glibc(flags):
    formats = [f"%{flags}{letter}" for letter in "aAbBcCdDeFgGhHIjklmMnpPrRsStTuUVwWxXyYZ%" + "z" * (not flags)]
    for seconds in (0, MOMENT, MOMENT + 9 * 3600, 1798761599):
        expected = {format: time.strftime(format, time.localtime(seconds)) for format in formats}
        assert {format: formatted(format, seconds, lambda size: None) for format in formats} == expected


def test_a_format_that_is_no_text_gives_absent():
    assert show("{{ 0 | clock(raw.format) | default('absent') }}", raw={"format": 0.5}) == "absent"

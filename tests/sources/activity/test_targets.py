"""A target says what a call is about, and never holds a secret."""

import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme.sources.activity.targets import description_of, target_of


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("git push https://me:hush@example.com/a", "git push"),
        ("git hush", "git"),
        ("cd 'my work' && TOKEN=hush npm test", "npm test"),
        ("export A='x; hush y'; sudo env B=hush ./bin/deploy hush", "deploy"),
        ("set -e\n# hush\nmake \\\n test", "make test"),
        ("A=x\\ hush curl", "curl"),
        ("mysql -phush", "mysql"),
        ("cat <<EOF\nhush\nEOF", "cat"),
        ("cd a <<EOF\nhush\nEOF", None),
        ("A=$(echo hush) b", None),
        ("A=`echo hush` b", None),
        ("A=${B:-x hush} b", None),
        ("A=(x hush) b", None),
        ("A=$'x\\' hush ' b", None),
        ("A='x hush", None),
        ("A+=x/hush b", None),
        ("A=x\rhush b", None),
        ("export A=b \\\r\n hush", None),
        ("env A=b -uhush c", None),
        ("https://example.com/hush", None),
        ("for a in hush; do b; done", None),
        ('$env:A = "hush"; b', None),
        ('cd "C:\\work\\"; echo "a; hush b"', None),
        ("cd \u201ca; hush b\u201d", None),
        ("set A=x;hush", None),
        ("cd x^&hush", None),
    ],
)
def test_commands(line, target):
    assert target_of("shell", {"command": line}) == target


@pytest.mark.parametrize(
    ("url", "target"),
    [
        ("https://me:hush@Example.com:8443/hush?hush#hush", "example.com"),
        ("https://example.com/@me", "example.com"),
        ("http://localhost?hush", "localhost"),
        ("https://hush.a:12/34@example.com", None),
        ("https://hush.a/b@example.com", None),
        ("https://me:a@hush.b/@example.com", None),
        ("example.com/?next=https://hush.a", None),
        (f"https://hush.{'a' * 100}", None),
    ],
)
def test_addresses(url, target):
    assert target_of("web", {"url": url}) == target


def test_files():
    assert target_of("read", {"file_path": "C:\\hush\\a.py"}) == "a.py"
    assert target_of("edit", "*** Begin Patch\n*** Update File: /hush/a.py\n+hush") == "a.py"
    assert target_of("search", {"pattern": "hush"}) is None
    assert target_of("read", {"path": "https://example.com/?hush"}) is None
    assert target_of("read", {"path": "a\nhush"}) is None
    assert target_of("other", {"path": "hush", "command": "hush"}) is None


@pytest.mark.parametrize(
    ("kind", "command", "given", "kept"),
    [
        ("shell", "sh check.sh", "Run the tests", "Run the tests"),
        ("shell", "ls", "List the tools", "List the tools"),
        ("shell", "sh check.sh", "\nRun the tests\nhush", "Run the tests"),
        ("shell", "sh check.sh", "x" * 500, "x" * 80),
        ("shell", "mysql -phush\n", "Run mysql -phush", None),
        ("shell", "cd a && mysql -phush", "mysql -phush", None),
        ("shell", "sh check.sh", None, None),
        ("shell", "sh check.sh", ["hush"], None),
        ("other", None, "hush", None),
    ],
)
def test_descriptions(kind, command, given, kept):
    assert description_of(kind, {"command": command, "description": given}) == kept


SECRETS = st.lists(st.sampled_from(["hush", "hush.a", *" \t\r\n;&|'\"\\`$(){}<>#=/@:?"]), min_size=1).map("".join)
QUOTINGS = st.sampled_from(
    [
        shlex.quote,
        lambda text: '"' + "".join(f"\\{each}" if each in '"\\`$' else each for each in text) + '"',
        lambda text: "".join(each if each.isalnum() else f"\\{each}" for each in text),
    ]
)
PLACES = ["A={} run", "export A={}; run", "cd {} && run", "env A={} run", "sudo -p {} run", "git {}", "run --key={}"]


@given(SECRETS, QUOTINGS, st.sampled_from(PLACES), st.sampled_from([0, 1985]))
def test_no_quoting_lets_a_secret_through(secret, quote, place, padding):
    line = " " * padding + place.format(quote(secret))
    assert "hu" not in (target_of("shell", {"command": line}) or "")


@given(SECRETS, st.sampled_from(["https://me:{}@example.com/", "https://example.com/{}", "https://example.com?{}"]))
def test_no_address_lets_a_secret_through(secret, place):
    assert target_of("web", {"url": place.format(secret)}) in ("example.com", None)

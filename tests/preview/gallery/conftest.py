"""One gallery for all the browser tests, built in a home with a config and some awkward themes of its own."""

from contextlib import suppress

import pytest
from helpers import cli, row, write
from helpers.gallery import BROWSERS, DESKTOP, MARKUP, launcher, opened, variables_for, visit

from statusline_theme.system.environment import Environment

CONFIG = {
    "host": {"copilot": {"ambiguous_width": 2, "links": False}},
    "allow": {"env": ["A"], "links": ["a.example"]},
    "command": {"b": {"run": ["b"]}},
}
PALETTES = {
    "partial": {"colors": {"text": "brand"}},
    "ember": {"colors": {"background": "#fff4e0", "accent": "#c04000", "glow": "#ff8000"}},
}
THEMES = {
    "my own": row(a=MARKUP) | {"description": MARKUP},
    "branded": row(a="a") | {"palette": "partial", "colors": {"brand": "#123456"}},
    "parent": row("cache", "week", glowing={"text": "glow", "style": "glow"}) | {"palette": "ember"},
    "child": {"extends": "parent", "look": "blocks", "vars": {"bar_width": 4}},
    "granted": row("{{ env.A }}", "{{ command.b }}", "a", a={"text": "○a", "link": "https://a.example/{{ dir.name }}"}),
    "watchful": row(
        a={"text": "!", "when": "context.percent > 10"},
        b="{{ 'busy' if tools.running else host.name }}",
        c="{{ '*' if git.dirty }}",
    ),
    "own icon": row(a="\uf07b"),
    "by-width": row("{{ 'odd' if width % 2 else 'even' }}", "{{ '=' * (width // 9) }}", right=["{{ width > 66 }}"]),
    # Every part of fitting and colouring that the bundled themes may leave untried.
    "awkward": {
        "separator": " ◆ ",
        "joiner": "+",
        "line": {
            "1": {"right": ["long", ["quiet", "lost", "paired"]]},
            "2": {
                "left": ["ramp", ["paired", "quiet"], "lost", "flipped", "marks", "trend", "each", "long"],
                "overflow": "wrap",
            },
            "3": {"left": ["lost", "lost"], "right": ["flipped"], "when": "width < 150 and not session.vim"},
        },
        "segment": {
            "long": {"text": "{{ '数据e\u0301🚀' | style('red') }} {{ dir.path }} {{ model.name }}", "priority": 99},
            "quiet": {"text": "quiet", "style": "muted"},
            "lost": {"text": ["{{ 'lost' | style('black') }} ▌ {{ 'x' | style('on blue') }}", "l"], "style": "surface"},
            "paired": {"text": "pair", "style": "dim color(123) on #402060", "priority": 7.5},
            "flipped": {"text": "flip", "style": "reverse yellow"},
            "marks": {"text": "{{ 'a' | style('not bold overline') }}b", "style": "bold italic strike grey50"},
            "ramp": {"text": "{{ 'ramp' | gradient('green', '#ff0000', 'surface') }}"},
            "trend": {"text": "{{ [1, 5, 3] | spark }}"},
            "each": {"each": "todos.all", "text": ["{{ item.text }}", "{{ item.status[:1] }}"]},
        },
    },
    "framed": {
        "extends": "awkward",
        "separator_style": "previous",
        "padding": {"left": 2, "right": 1},
        "arrows": "left",
        "caps": {"start": "(", "end": ""},
        "line": {"1": {"left": ["dir"], "filler": "─界"}, "3": {"filler": "."}},
        "segment": {"paired": {"joiner": " & "}, "quiet": {"joiner": ""}},
    },
    "stacked": {
        "line": {"1": {"left": [["dir", "todo"]], "right": ["window", "model"], "filler": ".", "overflow": "wrap"}},
        "segment": {
            "todo": {"each": "todos.all[:3]", "text": ["{{ item.text }}", "{{ item.status }}"], "stack": True},
            "window": {"each": "quota.all", "text": "{{ item.label }}", "stack": True},
        },
    },
    "for night (copy)": row("model") | {"palette": "nord"},
    "wow!": row("model"),
    "broken": '[line.1]\nleft = ["dir"]\nright = ["modle"] # <b>\n',
    "greedy": "line.1.left = ['a']\n[segment.a]\ntext = \"{{ 'x' * 10 ** (9 if width < 30 else 0) }}\"\n",
}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The page's path, in the home that it was built in. Also what the build warned of."""
    folder = tmp_path_factory.mktemp("gallery")
    write(folder / ".config/statusline-theme/config.toml", CONFIG)
    for kind, files in (("palettes", PALETTES), ("themes", THEMES)):
        for name, content in files.items():
            write(folder / f".config/statusline-theme/{kind}/{name}.toml", content)
    with suppress(OSError):  # Windows lets only some users make links.
        (folder / ".config/statusline-theme/themes/gone.toml").symlink_to(folder / "nowhere.toml")
    earlier = '<title>statusline-theme gallery</title><script id="data" type="application/json">'
    path = write(folder / "index.html", earlier)
    warnings = cli("gallery", "--out", folder, env=variables_for(folder)).stderr
    return path, warnings


@pytest.fixture(scope="session")
def builder(built):
    """The environment of that home."""
    return Environment(variables_for(built[0].parent))


@pytest.fixture(scope="module", params=BROWSERS)
def browser_name(request):
    return request.param


@pytest.fixture(scope="module")
def launch(browser_name):
    """For a module only: Playwright's event loop would be in the way of any other test that needs one."""
    with launcher(browser_name) as launch:
        yield launch


@pytest.fixture(scope="module")
def browser(launch, tmp_path_factory):
    return launch(tmp_path_factory.mktemp("browser"))


@pytest.fixture(scope="module")
def shared_page(browser, built):
    with opened(browser, built[0]) as page:
        yield page


@pytest.fixture
def page(shared_page):
    """As it is when first opened, which is quicker to bring about than to open it."""
    shared_page.set_viewport_size(DESKTOP)
    visit(shared_page)
    shared_page.evaluate("scrollTo(0, 0)")
    return shared_page


@pytest.fixture
def own_page(browser, built):
    """For a test that changes what the browser does."""
    with opened(browser, built[0]) as page:
        yield page

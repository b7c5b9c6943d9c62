"""Times the gallery: its build, and how soon the page answers a control in headless Chromium.

    python scripts/benchmark_gallery.py [--rounds N] [--own-themes N]

It builds the page of the bundled themes, and of so many of a user's own, in a scratch HOME. It fails if the build or a
control is over its limit.
All figures are processor time, which other programs on the machine disturb less than they do the clock.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

from playwright.sync_api import CDPSession, Page, sync_playwright

from statusline_theme.theme.library import THEMES

MOST_BUILD_SECONDS = 15
MOST_SECONDS_PER_OWN_THEME = 0.3
MOST_MILLISECONDS = 100

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_VIEWS = {"all themes": "#width=120", "one theme": "#width=120&theme=hud"}
_CHOICES = {
    "width": ["200", "160", "199"],
    "look": ["slant", "capsule", "powerline"],
    "palette": ["nord", "dracula", "kanagawa"],
    "host": ["qwen", "copilot", "claude"],
}
_OWN_THEME = Template("""
extends = "$parent"
colors = { team$number = "#ff8800" }
vars = { bar_width = $cells }
line.1.right = ["...", "own"]

[segment.own]
text = ["$number {{ dir.name }} {{ context.percent | bar($cells) if width > 90 }}", "$number {{ dir.name }}"]
style = "team$number"
""")
_CHOOSE = "([id, value]) => Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event('input'))"
_NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def write_own_themes(home: Path, count: int) -> None:
    """Give the user this many themes. Each changes a bundled theme's colours and gauges, and adds a segment."""
    folder = home / ".config/statusline-theme/themes"
    folder.mkdir(parents=True)
    parents = [name for name in THEMES.bundled_names() if name != THEMES.root]
    for number in range(count):
        text = _OWN_THEME.substitute(parent=parents[number % len(parents)], number=number, cells=4 + number % 13)
        (folder / f"own-{number}.toml").write_text(text, encoding="utf-8")


def build_seconds(home: Path) -> float:
    """Build the page into `home`, and return the processor time that this took."""
    command = [sys.executable, "-m", "statusline_theme", "gallery", "--out", str(home)]
    before = os.times()
    subprocess.run(command, env={"HOME": str(home), "LANG": "C.UTF-8"}, cwd=home, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def busy_milliseconds(page: Page, session: CDPSession) -> float:
    """Wait for the next frame, and return how long the page's thread has worked so far."""
    page.evaluate(_NEXT_FRAME)
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(1000 * float(metric["value"]) for metric in metrics if metric["name"] == "TaskDuration")


def answer_times(page: Page, address: str, rounds: int) -> dict[str, list[float]]:
    """Try each control of the page, and return by control the milliseconds from each choice to its frame."""
    page.goto(address)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.wait_for_selector("[aria-busy]", state="detached")
    page.evaluate("scrollTo(0, 900)")
    # The page puts off painting what is out of sight, and that is no part of its answer.
    page.evaluate("window.setTimeout = () => {}")
    times: dict[str, list[float]] = {control: [] for control in _CHOICES}
    for control, values in _CHOICES.items():
        for value in values * rounds:
            before = busy_milliseconds(page, session)
            page.evaluate(_CHOOSE, [control, value])
            times[control].append(busy_milliseconds(page, session) - before)
    return times


def controls_answer_in_time(home: Path, rounds: int) -> bool:
    """Print each control's median and slowest answer. Return whether every median is within the limit."""
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not program:
        sys.exit("the benchmark needs Chromium on PATH")
    medians = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, env={"HOME": str(home)})
        for view, fragment in _VIEWS.items():
            with browser.new_page(offline=True) as page:
                times = answer_times(page, (home / "index.html").as_uri() + fragment, rounds)
            for control, taken in times.items():
                medians.append(statistics.median(taken))
                label = f"gallery, {view}, {control}"
                print(f"{label:<32} {medians[-1]:4.0f} ms, slowest {max(taken):4.0f} ms")
    return max(medians) <= MOST_MILLISECONDS


def main() -> None:
    """Build the page and time its controls, and exit with a message if either is over its limit."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5, help="times to try each of a control's three values")
    parser.add_argument("--own-themes", type=int, default=0, help="themes of a user's own to add")
    arguments = parser.parse_args()
    most_seconds = MOST_BUILD_SECONDS + MOST_SECONDS_PER_OWN_THEME * arguments.own_themes
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        write_own_themes(home, arguments.own_themes)
        seconds = build_seconds(home)
        print(f"{'gallery, size':<32} {(home / 'index.html').stat().st_size / 1e6:4.1f} MB")
        print(f"{'gallery, build':<32} {seconds:4.1f} s")
        if not controls_answer_in_time(home, arguments.rounds):
            sys.exit(f"a control took more than {MOST_MILLISECONDS} ms")
    if seconds > most_seconds:
        sys.exit(f"the build took more than {most_seconds:g} s")


if __name__ == "__main__":
    main()

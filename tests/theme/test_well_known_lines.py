"""Lines that people write scripts for, each as a short theme."""

import pytest
from helpers import NOW, draw, fields_of, row

PAYLOAD = {
    "model": {"display_name": "Opus"},
    "effort": {"level": "high"},
    "workspace": {"current_dir": "/code/my-repo"},
    "context_window": {"used_percentage": 36, "context_window_size": 1000000, "total_input_tokens": 357000},
    "cost": {
        "total_cost_usd": 0.42,
        "total_duration_ms": 244000,
        "total_lines_added": 1247,
        "total_lines_removed": 340,
    },
    "rate_limits": {
        "five_hour": {"used_percentage": 23.5, "resets_at": NOW + 4020},
        "seven_day": {"used_percentage": 41.2},
    },
    "pr": {"number": 12, "url": "https://example.com/12", "review_state": "approved"},
}
FACTS = {"git": {"branch": "main", "staged": 1, "modified": 2, "ahead": 1}, "rest": {"worked": 3120}}


@pytest.mark.parametrize(
    ("separator", "entries", "line"),
    [
        (" · ", ["model", "dir", "ctx {{ context.percent | pct }}"], "Opus · my-repo · ctx 36%"),
        (" ", ["model", "{{ context.percent | bar(12, 'pips') }}"], "Opus ■■■■········"),
        (" · ", ["model", "cost", "{{ (session.duration // 60) | int }} min"], "Opus · $0.42 · 4 min"),
        (" | ", ["model", "{{ pr.label | link(pr.url) }} ({{ pr.review }})"], "Opus | #12 (approved)"),
        (
            " | ",
            [
                ["[{{ model.name }}]", "5h: {{ quota.five_hour.percent | pct }}"],
                "7d: {{ quota.week.percent | pct }}",
                "resets {{ quota.five_hour.resets_at | clock }}",
            ],
            "[Opus] 5h: 24% | 7d: 41% | resets 15:07",
        ),
        (
            " ┃ ",
            [
                "✻ {{ model.short[0] }} {{ model.effort[0] | upper }}",
                ["dir", "🌿 {{ git.branch }}", "●{{ git.staged + git.modified }}", "↑{{ git.ahead }}"],
                ["cost", "· {{ session.duration | duration }}", "+{{ session.lines_added | tokens }}"],
                ["🧠 {{ context.tokens | tokens }}/{{ context.limit | tokens }}", "five_hour"],
                "rest",
            ],
            "✻ O H ┃ 📁 my-repo 🌿 main ●3 ↑1 ┃ 💰 $0.42 · 4m +1.2k ┃ 🧠 357k/1.0M 5h 24% ↻1h07m ┃ ☕ 52m break",
        ),
    ],
)
def test_line(separator, entries, line):
    icons = {"folder": "📁", "cost": "💰", "break": "☕"} if "📁" in line else {}
    assert draw(row(*entries) | {"separator": separator, "icons": icons}, fields_of(PAYLOAD) | FACTS) == line

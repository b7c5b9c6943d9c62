"""What the agent is doing in each preview scenario. Each is told as a log's summary, so its fields are real ones."""

from collections.abc import Callable

from statusline_theme.hosts.fields.tree import Tree
from statusline_theme.sources.activity.report import ActivityReport
from statusline_theme.sources.activity.summary import (
    end_call,
    new_agent,
    new_summary,
    set_busy,
    start_agent,
    start_call,
)
from statusline_theme.sources.base import Query
from statusline_theme.values import Facts

_PLAN = [
    "Read the grammar",
    "Fix nested quotes",
    "Run the parser's tests",
    "Update the changelog",
    "Open a pull request",
]


class _Story:
    """Builds the report of a made-up session. In its methods, `seconds` is how long ago something started."""

    def __init__(self, now: float) -> None:
        self.report = ActivityReport("", new_summary())
        self._summary = self.report.summary
        self._now = now

    def so_far(self, counts: dict[str, int], *, turns: int, failed: int = 0, compactions: int = 0) -> None:
        """Set the session's counts, and give the model the turn."""
        self._summary.update({"counts": counts, "turns": turns, "failed": failed, "compactions": compactions})
        set_busy(self._summary, True, self._now)

    def ran(self, name: str, *, failed: bool = False, **arguments: str) -> None:
        """Add a call that has just ended."""
        start_call(self._summary, "ended", name, arguments, self._now - 20)
        end_call(self._summary, "ended", failed, self._now - 19)

    def runs(self, name: str, seconds: int, **arguments: str) -> None:
        """Add a call that is under way."""
        start_call(self._summary, name, name, arguments, self._now - seconds)

    def agent(
        self, name: str, label: str, model: str, seconds: int, *, status: str = "running", tokens: int | None = None
    ) -> None:
        """Add a subagent."""
        about = Tree({"name": name, "label": label})
        agent = new_agent(f"a{len(self._summary['agents'])}", about, "name", "label", self._now - seconds)
        ended = None if status == "running" else self._now - seconds * 0.9
        start_agent(self._summary, agent | {"model": model, "status": status, "tokens": tokens, "ended": ended})

    def todos(self, texts: list[str], done: int, doing: str | None = None) -> None:
        """Set the todo list: the first `done` are completed, and the next is under way."""
        statuses = ["completed"] * done + ["in_progress"] + ["pending"] * (len(texts) - done - 1)
        self.report.todos = [
            {"text": text, "doing": doing if status == "in_progress" else None, "status": status}
            for text, status in zip(texts, statuses, strict=True)
        ]

    def tokens(self, *, cached: int, written: int, fresh: int, output: int) -> None:
        """Set the session's token totals."""
        self.report.token_totals = {
            "session.input_tokens": cached + written + fresh,
            "session.output_tokens": output,
            "session.cached_tokens": cached,
            "session.cache_write_tokens": written,
        }


def _between_calls(story: _Story) -> None:
    """Fill in a sample session in which no tool is running."""
    story.so_far({"Read": 14, "Bash": 8, "Edit": 5, "Grep": 4}, turns=4, failed=1)
    story.tokens(cached=1_302_000, written=86_000, fresh=12_000, output=24_600)
    story.ran("Edit", file_path="src/tokenizer.ts")


def _busy(story: _Story) -> None:
    """Fill in a sample session with a running command, a todo list and two subagents."""
    _between_calls(story)
    story.runs("Bash", 12, command="npm test", description="Run the unit tests")
    story.todos(_PLAN, done=2, doing="Running the parser's tests")
    story.agent("Plan", "Plan the fix", "claude-opus-4-6", 900, status="completed")
    story.agent("Explore", "Find every caller of tokenize", "claude-haiku-4-5", 48, tokens=14_000)
    story.report.summary["counts"]["Agent"] = 2


def _approval(story: _Story) -> None:
    """Fill in a sample session in which `git push` waits for approval."""
    _between_calls(story)
    story.runs("Bash", 35, command="git push")
    story.report.needs_approval = True


def _nearly_full(story: _Story) -> None:
    """Fill in a long sample session, with one compaction and a command that has just failed."""
    story.so_far({"Read": 96, "Edit": 71, "Bash": 57, "Grep": 23, "Write": 9}, turns=19, failed=6, compactions=1)
    story.tokens(cached=2_436_000, written=1_690_000, fresh=74_000, output=61_000)
    story.ran("Bash", failed=True, command="cargo test")


def _copilot(story: _Story) -> None:
    """Fill in a busy sample session with Copilot's names for its tools."""
    story.so_far({"view": 9, "bash": 4, "apply_patch": 3, "sql": 3, "rg": 2, "task": 1}, turns=6)
    story.ran("view", path="src/tokenizer.ts")
    story.runs("bash", 7, command="npm test")
    story.todos(_PLAN[:4], done=2)
    story.agent("code-review", "Review the parser", "gpt-5.4", 95)


def _cjk(story: _Story) -> None:
    """Fill in a sample session with Chinese and Japanese text, in which an edit waits for approval."""
    story.so_far({"view": 5, "sql": 2}, turns=6)
    story.ran("view", path="docs/说明书.md")
    story.runs("edit", 9, path="src/検索結果の並べ替え.ts")
    story.todos(["仕様を読む", "検索結果を日付の新しい順に並べ替える", "テストを追加する"], done=1)
    story.report.needs_approval = True


def _qwen(story: _Story) -> None:
    """Fill in a busy sample session with Qwen Code's names for its tools."""
    story.so_far({"read_file": 4, "todo_write": 2, "agent": 1}, turns=2)
    story.ran("edit", file_path="src/tokenizer.ts")
    story.runs("run_shell_command", 21, command="npm test")
    story.todos(_PLAN[:4], done=2)
    story.agent("general-purpose", "Review the parser", "qwen3-coder-plus", 64)


# In any other scenario, nothing has happened yet.
_STORIES: dict[str | None, Callable[[_Story], None]] = {
    "busy": _busy,
    "approval": _approval,
    "nearly-full": _nearly_full,
    "large-window": _between_calls,
    "claude": _busy,
    "copilot": _copilot,
    "cjk": _cjk,
    "qwen": _qwen,
}


def sample_facts(query: Query) -> Facts:
    """Return the activity fields of the query's preview scenario."""
    story = _Story(query.now)
    if query.host.name != "qwen":
        # Qwen Code's log does not show a wait for approval.
        story.report.needs_approval = False
    if tell := _STORIES.get(query.scenario):
        tell(story)
    return story.report.facts(query.now)

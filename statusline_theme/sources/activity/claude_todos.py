"""Finds the folder in which Claude Code keeps a session's todos, a file each."""

import re

from statusline_theme.sources.activity.model import Todo
from statusline_theme.sources.activity.side_files import is_file_name, read_json
from statusline_theme.sources.activity.summary import TODOS_READ, todo_in
from statusline_theme.sources.base import Query
from statusline_theme.system import files

# With agent teams on, every session has a team whose name is this and the start of the session's id.
_OWN_TEAM = "session-"


def read_todos(query: Query, team: str | None) -> list[Todo]:
    """Return the todos of the session's first list that has any. `team` is the team that its log names."""
    tasks = f"{files.parent(query.host.settings_file(query.environment))}/tasks"
    for name in filter(is_file_name, _list_names(query, team)):
        # After `/clear` a team keeps its list, and the new session's folder only names that.
        kept = files.first_line(f"{tasks}/{name}/.session-list")
        if todos := _read_folder(f"{tasks}/{kept if is_file_name(kept) else name}"):
            return todos
    return []


def _list_names(query: Query, team: str | None) -> list[str]:
    """Return the names of the folders that may hold the session's todos, the likeliest first."""
    if shared := query.environment.variable("CLAUDE_CODE_TASK_LIST_ID"):
        return [_folder_name(shared)]
    session = query.fields.text("session.id")
    # A session that had a list before teams were turned on keeps it.
    own = [session, _OWN_TEAM + session[:8]] if session else []
    if not team:
        return own
    return [*own, _folder_name(team)] if team.startswith(_OWN_TEAM) else [_folder_name(team), *own]


def _folder_name(name: str) -> str:
    """Return a name as Claude Code spells it for a folder."""
    return re.sub(r"[^A-Za-z0-9_]", "-", name)


def _read_folder(folder: str) -> list[Todo]:
    """Read the todos in a folder, in the order of their numbers."""
    # Sorting by length first puts 10.json after 9.json.
    names = sorted(files.names_in(folder, ".json"), key=lambda name: (len(name), name))
    todos = []
    for name in names:
        item = read_json(f"{folder}/{name}")
        # Some versions keep a hidden task for each teammate in the same list.
        if not item.flag("metadata._internal") and (todo := todo_in(item)):
            todos.append(todo)
        if len(todos) == TODOS_READ:
            break
    return todos

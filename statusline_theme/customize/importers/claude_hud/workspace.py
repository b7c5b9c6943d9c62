"""Makes claude-hud's segments for the model, the folders and git.

A function that returns a list returns an empty one if the config does not ask for its segments.
"""

from dataclasses import replace

from statusline_theme.customize.importers.claude_hud.settings import Settings, table_with_path_levels
from statusline_theme.customize.importers.line import LeftOut, Member, RowItem, Segment
from statusline_theme.customize.importers.templates import (
    BRANCH,
    BRANCH_URL,
    FOLDER_NAME,
    SHORT_BRANCH,
    SHORT_FOLDER_NAME,
)
from statusline_theme.customize.importers.text import as_template, literal

_EFFORT_SYMBOL = "{'low': '○', 'medium': '◔', 'high': '◑', 'xhigh': '◕', 'max': '●'}[model.effort]"
_EFFORT_TEXT = "{{ ' ' ~ model.effort if model.effort }}"
# Each value of `effortFormat` has its template. A level that has no symbol shows as text.
_EFFORTS = {
    "full": as_template(f"(' ' ~ {_EFFORT_SYMBOL}) | default('')") + _EFFORT_TEXT,
    "symbol": as_template(f"' ' ~ {_EFFORT_SYMBOL} | default(model.effort) if model.effort"),
    "text": _EFFORT_TEXT,
}
# Each value of `modelFormat` has its template. Only the longest keeps an ending such as "(1M context)".
_MODEL_NAMES = {
    "full": "{{ model.label if 'context)' in model.label else model.name }}",
    "compact": "{{ model.name }}",
    "short": "{{ model.short }}",
}
_MODEL_OPTIONS = ("model*", "*Provider", "providerName", "*EffortLevel", "effortFormat")
_MOST_FOLDERS = 5
_MOST_FILES = 6


def model(settings: Settings) -> list[Member]:
    """Return the segment that shows the model in brackets, with its provider and effort."""
    if not settings.shows("Model", True, options=_MODEL_OPTIONS):
        return []
    display = settings.display
    override = literal(display.string("modelOverride"))
    provider = display.string("providerName").strip()
    name = _MODEL_NAMES[display.choice("modelFormat", _MODEL_NAMES, "full")]
    effort = _EFFORTS[display.choice("effortFormat", _EFFORTS, "full")]
    before = literal(f"{provider} | ") if provider and settings.shows("Provider") else ""
    after = effort if settings.shows("EffortLevel") else ""
    short_name = override or "{{ model.short | shorten(20) }}"
    forms = [f"[{before}{override or name}{after}]", f"[{short_name}]"]
    members: list[Member] = [Segment("model", [*dict.fromkeys(forms)], style=settings.style("model"))]
    if settings.shows("Provider") and not provider:
        members.append(LeftOut("showProvider", "the host does not send its provider"))
    if display.choice("modelSource", ("stdin", "auto", "transcript"), "stdin") != "stdin" and not override:
        members.append(LeftOut("modelSource", "the model is the one that the host names, even behind a proxy"))
    return members


def project(settings: Settings) -> list[RowItem]:
    """Return the segments for the working folder, any added folders and the repository."""
    members: list[Member] = []
    longest = _long_path(settings)
    if settings.shows("Project", True):
        forms = [*longest, FOLDER_NAME, SHORT_FOLDER_NAME]
        members.append(Segment("dir", forms, style=settings.style("project")))
    if not settings.is_compact and _shows_folders(settings, "inline"):
        members.append(_folders("{{ '+' ~ folder | path | trim('/') | shorten(24) }}{{ ' ' if not loop.last }}"))
    repository = _repository(settings)
    if settings.git.choice("branchOverflow", ("truncate", "wrap"), "truncate") == "wrap":
        return [members, repository]
    return [[*members, *repository]]


def _long_path(settings: Settings) -> list[str]:
    """Return the form that `pathLevels` asks for, as a list that is empty if that is only the folder's name."""
    table = table_with_path_levels(settings.config)
    if table.peek("pathLevels") == "full":
        table.ignore("pathLevels")
        return ["{{ dir.path }}"]
    levels = table.count("pathLevels")
    return [as_template(f"dir.path | path({levels})")] if levels in (2, 3) else []


def _repository(settings: Settings) -> list[Member]:
    """Return the segments for the git or jj branch, and for the worktree."""
    jj = settings.config.part("jjStatus")
    jj.ignore("showDirty", "showConflicts")
    shows_jj = jj.is_on("enabled")
    shows_git = settings.git.is_on("enabled", True)
    if not shows_git and not shows_jj:
        return []
    segment = _git(settings, "('jj:(' if git.kind == 'jj' else 'git:(')" if shows_jj else "'git:('")
    members: list[Member] = [segment if shows_git else replace(segment, when="git.kind == 'jj'")]
    if shows_jj and (jj.is_on("showDirty", True) or jj.is_on("showConflicts", True)):
        members.append(LeftOut("jj's changes and conflicts", "they need a snapshot, so we read only the bookmark"))
    if shows_git and settings.git.is_on("showWorktree"):
        members.append(Segment("worktree", ["⎇ {{ git.worktree | shorten(40) }}"], style=settings.style("git")))
    return members


def added_folders(settings: Settings) -> list[RowItem]:
    """Return the segment that lists the added folders, if they have a row of their own."""
    if not _shows_folders(settings, "line"):
        return []
    return [_folders("{{ folder | path | trim('/') | shorten(24) }}{{ ', ' if not loop.last }}", "Added dirs: ")]


def _shows_folders(settings: Settings, layout: str) -> bool:
    """Whether the added folders are shown, and in this layout: `inline` or `line`."""
    chosen = settings.display.choice("addedDirsLayout", ("inline", "line"), "inline")
    return settings.shows("AddedDirs", True) and chosen == layout


def _folders(each: str, title: str = "") -> Segment:
    """Return the segment that lists the added folders. `each` is the template for one `folder`."""
    more = as_template(f"' +%d more' % (dir.added | length - {_MOST_FOLDERS}) if dir.added | length > {_MOST_FOLDERS}")
    whole = f"{title}{{% for folder in dir.added[:{_MOST_FOLDERS}] %}}{each}{{% endfor %}}{more}"
    forms = [whole, title + "+{{ dir.added | length }}"]
    return Segment("added_dirs", forms, style="dim", when="dir.added", priority=25, description="Added folders")


def _git(settings: Settings, title: str) -> Segment:
    """Return the segment for the branch and its state. `title` is an expression for the text before the branch."""
    options = settings.git
    # These only colour the count that `showAheadBehind` adds.
    options.ignore("push*Threshold")
    style = settings.style("git")
    opening = as_template(f"{title} | style('{style}')")
    closing = as_template(f"')' | style('{style}')")
    # A tree whose state is unknown must not look clean.
    state = "{{ '*' if git.dirty else icons.unchecked if git.stale }}" if options.is_on("showDirty", True) else ""
    details = _ahead_behind(settings) if options.is_on("showAheadBehind") else ""
    if options.is_on("showFileStats"):
        details += _file_counts() if settings.is_compact else _line_counts()
    forms = [f"{opening}{BRANCH}{state}{details}{closing}", f"{opening}{SHORT_BRANCH}{state}{closing}"]
    link = "" if settings.is_compact else BRANCH_URL
    return Segment("git", forms, style=settings.style("gitBranch"), link=link)


def _ahead_behind(settings: Settings) -> str:
    """Return a template for the commits ahead of the upstream and behind it."""
    styles = []
    for level, key in (("critical", "pushCriticalThreshold"), ("warning", "pushWarningThreshold")):
        limit = settings.git.count(key)
        if limit and not settings.is_compact:
            styles.append(f"'{settings.style(level)}' if git.ahead >= {limit}")
    ahead = f"(' ↑' ~ git.ahead) | style({' else '.join(styles)})" if styles else "' ↑' ~ git.ahead"
    return as_template(f"{ahead} if git.ahead") + "{{ ' ↓' ~ git.behind if git.behind }}"


def _file_counts() -> str:
    """Return a template that counts the edited, added, deleted and untracked files."""
    return (
        "{% set edited = git.changed - git.added - git.deleted %}{{ ' !' ~ edited if edited }}"
        "{{ ' +' ~ git.added if git.added }}{{ ' ✘' ~ git.deleted if git.deleted }}"
        "{{ ' ?' ~ git.untracked if git.untracked }}"
    )


def _line_counts(of: str = "git", opening: str = " [", closing: str = "]", style: str = "text") -> str:
    """Return a template for the added and removed lines, as in `[+31 -12]`. `of` is `git`, or a file's `item`."""
    added = f"{of}.insertions"
    removed = f"{of}.deletions"
    parts = [
        f"'{opening}' | style('{style}')",
        f"('+' ~ {added}) | style('green') if {added}",
        f"' ' if {added} and {removed}",
        f"('-' ~ {removed}) | style('red') if {removed}",
        f"'{closing}' | style('{style}')",
    ]
    return f"{{% if {added} or {removed} %}}{''.join(map(as_template, parts))}{{% endif %}}"


def changed_files(settings: Settings) -> list[RowItem]:
    """Return the group that names the first changed files, and counts the other and the untracked ones."""
    if not settings.git.is_on("showFileStats") or not settings.git.is_on("enabled", True):
        return []
    name = "{{ {'added': '+', 'deleted': '-'}[item.status] | default('~') }}{{ item.name | shorten(40, 'middle') }}"
    files = Segment(
        "files",
        [name + _line_counts("item", "(", ")", "dim text"), name],
        each=f"git.files[:{_MOST_FILES}]",
        style="yellow",
        rules=[("item.status == 'added'", "green"), ("item.status == 'deleted'", "red")],
        joiner="  ",
    )
    rest = as_template(f"git.changed - {_MOST_FILES}")
    more = _dim_count("more_files", f"+{rest} more", f"git.changed > {_MOST_FILES}", "Other files")
    untracked = _dim_count("untracked", "?{{ git.untracked }}", "git.untracked", "Untracked files")
    return [[files, more, untracked]]


def _dim_count(name: str, text: str, when: str, description: str) -> Segment:
    """Return a dim segment that follows the names of the changed files."""
    return Segment(name, [text], style="dim", when=when, joiner="  ", priority=15, description=description)

"""ccstatusline's widgets for git, jj and the pull request."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Kind, Widget
from statusline_theme.customize.importers.line import Segment
from statusline_theme.customize.importers.text import literal, quoted, shown

_IN_JJ = "git.kind == 'jj'"


def _outside_git(widget: Widget, text: str = "(no git)") -> str:
    """A count is also absent while git is slow, and then this must not show."""
    return "" if widget.hides("no-git") else shown(f"{quoted(text)} if git.kind is not defined else none")


def _marks(widget: Widget, text: str, when: str) -> tuple[list[str], str]:
    """The forms and the condition for text that shows only `when` there is something to mark."""
    if widget.hides("no-git"):
        return [text], when
    return [f"{{% if git.kind is defined %}}{text}{{% else %}}(no git){{% endif %}}"], f"{when} or not git.kind"


def _branch(widget: Widget) -> Segment:
    prefix = widget.prefix("⎇")
    start = "" if widget.is_raw else prefix
    is_linked = widget.is_on("linkToRepo" if widget.metadata.has("linkToRepo") else "linkToGitHub")
    forms = [literal(start) + widget.cut("git.branch", len(start))]
    if not 0 < (widget.options.count("maxWidth") or 0) <= 16 + len(start):
        forms.append(literal(start) + "{{ git.branch | shorten(16) }}")
    return Segment(
        "git",
        forms,
        missing=_outside_git(widget, f"{prefix}no git"),
        link="{{ git.url }}/tree/{{ git.branch | urlencode }}" * is_linked,
        description="The branch",
    )


def _worktree(widget: Widget) -> Segment:
    prefix = widget.prefix("𖠰")
    return Segment(
        "worktree",
        [
            literal("" if widget.is_raw else prefix)
            + "{{ git.worktree | default('main' if git.kind is defined else none) }}"
        ],
        missing=_outside_git(widget, f"{prefix}no git"),
        description="The linked worktree's name, or main",
    )


def _root(widget: Widget) -> Segment:
    if widget.metadata.text("linkToIDE") or widget.is_on("linkToCursor"):
        widget.notes.append("The repository's name does not link to your IDE: only https:// addresses become links.")
    name = widget.cut("git.root | path")
    return Segment(
        "dir", [name], missing=_outside_git(widget, "no git"), description="The name of the repository's top folder"
    )


def _changes(widget: Widget) -> Segment:
    added, removed = literal(widget.symbol("symbolInsertions", "+")), literal(widget.symbol("symbolDeletions", "-"))
    return Segment(
        "diff",
        [widget.parenthesized(f"{added}{shown('git.insertions')},{removed}{shown('git.deletions')}")],
        when="git.insertions != 0 or git.deletions != 0" * widget.hides("zero"),
        missing=_outside_git(widget),
        description="Lines added and removed since the last commit",
    )


def _count(widget: Widget, name: str, field: str, label: str, about: str) -> Segment:
    return Segment(
        name,
        [literal(label) + shown(field)],
        when=f"{field} != 0" * widget.hides("zero"),
        missing=_outside_git(widget),
        priority=35,
        description=about,
    )


def _lines(name: str, sign: str, verb: str, widget: Widget) -> Segment:
    label = widget.symbol(f"symbol{name.title()}", sign)
    return _count(widget, name, f"git.{name}", label, f"Lines {verb} since the last commit")


def _files(name: str, label: str, widget: Widget) -> Segment:
    return _count(widget, f"{name}_files", f"git.{name}", "" if widget.is_raw else label, f"The number of {name} files")


def _conflicts(widget: Widget) -> Segment:
    sign, at_zero = widget.symbol("character", "⚠"), widget.metadata.string("zeroDisplay")
    segment = _count(widget, "conflicts", "git.conflicts", "" if widget.is_raw else sign, "Files in conflict")
    if at_zero == "hidden":
        segment.when = "git.conflicts != 0"
    elif at_zero == "clean" and not widget.is_raw:
        clean = quoted(widget.symbol("symbolClean", "✓"))
        segment.text = [shown(f"{clean} if git.conflicts == 0 else {quoted(sign)} ~ git.conflicts")]
    return segment


def _mark(name: str, sign: str, widget: Widget) -> Segment:
    forms, when = _marks(widget, literal("true" if widget.is_raw else widget.symbol("character", sign)), f"git.{name}")
    return Segment(
        name,
        forms,
        when=when,
        priority=35,
        description=f"A mark while any file is {name}",
    )


def _status(widget: Widget) -> Segment:
    signs = {
        "conflicts": widget.symbol("symbolConflicts", "!"),
        "staged": widget.symbol("symbolStaged", "+"),
        "modified": widget.symbol("symbolUnstaged", "*"),
        "untracked": widget.symbol("symbolUntracked", "?"),
    }
    marks = "".join(shown(f"{quoted(sign)} if git.{name}") for name, sign in signs.items())
    forms, when = _marks(widget, marks, "git.dirty")
    return Segment("changes", forms, when=when, description="A mark for each kind of change")


def _clean_status(widget: Widget) -> Segment:
    signs = widget.symbol("symbolDirty", "✗"), widget.symbol("symbolClean", "✓")
    dirty, clean = map(quoted, ("dirty", "clean") if widget.is_raw else signs)
    return Segment(
        "clean",
        [shown(f"{dirty} if git.dirty else {clean} if git.dirty is false else none")],
        missing=_outside_git(widget),
        priority=40,
        description="Whether the work tree is clean",
    )


def _ahead_behind(widget: Widget) -> Segment:
    up, down = quoted(widget.symbol("symbolAhead", "↑")), quoted(widget.symbol("symbolBehind", "↓"))
    hides_zero = widget.hides("zero", by_default=True)
    if widget.is_raw:
        text = "{{ git.ahead }},{{ git.behind }}"
    else:
        # A zero shows only beside another zero.
        ahead = "git.ahead != 0" if hides_zero else "git.ahead or not git.behind"
        behind = "git.behind" if hides_zero else "git.behind or not git.ahead"
        text = shown(f"{up} ~ git.ahead if {ahead}") + shown(f"{down} ~ git.behind if {behind}")
    # Git has answered if the tree's state is known.
    no_upstream = "'(no upstream)' if git.dirty is defined else " * (not widget.hides("no-upstream"))
    no_git = "'(no git)' if git.kind is not defined else " * (not widget.hides("no-git"))
    return Segment(
        "ahead_behind",
        [text],
        when="git.ahead != 0 or git.behind != 0" * hides_zero,
        missing=shown(f"{no_upstream}{no_git}none") * bool(no_upstream or no_git),
        priority=45,
        description="Commits ahead of the upstream and behind it",
    )


def _sha(widget: Widget) -> Segment:
    return Segment(
        "sha", ["{{ git.commit }}"], missing=_outside_git(widget), priority=25, description="The commit's id"
    )


def _origin(name: str, text: str, about: str, widget: Widget) -> Segment:
    if widget.is_on("ownerOnlyWhenFork"):
        widget.notes.append("A fork shows its owner and its name, like any repository.")
    return Segment(
        name,
        [text],
        missing="no remote" * (not widget.hides("no-remote")),
        link="{{ git.url }}" * widget.is_on("linkToRepo"),
        priority=35,
        description=about,
    )


def _review(widget: Widget) -> Segment:
    if not widget.hides("title"):
        widget.notes.append("The pull request shows without its title, which no host sends.")
    label = "" if widget.is_raw else "{{ {'#': 'PR', '!': 'MR'}[pr.label[0]] }} "
    status = " {{ {'approved': 'APPROVED', 'changes_requested': 'CHANGES_REQ'}[pr.review] | default('OPEN') }}"
    return Segment(
        "pr",
        [f"{label}#{shown('pr.number')}{status * (not widget.hides('status'))}", "{{ pr.label }}"],
        # Only Claude Code says whether there is one.
        missing="{{ '(no PR)' if host.name == 'claude' else none }}" * (not widget.hides("no-data")),
        link="{{ pr.url }}",
        description="The pull request and its review",
    )


def _checks(widget: Widget) -> Segment:
    widget.notes.append("CI shows one mark for all checks, once your config has `gh = true` under `[allow]`.")
    text = "{{ pr.ci }}" if widget.is_raw else "{{ {'passing': '✓', 'failing': '✗', 'pending': '●'}[pr.ci] }}"
    return Segment("checks", [text], priority=45, description="The state of the pull request's checks")


def _worktree_mode(widget: Widget) -> Segment:
    text = (
        "{{ git.worktree is defined | string | lower }}" if widget.is_raw else literal(widget.symbol("character", "⎇"))
    )
    when = "git.worktree" * (not widget.is_raw)
    return Segment("in_worktree", [text], when=when, priority=30, description="A mark in a linked worktree")


def _bookmark(widget: Widget) -> Segment:
    widget.notes.append("jj's bookmark shows only while it is on the working copy; otherwise the change's id does.")
    prefix = widget.prefix("🔖")
    return _in_jj(widget, "bookmark", literal(prefix * (not widget.is_raw)), "git.branch", prefix, "jj's bookmark")


def _in_jj(widget: Widget, name: str, start: str, field: str, prefix: str, about: str) -> Segment:
    if widget.hides("no-jj"):
        return Segment(name, [start + shown(field)], when=_IN_JJ, priority=70, description=about)
    text = start + shown(f"{field} if git.kind is defined and {_IN_JJ} else none")
    return Segment(name, [text], missing=literal(f"{prefix}no jj"), priority=70, description=about)


def _of_worktree(name: str, field: str, about: str, widget: Widget) -> Segment:
    return Segment(name, [shown(field)], when="git.worktree" * (field == "git.branch"), priority=30, description=about)


KINDS = {
    "git-branch": Kind("magenta", _branch),
    "git-changes": Kind("yellow", _changes),
    "git-insertions": Kind("green", partial(_lines, "insertions", "+", "added")),
    "git-deletions": Kind("red", partial(_lines, "deletions", "-", "removed")),
    "git-staged-files": Kind("green", partial(_files, "staged", "S:")),
    "git-unstaged-files": Kind("yellow", partial(_files, "modified", "M:")),
    "git-untracked-files": Kind("red", partial(_files, "untracked", "?:")),
    "git-staged": Kind("green", partial(_mark, "staged", "+")),
    "git-unstaged": Kind("yellow", partial(_mark, "modified", "*")),
    "git-untracked": Kind("red", partial(_mark, "untracked", "?")),
    "git-conflicts": Kind("red", _conflicts),
    "git-status": Kind("yellow", _status),
    "git-clean-status": Kind("green", _clean_status),
    "git-ahead-behind": Kind("cyan", _ahead_behind),
    "git-sha": Kind("", _sha),
    "git-root-dir": Kind("cyan", _root),
    "git-origin-owner": Kind("cyan", partial(_origin, "owner", "{{ git.owner }}", "The remote's owner")),
    "git-origin-repo": Kind("cyan", partial(_origin, "repo", "{{ git.repo }}", "The repository's name")),
    "git-origin-owner-repo": Kind(
        "cyan", partial(_origin, "origin", "{{ git.owner }}/{{ git.repo }}", "The remote's owner and name")
    ),
    "git-review": Kind("cyan", _review),
    "git-ci-status": Kind("green", _checks),
    "git-worktree": Kind("blue", _worktree),
    "worktree-mode": Kind("yellow", _worktree_mode),
    "worktree-name": Kind("yellow", partial(_of_worktree, "worktree", "git.worktree", "The linked worktree's name")),
    "worktree-branch": Kind(
        "yellow", partial(_of_worktree, "worktree_branch", "git.branch", "The branch, in a linked worktree")
    ),
    "worktree-original-branch": Kind(
        "yellow",
        partial(_of_worktree, "original_branch", "raw.worktree.original_branch", "The branch before the worktree"),
    ),
    "jj-bookmarks": Kind("magenta", _bookmark),
    "jj-root-dir": Kind(
        "cyan", lambda widget: _in_jj(widget, "jj_root", "", "git.root | path", "", "The name of jj's top folder")
    ),
}

"""Converts ccstatusline's widgets for git, jj and the pull request."""

from functools import partial

from statusline_theme.customize.importers.ccstatusline.widget import Widget, WidgetType
from statusline_theme.customize.importers.line import Segment
from statusline_theme.customize.importers.templates import BRANCH_URL, SHORT_BRANCH
from statusline_theme.customize.importers.text import as_template, literal, quoted

_IN_JJ = "git.kind == 'jj'"


def _outside_git(widget: Widget, text: str = "(no git)") -> str:
    """Return a `missing` template that prints `text` outside a repository, unless the widget hides there.

    A count is also absent while git is slow, and then the text must not show.
    """
    return "" if widget.hides("no-git") else as_template(f"{quoted(text)} if git.kind is not defined else none")


def _marks(widget: Widget, text: str, when: str) -> tuple[list[str], str]:
    """Return the forms and the condition for text that shows only `when` there is something to mark."""
    if widget.hides("no-git"):
        return [text], when
    return [f"{{% if git.kind is defined %}}{text}{{% else %}}(no git){{% endif %}}"], f"{when} or not git.kind"


def _branch(widget: Widget) -> Segment:
    """Convert the widget that shows the branch's name."""
    prefix = widget.prefix("⎇")
    start = widget.unless_raw(prefix)
    is_linked = widget.is_on("linkToRepo" if widget.metadata.has("linkToRepo") else "linkToGitHub")
    forms = [literal(start) + widget.shortened("git.branch", len(start))]
    max_width = widget.options.count("maxWidth")
    if not max_width or max_width > 16 + len(start):
        forms.append(literal(start) + SHORT_BRANCH)
    return Segment(
        "git",
        forms,
        missing=_outside_git(widget, f"{prefix}no git"),
        link=BRANCH_URL if is_linked else "",
        description="The branch",
    )


def _worktree(widget: Widget) -> Segment:
    """Convert the widget that shows the linked worktree's name, or `main` in the main one."""
    prefix = widget.prefix("𖠰")
    return Segment(
        "worktree",
        [literal(widget.unless_raw(prefix)) + "{{ git.worktree | default('main' if git.kind is defined else none) }}"],
        missing=_outside_git(widget, f"{prefix}no git"),
        description="The linked worktree's name, or main",
    )


def _root(widget: Widget) -> Segment:
    """Convert the widget that shows the name of the repository's top folder."""
    if widget.metadata.text("linkToIDE") or widget.is_on("linkToCursor"):
        widget.notes.append("The repository's name does not link to your IDE: only https:// addresses become links.")
    name = widget.shortened("git.root | path")
    return Segment(
        "dir", [name], missing=_outside_git(widget, "no git"), description="The name of the repository's top folder"
    )


def _changes(widget: Widget) -> Segment:
    """Convert the widget that shows both the added and the removed lines, as in `(+31,-12)`."""
    added = literal(widget.symbol("symbolInsertions", "+"))
    removed = literal(widget.symbol("symbolDeletions", "-"))
    return Segment(
        "diff",
        [widget.parenthesized(f"{added}{as_template('git.insertions')},{removed}{as_template('git.deletions')}")],
        when=widget.condition_if_hidden("zero", "git.insertions != 0 or git.deletions != 0"),
        missing=_outside_git(widget),
        description="Lines added and removed since the last commit",
    )


def _count(widget: Widget, name: str, field: str, label: str, description: str) -> Segment:
    """Return a segment that shows a label and one of git's counts."""
    return Segment(
        name,
        [literal(label) + as_template(field)],
        when=widget.condition_if_hidden("zero", f"{field} != 0"),
        missing=_outside_git(widget),
        priority=35,
        description=description,
    )


def _lines(name: str, sign: str, verb: str, widget: Widget) -> Segment:
    """Convert a widget that counts either the added or the removed lines."""
    label = widget.symbol(f"symbol{name.title()}", sign)
    return _count(widget, name, f"git.{name}", label, f"Lines {verb} since the last commit")


def _files(name: str, label: str, widget: Widget) -> Segment:
    """Convert a widget that counts the staged, modified or untracked files."""
    return _count(widget, f"{name}_files", f"git.{name}", widget.unless_raw(label), f"The number of {name} files")


def _conflicts(widget: Widget) -> Segment:
    """Convert the widget that counts the files in conflict."""
    sign = widget.symbol("character", "⚠")
    at_zero = widget.metadata.string("zeroDisplay")
    segment = _count(widget, "conflicts", "git.conflicts", widget.unless_raw(sign), "Files in conflict")
    if at_zero == "hidden":
        segment.when = "git.conflicts != 0"
    elif at_zero == "clean" and not widget.is_raw:
        clean = quoted(widget.symbol("symbolClean", "✓"))
        segment.text = [as_template(f"{clean} if git.conflicts == 0 else {quoted(sign)} ~ git.conflicts")]
    return segment


def _mark(name: str, sign: str, widget: Widget) -> Segment:
    """Convert a widget that shows a sign while any file is staged, modified or untracked."""
    text = "true" if widget.is_raw else widget.symbol("character", sign)
    forms, when = _marks(widget, literal(text), f"git.{name}")
    return Segment(name, forms, when=when, priority=35, description=f"A mark while any file is {name}")


def _status(widget: Widget) -> Segment:
    """Convert the widget that shows a sign for each kind of change in the work tree."""
    signs = {
        "conflicts": widget.symbol("symbolConflicts", "!"),
        "staged": widget.symbol("symbolStaged", "+"),
        "modified": widget.symbol("symbolUnstaged", "*"),
        "untracked": widget.symbol("symbolUntracked", "?"),
    }
    marks = "".join(as_template(f"{quoted(sign)} if git.{name}") for name, sign in signs.items())
    forms, when = _marks(widget, marks, "git.dirty")
    return Segment("changes", forms, when=when, description="A mark for each kind of change")


def _clean_status(widget: Widget) -> Segment:
    """Convert the widget that shows whether the work tree is clean or dirty."""
    dirty_sign = widget.symbol("symbolDirty", "✗")
    clean_sign = widget.symbol("symbolClean", "✓")
    dirty = quoted("dirty" if widget.is_raw else dirty_sign)
    clean = quoted("clean" if widget.is_raw else clean_sign)
    return Segment(
        "clean",
        [as_template(f"{dirty} if git.dirty else {clean} if git.dirty is false else none")],
        missing=_outside_git(widget),
        priority=40,
        description="Whether the work tree is clean",
    )


def _ahead_behind(widget: Widget) -> Segment:
    """Convert the widget that counts the commits ahead of the upstream and behind it."""
    up = quoted(widget.symbol("symbolAhead", "↑"))
    down = quoted(widget.symbol("symbolBehind", "↓"))
    hides_zero = widget.hides("zero", by_default=True)
    if widget.is_raw:
        text = "{{ git.ahead }},{{ git.behind }}"
    else:
        # A zero shows only beside another zero.
        ahead = "git.ahead != 0" if hides_zero else "git.ahead or not git.behind"
        behind = "git.behind" if hides_zero else "git.behind or not git.ahead"
        text = as_template(f"{up} ~ git.ahead if {ahead}") + as_template(f"{down} ~ git.behind if {behind}")
    fallbacks = []
    if not widget.hides("no-upstream"):
        # Git has answered if the tree's state is known.
        fallbacks.append("'(no upstream)' if git.dirty is defined")
    if not widget.hides("no-git"):
        fallbacks.append("'(no git)' if git.kind is not defined")
    return Segment(
        "ahead_behind",
        [text],
        when="git.ahead != 0 or git.behind != 0" if hides_zero else "",
        missing=as_template(" else ".join([*fallbacks, "none"])) if fallbacks else "",
        priority=45,
        description="Commits ahead of the upstream and behind it",
    )


def _sha(widget: Widget) -> Segment:
    """Convert the widget that shows the commit's id."""
    return Segment(
        "sha", ["{{ git.commit }}"], missing=_outside_git(widget), priority=25, description="The commit's id"
    )


def _origin(name: str, text: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows the remote's owner, its name or both."""
    if widget.is_on("ownerOnlyWhenFork"):
        widget.notes.append("A fork shows its owner and its name, like any repository.")
    return Segment(
        name,
        [text],
        missing="" if widget.hides("no-remote") else "no remote",
        link="{{ git.url }}" if widget.is_on("linkToRepo") else "",
        priority=35,
        description=description,
    )


def _review(widget: Widget) -> Segment:
    """Convert the widget that shows the pull request's number and the state of its review."""
    if not widget.hides("title"):
        widget.notes.append("The pull request shows without its title, which no host sends.")
    text = widget.unless_raw("{{ {'#': 'PR', '!': 'MR'}[pr.label[0]] }} ") + "#{{ pr.number }}"
    if not widget.hides("status"):
        text += " {{ {'approved': 'APPROVED', 'changes_requested': 'CHANGES_REQ'}[pr.review] | default('OPEN') }}"
    return Segment(
        "pr",
        [text, "{{ pr.label }}"],
        # Only Claude Code says whether there is one.
        missing="" if widget.hides("no-data") else "{{ '(no PR)' if host.name == 'claude' else none }}",
        link="{{ pr.url }}",
        description="The pull request and its review",
    )


def _checks(widget: Widget) -> Segment:
    """Convert the widget that shows the state of the pull request's CI checks."""
    widget.notes.append("CI shows one mark for all checks, once your config has `gh = true` under `[allow]`.")
    text = "{{ pr.ci }}" if widget.is_raw else "{{ {'passing': '✓', 'failing': '✗', 'pending': '●'}[pr.ci] }}"
    return Segment("checks", [text], priority=45, description="The state of the pull request's checks")


def _worktree_mode(widget: Widget) -> Segment:
    """Convert the widget that shows a sign in a linked worktree, or `true` or `false` if it is raw."""
    if widget.is_raw:
        text = "{{ git.worktree is defined | string | lower }}"
        when = ""
    else:
        text = literal(widget.symbol("character", "⎇"))
        when = "git.worktree"
    return Segment("in_worktree", [text], when=when, priority=30, description="A mark in a linked worktree")


def _bookmark(widget: Widget) -> Segment:
    """Convert the widget that shows jj's bookmark."""
    widget.notes.append("jj's bookmark shows only while it is on the working copy; otherwise the change's id does.")
    prefix = widget.prefix("🔖")
    return _in_jj(widget, "bookmark", literal(widget.unless_raw(prefix)), "git.branch", prefix, "jj's bookmark")


def _jj_root(widget: Widget) -> Segment:
    """Convert the widget that shows the name of jj's top folder."""
    return _in_jj(widget, "jj_root", "", "git.root | path", "", "The name of jj's top folder")


def _in_jj(widget: Widget, name: str, start: str, field: str, prefix: str, description: str) -> Segment:
    """Return a segment that shows `start` and a field in a jj repository, and `prefix` and "no jj" elsewhere."""
    if widget.hides("no-jj"):
        return Segment(name, [start + as_template(field)], when=_IN_JJ, priority=70, description=description)
    text = start + as_template(f"{field} if git.kind is defined and {_IN_JJ} else none")
    return Segment(name, [text], missing=literal(f"{prefix}no jj"), priority=70, description=description)


def _of_worktree(name: str, field: str, description: str, widget: Widget) -> Segment:
    """Convert a widget that shows one field, and only in a linked worktree."""
    # The other fields are absent outside a linked worktree, but the branch is not.
    when = "git.worktree" if field == "git.branch" else ""
    return Segment(name, [as_template(field)], when=when, priority=30, description=description)


WIDGET_TYPES = {
    "git-branch": WidgetType("magenta", _branch),
    "git-changes": WidgetType("yellow", _changes),
    "git-insertions": WidgetType("green", partial(_lines, "insertions", "+", "added")),
    "git-deletions": WidgetType("red", partial(_lines, "deletions", "-", "removed")),
    "git-staged-files": WidgetType("green", partial(_files, "staged", "S:")),
    "git-unstaged-files": WidgetType("yellow", partial(_files, "modified", "M:")),
    "git-untracked-files": WidgetType("red", partial(_files, "untracked", "?:")),
    "git-staged": WidgetType("green", partial(_mark, "staged", "+")),
    "git-unstaged": WidgetType("yellow", partial(_mark, "modified", "*")),
    "git-untracked": WidgetType("red", partial(_mark, "untracked", "?")),
    "git-conflicts": WidgetType("red", _conflicts),
    "git-status": WidgetType("yellow", _status),
    "git-clean-status": WidgetType("green", _clean_status),
    "git-ahead-behind": WidgetType("cyan", _ahead_behind),
    "git-sha": WidgetType("", _sha),
    "git-root-dir": WidgetType("cyan", _root),
    "git-origin-owner": WidgetType("cyan", partial(_origin, "owner", "{{ git.owner }}", "The remote's owner")),
    "git-origin-repo": WidgetType("cyan", partial(_origin, "repo", "{{ git.repo }}", "The repository's name")),
    "git-origin-owner-repo": WidgetType(
        "cyan", partial(_origin, "origin", "{{ git.owner }}/{{ git.repo }}", "The remote's owner and name")
    ),
    "git-review": WidgetType("cyan", _review),
    "git-ci-status": WidgetType("green", _checks),
    "git-worktree": WidgetType("blue", _worktree),
    "worktree-mode": WidgetType("yellow", _worktree_mode),
    "worktree-name": WidgetType(
        "yellow", partial(_of_worktree, "worktree", "git.worktree", "The linked worktree's name")
    ),
    "worktree-branch": WidgetType(
        "yellow", partial(_of_worktree, "worktree_branch", "git.branch", "The branch, in a linked worktree")
    ),
    "worktree-original-branch": WidgetType(
        "yellow",
        partial(_of_worktree, "original_branch", "raw.worktree.original_branch", "The branch before the worktree"),
    ),
    "jj-bookmarks": WidgetType("magenta", _bookmark),
    "jj-root-dir": WidgetType("cyan", _jj_root),
}

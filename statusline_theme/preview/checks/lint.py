"""Runs all the checks of a theme that compiles, and holds those about hosts, thresholds and grants."""

from collections.abc import Sequence

from statusline_theme import hosts
from statusline_theme.drawing.links import FREE_ADDRESSES, host_of
from statusline_theme.preview import grants
from statusline_theme.preview.checks import legibility, unused_names
from statusline_theme.preview.checks.misleading_else import check_misleading_elses
from statusline_theme.preview.checks.report import Report
from statusline_theme.preview.checks.trial import check_by_drawing
from statusline_theme.preview.layout_parts import names_read, row_members
from statusline_theme.preview.reference.samples import hosts_with
from statusline_theme.system.environment import Environment
from statusline_theme.template.findings import Findings
from statusline_theme.template.likely_mistakes import fraction_mistake
from statusline_theme.template.literals import is_literal
from statusline_theme.theme.compile import BLANK_LINE_PROBLEM, Compilation, Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.layout import Definition
from statusline_theme.userfiles.problems import quoted


def lint(compilation: Compilation, settings: Settings, environment: Environment, own_hosts: Sequence[str] = ()) -> None:
    """Check a theme for likely mistakes, and add a warning for each to the compilation's problems.

    A drawing that passes a limit adds an error. `own_hosts` are those that the user will see the theme on. Without any,
    every host counts.
    """
    compiled = compilation.compiled
    if not compiled:
        return
    report = Report(compiled, compilation.problems)
    layout = compiled.layout
    for root in report.own_files:
        unused_names.check_misplaced_keys(root, report)
        legibility.check_glyphs(root, compiled, report)
    unused_names.check_misspelt_names(compiled, report, environment)
    on_other_surfaces = layout.used["subagents"] | layout.used["title"]
    for name, segment in layout.segments.items():
        if not segment.node.get("missing") and name not in on_other_surfaces:
            _check_hosts(segment, report, own_hosts)
        _check_fractional_thresholds(segment, report)
        _check_threshold_order(segment, report)
        _check_covered_style(segment, report)
        check_misleading_elses(segment, report)
    findings = layout.all_findings()
    for found in findings:
        for mistake in found.mistakes:
            report.warn(found.source, *mistake)
    _check_field_grants(findings, settings, report)
    _check_links(findings, compiled, settings, report)
    _check_task_fields(compiled, report)
    unused_names.check_hide_list(compiled, report)
    legibility.check_contrast(compiled, report)
    if compilation.valid_theme:
        if compiled.is_blank:
            report.warn(report.own_files[-1], *BLANK_LINE_PROBLEM)
        check_by_drawing(compiled, report, environment)


def _check_hosts(segment: Definition, report: Report, own_hosts: Sequence[str]) -> None:
    """Warn of fields in a segment that some hosts lack, once for each distinct set of such hosts."""
    warned: list[list[str]] = []
    for found in segment.findings:
        for name, at in found.reads.items():
            sent_by = hosts_with(name)
            lacking = [host for host in own_hosts or hosts.names() if host not in sent_by]
            if not lacking or lacking in warned:
                continue
            warned.append(lacking)
            if own_hosts:
                titles = " and ".join(hosts.named(host).title for host in lacking)
                message = f"{quoted(name)} is absent on {titles}, which you use"
                hint = "a form that prints it is skipped there; `missing` can show something instead"
                if len(lacking) == len(own_hosts):
                    hint = f"`statusline-theme list fields --host {lacking[0]}` shows the fields that it has"
            else:
                message = f"{quoted(name)} is sent only by {', '.join(sent_by)}"
                hint = "elsewhere it is absent; `missing` can show something instead"
            report.warn(found.source, message, hint, at)


def _check_task_fields(compiled: Compiled, report: Report) -> None:
    """Warn of segments on the line that read only `task`, which is known only in a subagent's row."""
    layout = compiled.layout
    for row in layout.rows["line"]:
        for member in row_members(row):
            if member.value not in layout.used["line"]:
                continue
            reads = names_read(layout.segments[member.value].findings)
            if reads and all(name.startswith("task.") for name in reads):
                hint = 'put it under [subagent]; on the line, use each = "agents.all" and `item`'
                report.warn(member, "this never shows, because `task` is known only in a subagent's row", hint)


def _check_fractional_thresholds(segment: Definition, report: Report) -> None:
    """Warn of a threshold that is written as a fraction, such as 0.8, where the value is a percentage."""
    # The type of an `item` is not always known, but its field's name tells.
    is_item_percent = segment.node.setting("value") in ("item.percent", "item.remaining")
    if not segment.segment["value_is_percent"] and not is_item_percent:
        return
    for threshold in segment.node.table("thresholds").values():
        if mistake := fraction_mistake(threshold.value):
            report.warn(threshold, *mistake)


def _check_threshold_order(segment: Definition, report: Report) -> None:
    """Warn if the threshold `warn` does not lie between `ok` and `danger`."""
    thresholds = segment.node.table("thresholds")
    steps = [thresholds[level] for level in ("ok", "warn", "danger") if level in thresholds]
    if len(steps) < 3:
        return
    middle = sorted(steps, key=lambda step: step.value)[1]
    own_steps = [step for step in steps if not step.file.is_bundled]
    if middle is not thresholds["warn"] and own_steps:
        listed = ", ".join(f"{step.path[-1]} = {step.value}" for step in steps)
        hint = "the highest that is reached wins, so move the others too"
        report.warn(own_steps[0], f"the thresholds are out of order: {listed}", hint)


def _check_covered_style(segment: Definition, report: Report) -> None:
    """Warn of a segment's colour that never shows, because an inherited threshold of 0 always goes on top of it."""
    style = segment.node.get("style")
    foreground = segment.segment["style"][0]
    lowest = min(segment.node.table("thresholds").values(), key=lambda step: step.value, default=None)
    if style and foreground and lowest and lowest.value == 0 and lowest.file.is_bundled:
        level = lowest.path[-1]
        message = f"this colour never shows, because the threshold {level} = 0 goes on top"
        command = f"statusline-theme segment set {segment.segment['name']} thresholds.{level} false"
        report.warn(style, message, f"add thresholds = {{ {level} = false }}, or run `{command}`")


def _check_field_grants(findings: list[Findings], settings: Settings, report: Report) -> None:
    """Warn of fields that are absent until the config grants them, once for each field and file."""
    warned = set()
    for use in grants.fields_read(findings, settings):
        if use.grant and (use.what, use.source.file) not in warned:
            warned.add((use.what, use.source.file))
            hint = f"run {grants.grant_for(use.what, settings)}"
            report.warn(use.source, f"{quoted(use.what)} is absent until granted", hint, use.at)


def _check_links(findings: list[Findings], compiled: Compiled, settings: Settings, report: Report) -> None:
    """Warn of links that show as plain text, because they lack a grant or are not https."""
    urls = [url for found in findings for url, _ in found.links]
    for url, use in zip(urls, grants.links(findings, compiled, settings), strict=True):
        if use.grant and is_literal(url):
            message = (
                f"a theme gets {FREE_ADDRESSES} literal addresses without a grant, "
                "so this one shows unlinked unless it is on the repository's host"
            )
            report.warn(use.source, message, f"run `{use.grant.allow_command}`", use.at)
        elif use.grant:
            message = f"this links to {use.what}, so it shows unlinked unless that is the repository's host"
            report.warn(use.source, message, f"run `{use.grant.allow_command}`", use.at)
        elif is_literal(url) and not host_of(use.what.strip()):
            report.warn(use.source, "only https:// addresses become links", "this text shows unlinked", use.at)

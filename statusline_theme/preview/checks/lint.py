"""What `check` finds beyond compile errors: things that compile, but will not look as the author hopes."""

import re
from collections.abc import Sequence

from statusline_theme import hosts
from statusline_theme.drawing.links import FREE_ADDRESSES, host_of
from statusline_theme.preview import grants
from statusline_theme.preview.checks import legibility, unused_names
from statusline_theme.preview.checks.misleading_else import misleading_elses
from statusline_theme.preview.checks.report import Report
from statusline_theme.preview.checks.trial import check_by_drawing
from statusline_theme.preview.reference.samples import hosts_with
from statusline_theme.system.environment import Environment
from statusline_theme.template.findings import Findings
from statusline_theme.template.likely_mistakes import fraction_mistake
from statusline_theme.template.literals import is_literal
from statusline_theme.theme.compile import BLANK, Compilation, Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.layout import Definition
from statusline_theme.userfiles.problems import quoted


def lint(compilation: Compilation, settings: Settings, environment: Environment, own_hosts: Sequence[str] = ()) -> None:
    """Adds to the compilation's problems: warnings, and an error if a drawing passes a limit.

    `own_hosts` are those that the user will see the theme on. Without any, every host counts.
    """
    if not (compiled := compilation.compiled):
        return
    report, layout = Report(compiled, compilation.problems), compiled.layout
    for root in report.own_files:
        unused_names.check_misplaced_keys(root, report)
        legibility.check_glyphs(root, compiled, report)
    unused_names.check_misspelt_names(compiled, report, environment)
    for name, segment in layout.segments.items():
        if not segment.node.get("missing") and name not in layout.used["subagents"] | layout.used["title"]:
            _check_hosts(segment, report, own_hosts)
        _check_thresholds(segment, report)
        for source, at, field in misleading_elses(segment):
            hint = f'add when = "{field} is defined" to the segment, or test for that first'
            report.warn(source, f"this 'else' also shows when {quoted(field)} is merely absent", hint, at)
    findings = layout.row_findings + [found for segment in layout.segments.values() for found in segment.findings]
    for found in findings:
        for mistake in found.mistakes:
            report.warn(found.source, *mistake)
    _check_grants(findings, compiled, settings, report)
    _check_tasks(compiled, report)
    unused_names.check_hide_list(compiled, report)
    legibility.check_contrast(compiled, report)
    if compilation.sound:
        if compiled.is_blank:
            report.warn(report.own_files[-1], *BLANK)
        check_by_drawing(compiled, report, environment)


def _check_hosts(segment: Definition, report: Report, own_hosts: Sequence[str]) -> None:
    """One warning for each distinct set of hosts that lack a field."""
    seen: list[list[str]] = [[]]
    for found in segment.findings:
        for name, at in found.reads.items():
            sent_by = hosts_with(name)
            if (lacking := [host for host in own_hosts or hosts.names() if host not in sent_by]) in seen:
                continue
            seen.append(lacking)
            message = f"{quoted(name)} is sent only by {', '.join(sent_by)}"
            hint = "elsewhere it is absent; `missing` can show something instead"
            if own_hosts:
                titles = " and ".join(hosts.named(host).title for host in lacking)
                message = f"{quoted(name)} is absent on {titles}, which you use"
                hint = "a form that prints it is skipped there; `missing` can show something instead"
                if len(lacking) == len(own_hosts):
                    hint = f"`statusline-theme list fields --host {lacking[0]}` shows the fields that it has"
            report.warn(found.source, message, hint, at)


def _check_tasks(compiled: Compiled, report: Report) -> None:
    layout = compiled.layout
    for entry in [entry for row in layout.rows["line"] for side in ("left", "right") for entry in row.array(side)]:
        for member in entry.value if isinstance(entry.value, list) else [entry]:
            findings = layout.segments[member.value].findings if member.value in layout.used["line"] else []
            reads = [name for found in findings for name in found.reads]
            if reads and all(name.startswith("task.") for name in reads):
                hint = 'put it under [subagent]; on the line, use each = "agents.all" and `item`'
                report.warn(member, "this never shows, because `task` is known only in a subagent's row", hint)


def _check_thresholds(segment: Definition, report: Report) -> None:
    steps, style = segment.node.table("thresholds"), segment.node.get("style")
    # The type of an `item` is not always known, but its field's name tells.
    if segment.segment["value_is_percent"] or re.fullmatch(
        r"item\.(percent|remaining)", segment.node.setting("value", "")
    ):
        for step in steps.values():
            if mistake := fraction_mistake(step.value):
                report.warn(step, *mistake)
    ladder = [steps[level] for level in ("ok", "warn", "danger") if level in steps]
    if len(ladder) == 3 and ladder[1] is not sorted(ladder, key=lambda step: step.value)[1]:
        found = ", ".join(f"{step.path[-1]} = {step.value}" for step in ladder)
        for step in [step for step in ladder if not step.file.is_bundled][:1]:
            report.warn(
                step,
                f"the thresholds are out of order: {found}",
                "the highest that is reached wins, so move the others too",
            )
    lowest = min(steps.values(), key=lambda step: step.value, default=None)
    if style and segment.segment["style"][0] and lowest and lowest.value == 0 and lowest.file.is_bundled:
        message = f"this colour never shows, because the threshold {lowest.path[-1]} = 0 goes on top"
        level = lowest.path[-1]
        command = f"statusline-theme segment set {segment.segment['name']} thresholds.{level} false"
        report.warn(style, message, f"add thresholds = {{ {level} = false }}, or run `{command}`")


def _check_grants(findings: list[Findings], compiled: Compiled, settings: Settings, report: Report) -> None:
    warned = set()
    for use in grants.fields_read(findings, settings):
        if use.grant and (use.what, use.source.file) not in warned:
            warned.add((use.what, use.source.file))
            report.warn(use.source, f"{quoted(use.what)} is absent until granted", f"config: {use.grant}", use.at)
    urls = [url for found in findings for url, _ in found.links]
    for url, use in zip(urls, grants.links(findings, compiled, settings), strict=True):
        if use.grant and is_literal(url):
            message = (
                f"a theme gets {FREE_ADDRESSES} literal addresses without a grant, "
                "so this one shows unlinked unless it is on the repository's host"
            )
            report.warn(use.source, message, f"config: {use.grant}", use.at)
        elif use.grant:
            message = f"this links to {use.what}, so it shows unlinked unless that is the repository's host"
            report.warn(use.source, message, f"config: {use.grant}", use.at)
        elif is_literal(url) and not host_of(use.what.strip()):
            report.warn(use.source, "only https:// addresses become links", "this text shows unlinked", use.at)

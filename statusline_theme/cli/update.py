"""The `update` command, which fetches added themes again and shows what would change before it saves them."""

import shlex
from typing import Annotated

import typer

from statusline_theme.cli import options
from statusline_theme.cli.console import can_ask, confirmed, counted, say, show_error, show_note, show_rows
from statusline_theme.cli.loading import load_settings_and_warn
from statusline_theme.cli.problems import show_problems
from statusline_theme.cli.refresh import fit_refresh_intervals
from statusline_theme.cli.sharing_report import SCENARIOS, sample_rows, show_access
from statusline_theme.customize import origins, version_changes, versions
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.update_plan import AffectedTheme, Refusal, UpdatePlan
from statusline_theme.customize.versions import Version
from statusline_theme.errors import UserError
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import Compilation
from statusline_theme.theme.library import THEMES, Loader, stem
from statusline_theme.userfiles.files import require_writable
from statusline_theme.userfiles.problems import quoted, suggestion
from statusline_theme.userfiles.toml_values import Key, key_text

_MOST_KEYS_NAMED = 8
_ROW_INDENT = "    "


def command(
    theme: Annotated[str | None, typer.Argument(help="An added theme. Default: all of them.")] = None,
    yes: options.Yes = False,
    dry_run: options.DryRun = False,
    force: Annotated[bool, typer.Option("--force", help="Also replace a copy that was edited by hand.")] = False,
) -> None:
    """Fetch added themes again from where they came, show what changes, and keep your own changes."""
    environment = Environment()
    added = _origins_to_update(environment, theme)
    if not added:
        advice = versions.add_command("PATH_OR_URL", "NAME")
        say(f"No theme of yours has a known origin. {advice} gives it one.")
        return
    run = _UpdateRun(environment, yes, dry_run, force)
    plan = UpdatePlan(environment, run.new_versions(added))
    run.review(plan)
    if plan.versions:
        run.save(plan, shlex.join(["update", theme]) if theme else "update")
    if run.failed:
        raise UserError(f"{counted(len(run.failed), 'theme')} cannot be updated: {', '.join(sorted(run.failed))}")


def _origins_to_update(environment: Environment, theme: str | None) -> list[origins.Origin]:
    """Return the origins of all added themes, or of the one named and the added themes that it extends."""
    added = origins.added_themes(environment)
    if theme is None:
        return list(added.values())
    name = theme.removesuffix(".toml")
    if name in added:
        return [added[name]]
    loader = Loader(environment)
    file = loader.find(THEMES, name)
    if not file:
        hint = suggestion(name, added) or "`statusline-theme add` adds one"
        raise UserError(f"you have no added theme {quoted(name)}; {hint}")
    if file.is_bundled:
        raise UserError(f"{quoted(name)} is a bundled theme, which is updated with statusline-theme itself")
    ancestors = [node.file for node in loader.lineage(THEMES, file) or []]
    found = [added[stem(ancestor.path)] for ancestor in ancestors if origins.is_added(environment, ancestor)]
    if not found:
        advice = versions.add_command("PATH_OR_URL", name)
        raise UserError(f"{name} has no known origin; if it came from someone else, run {advice} once")
    return found


class _UpdateRun:
    """One run of the command, with its flags and the names of the themes that could not be updated."""

    def __init__(self, environment: Environment, yes: bool, dry_run: bool, force: bool) -> None:
        self._environment = environment
        self._settings = load_settings_and_warn(environment)
        self._yes = yes
        self._dry_run = dry_run
        self._force = force
        self.failed: list[str] = []

    def new_versions(self, added: list[origins.Origin]) -> list[Version]:
        """Fetch the themes, report those that have no new version or fail, and return the rest."""
        new = []
        for name, fetched in versions.fetch_again(self._environment, added).items():
            try:
                version = fetched.result()
                if version.is_new:
                    require_writable(version.path)
                    new.append(version)
                else:
                    say((name, "bold"), " is up to date", ", and edited by hand." if version.loses_edits else ".")
            except (UserError, OSError) as error:
                self._fail(name, str(error))
        return new

    def review(self, plan: UpdatePlan) -> None:
        """Show each version, and drop from the plan those that break something or that the user does not want."""
        self._report(plan.drop_breaking())
        for version in plan.versions:
            if version not in plan.versions:
                continue  # It needed a version that has been dropped since.
            try:
                version.text_to_save()
                self._show(version, plan.affected_by(version))
                is_wanted = self._is_wanted(version)
            except UserError as error:
                self._fail(version.name, str(error))
                is_wanted = False
            if not is_wanted:
                plan.drop(version)
                self._report(plan.drop_breaking())

    def save(self, plan: UpdatePlan, description: str) -> None:
        """Save the versions as one step for `undo`, unless this is a dry run."""
        names = ", ".join(version.name for version in plan.versions)
        say()
        if self._dry_run:
            say("Would update ", (names, "bold"), ". Nothing was changed.")
            return
        if not can_ask():
            confirmed("Update?", self._yes)  # All has been shown, and without --yes this ends the command.
        session = EditSession(self._environment)
        for version in plan.versions:
            version.put_into(session)
        for removal in plan.removals.values():
            session.put_edit(removal.path, removal.text_before, removal.text_after)
        session.save(description)
        say("Updated ", (names, "bold"), ". `statusline-theme undo` takes it back.")
        fit_refresh_intervals(self._environment)

    def _is_wanted(self, version: Version) -> bool:
        """Ask about a version, if there is someone to ask. Raise UserError if hand edits would be lost unasked."""
        asks = can_ask() and not (self._yes or self._dry_run)
        if version.loses_edits:
            edited = f"{version.path} was edited by hand"
            if not asks and not self._force:
                advice = "move your edits to a theme that extends it, and pass --force to replace the file"
                raise UserError(f"{edited}; {advice}")
            show_note(f"{edited}, and the update replaces those edits; `statusline-theme undo` brings them back")
        question = f"Update {version.name}, and lose your edits?" if version.loses_edits else f"Update {version.name}?"
        return not asks or confirmed(question, yes=False)

    def _show(self, version: Version, affected: list[AffectedTheme]) -> None:
        """Print what a version changes: its keys, the user's line, and what it reaches."""
        keys = version_changes.changed_keys(version)
        say()
        say((version.name, "bold"), f" has a new version at {version.source}")
        say(("Changes: ", "cyan"), _listed(keys) or "only comments or layout")
        shown = [theme for theme in affected if theme.is_in_use] or affected[:1]
        for theme in shown:
            self._show_before_and_after(theme)
        for theme in {theme.name: theme for theme in affected}.values():
            if overridden := list(version_changes.overridden_keys(theme, version, keys)):
                show_note(f"{theme.name} keeps its own {_listed(overridden)}, so that change does not show there")
        for theme in affected:
            if theme.removal:
                names = ", ".join(theme.removal.names)
                show_note(f"the new version shows {names} itself, so the update takes that out of {theme.name}")
        show_access(version_changes.new_access(affected, self._settings), is_new=True)

    def _show_before_and_after(self, theme: AffectedTheme) -> None:
        """Print a theme's line before and after, in the first sample in which the two differ."""
        for scenario in SCENARIOS:
            try:
                before = self._rows(theme.before, scenario)
            except UserError as error:
                before = [f"({error})"]  # The new version may be what mends a theme that passes a limit.
            after = self._rows(theme.after, scenario)
            if before != after:
                break
        label = f"{theme.name}, which you use" if theme.is_in_use else theme.name
        if before == after:
            say((f"Before and after ({label}), the same in the samples:", "cyan"))
        else:
            say((f"Before ({label}):", "cyan"))
            show_rows(before, _ROW_INDENT)
            say(("After:", "cyan"))
        show_rows(after, _ROW_INDENT)

    def _rows(self, compilation: Compilation | None, scenario: str) -> list[str]:
        """Return a theme's rows in a sample, or a row that says why there are none."""
        if not compilation or not compilation.valid_theme:
            return ["(it has errors, which `statusline-theme check` shows)"]
        rows = sample_rows(self._environment, compilation.valid_theme, scenario, _ROW_INDENT)
        return rows or ["(nothing in this sample)"]

    def _report(self, refusals: list[Refusal]) -> None:
        """Print why each of these versions is left out."""
        for refusal in refusals:
            self._fail(refusal.version.name, refusal.reason)
            show_problems(refusal.problems, error=True)

    def _fail(self, name: str, reason: str) -> None:
        """Say that a theme cannot be updated, and why."""
        self.failed.append(name)
        show_error(f"{name} stays as it is: {reason}")


def _listed(keys: list[Key]) -> str:
    """Return the first few keys as a list for a message, with the number of the others."""
    named = ", ".join(map(key_text, keys[:_MOST_KEYS_NAMED]))
    others = len(keys) - _MOST_KEYS_NAMED
    return f"{named} and {others} more" if others > 0 else named

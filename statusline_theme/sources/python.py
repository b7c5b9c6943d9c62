"""The Python environment that was active when the host started."""

import os

from statusline_theme.hosts.fields.field import Field
from statusline_theme.hosts.fields.paths import last_part
from statusline_theme.sources.base import EVERY_SCENARIO, Finding, Query, Source
from statusline_theme.values import Facts

# Nearly every project's environment has one of these names, so the project's own says more.
_USUAL_NAMES = (".venv", "venv", ".env", "env", ".conda")


class Python(Source):
    """Gives the name of the active virtual or conda environment."""

    summary = "`VIRTUAL_ENV`, `VIRTUAL_ENV_PROMPT` and `CONDA_DEFAULT_ENV`"
    fields = {"python.venv": Field("text", "The active virtual or conda environment; for a `.venv`, its project")}
    samples = {EVERY_SCENARIO: {"python.venv": "orbit-env"}}

    def gather(self, query: Query) -> Facts:
        """Return `python.venv`. A virtual environment goes first, since conda's `base` often stays active under it."""
        variable = query.environment.variable
        if folder := variable("VIRTUAL_ENV"):
            # Some versions of Python write the prompt as "(name) ".
            prompt = (variable("VIRTUAL_ENV_PROMPT") or "").strip("() ")
            return {"python.venv": prompt if prompt and prompt not in _USUAL_NAMES else _name_of(folder)}
        # This is a name, or a path if the environment was made with --prefix.
        conda = variable("CONDA_DEFAULT_ENV")
        return {"python.venv": conda and _name_of(conda)}

    def diagnose(self, query: Query, in_use: bool) -> list[Finding]:
        """Return which environment is active, if the theme shows it."""
        if in_use and not query.fields.get("python.venv"):
            return [Finding("note", "python.venv: no environment is active", "activate one before you start the host")]
        return super().diagnose(query, in_use) if in_use else []


def _name_of(folder: str) -> str:
    """Return the name of an environment's folder or, if that is a usual one, of the folder around it."""
    name = last_part(folder)
    project = last_part(os.path.dirname(os.path.normpath(folder)))
    return project if name in _USUAL_NAMES and project else name


SOURCE = Python()

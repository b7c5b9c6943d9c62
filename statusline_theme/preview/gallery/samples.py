"""The scenarios and moments that the page offers, each with the fields and the settings that the engine gives it."""

from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.engine import Result, render
from statusline_theme.hosts.fields.table import ENGINE_FIELDS
from statusline_theme.preview.gallery.inputs import Path
from statusline_theme.preview.gallery.model import HostEntry, SampleEntry
from statusline_theme.preview.gallery.tables import Numbering
from statusline_theme.preview.reference.samples import hosts_with
from statusline_theme.preview.scenarios import Scenario, played_session, scenarios_of
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.system.environment import Environment


@dataclass
class Sample:
    scenario: Scenario
    result: Result
    ruler: Ruler


class Samples:
    def __init__(self, environment: Environment) -> None:
        self.all: list[Sample] = []
        self._environment = environment
        self.rulers: dict[int, Ruler] = {}
        self._columns: dict[Path, list[int]] = {}
        self.hosts = [self._host_entry(name) for name in hosts.names()]

    def entries(self) -> list[SampleEntry]:
        return [
            {
                # One name on every host, so that the choice outlasts a change of host.
                "name": "every-field" if sample.scenario.name == sample.scenario.host.name else sample.scenario.name,
                "description": sample.scenario.description,
                "prompt": sample.scenario.prompt,
                "ambiguousWidth": sample.result.settings.ambiguous_width,
                "links": sample.result.settings.links,
            }
            for sample in self.all
        ]

    def column(self, path: Path) -> list[int]:
        """A number for each sample, which is the same where a field's value is, and 0 where it is absent."""
        if path not in self._columns:
            numbers = Numbering[str]({repr(None): 0})
            self._columns[path] = [numbers[repr(_value_at(sample.result.fields.data, path))] for sample in self.all]
        return self._columns[path]

    def hosts_with(self, field: str) -> set[str]:
        """The samples settle it for what is not a declared field, such as a whole group or a part of `raw`."""
        if field in FIELDS and field not in ENGINE_FIELDS:
            return set(hosts_with(field))
        column = self.column(tuple(field.split(".")))
        return {sample.scenario.host.name for sample, number in zip(self.all, column, strict=True) if number}

    def _host_entry(self, name: str) -> HostEntry:
        host = hosts.named(name)
        on_the_line = [one for one in scenarios_of(name).values() if host.surface_of(one.payload) == "line"]
        return {
            "name": name,
            "title": host.title,
            "mostRows": host.most_rows,
            "scenarios": [self._index(scenario) for scenario in on_the_line],
            "moments": [self._index(moment) for moment in played_session(name)],
        }

    def _index(self, scenario: Scenario) -> int:
        for index, sample in enumerate(self.all):
            if sample.scenario is scenario:
                return index
        # A scenario has every source's fields, whatever the theme reads.
        result = render(scenario.request(), self._environment)
        cells = result.settings.ambiguous_width
        self.all.append(Sample(scenario, result, self.rulers.setdefault(cells, Ruler(cells))))
        return len(self.all) - 1


def _value_at(value: object, path: Path) -> object:
    """Not `Tree.get`, since a key of `raw` may hold a dot."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value

"""The scenarios and moments that the page offers, each with the fields and the settings that the engine gives it."""

from dataclasses import dataclass

from statusline_theme import hosts
from statusline_theme.drawing.ruler import Ruler
from statusline_theme.engine import Result, render
from statusline_theme.hosts.fields.table import ENGINE_FIELDS
from statusline_theme.preview.gallery.dependencies import FieldPath, value_at
from statusline_theme.preview.gallery.model import PageHost, PageSample
from statusline_theme.preview.gallery.tables import Numbering
from statusline_theme.preview.reference.samples import hosts_with
from statusline_theme.preview.scenarios import Scenario, played_session, scenarios_of
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.system.environment import Environment


@dataclass
class Sample:
    """A scenario, with its render and the ruler that measures text in it."""

    scenario: Scenario
    result: Result
    ruler: Ruler


class Samples:
    """All the samples that the page offers, for every host."""

    def __init__(self, environment: Environment) -> None:
        self.all: list[Sample] = []
        self._environment = environment
        self.rulers: dict[int, Ruler] = {}
        self._value_numbers: dict[FieldPath, list[int]] = {}
        self._hosts_by_field: dict[str, set[str]] = {}
        self.hosts = [self._add_host(name) for name in hosts.names()]

    def for_page(self) -> list[PageSample]:
        """Return what the page is told about each sample."""
        return [_page_sample(sample) for sample in self.all]

    def value_numbers(self, path: FieldPath) -> list[int]:
        """Return a number for a field's value in each sample: the same for equal values, and 0 where it is absent."""
        if path not in self._value_numbers:
            numbering = Numbering[str]({repr(None): 0})
            values = [value_at(sample.result.fields.data, path) for sample in self.all]
            self._value_numbers[path] = [numbering[repr(value)] for value in values]
        return self._value_numbers[path]

    def hosts_with(self, field: str) -> set[str]:
        """Return the names of the hosts on which a field can have a value without a grant."""
        if field not in self._hosts_by_field:
            self._hosts_by_field[field] = self._find_hosts_with(field)
        return self._hosts_by_field[field]

    def _find_hosts_with(self, field: str) -> set[str]:
        """Return the hosts that have a field. For a whole group or a part of `raw`, the samples settle it."""
        if field == "pr.ci":
            # Any host can have this field through gh, but only some name a pull request by themselves.
            return self.hosts_with("pr.number")
        if field in FIELDS and field not in ENGINE_FIELDS:
            return set(hosts_with(field))
        numbers = self.value_numbers(tuple(field.split(".")))
        return {sample.scenario.host.name for sample, number in zip(self.all, numbers, strict=True) if number}

    def _add_host(self, name: str) -> PageHost:
        """Add a host's scenarios and moments to the samples, and return what the page is told about the host."""
        host = hosts.named(name)
        scenarios = scenarios_of(name).values()
        on_the_line = [scenario for scenario in scenarios if host.surface_of(scenario.payload) == "line"]
        return {
            "name": name,
            "title": host.title,
            "mostRows": host.most_rows,
            "hasCodexStyles": host.pipe_format == "codex",
            "greysText": host.greys_text,
            "scenarios": [self._add_sample(scenario) for scenario in on_the_line],
            "moments": [self._add_sample(moment) for moment in played_session(name)],
        }

    def _add_sample(self, scenario: Scenario) -> int:
        """Add a scenario to the samples unless it is there already, and return its index."""
        for index, sample in enumerate(self.all):
            if sample.scenario is scenario:
                return index
        # A scenario has every source's fields, whatever the theme reads.
        result = render(scenario.request(), self._environment)
        cells = result.settings.ambiguous_width
        ruler = self.rulers.setdefault(cells, Ruler(cells))
        self.all.append(Sample(scenario, result, ruler))
        return len(self.all) - 1


def _page_sample(sample: Sample) -> PageSample:
    """Return what the page is told about one sample."""
    scenario = sample.scenario
    return {
        # The sample with every field has one name on all hosts, so that the choice outlasts a change of host.
        "name": "every-field" if scenario.name == scenario.host.name else scenario.name,
        "description": scenario.description,
        "prompt": scenario.prompt,
        "ambiguousWidth": sample.result.settings.ambiguous_width,
        "links": sample.result.settings.links,
    }

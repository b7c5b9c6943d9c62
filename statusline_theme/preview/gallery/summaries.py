"""Works out what a theme shows on each host, what it misses there, and the words by which a search finds it."""

import re
from dataclasses import dataclass

from statusline_theme.drawing.spans import clean
from statusline_theme.preview.gallery.dependencies import printed_paths_in
from statusline_theme.preview.gallery.model import Summary
from statusline_theme.preview.gallery.samples import Samples
from statusline_theme.preview.gallery.topics import TOPICS, Topic, facts_of, synonyms_of
from statusline_theme.preview.layout_parts import names_read
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.theme.layout import Definition

# The fields under these keys of a segment decide how it looks, but are not shown.
_UNSHOWN_KEYS = (("when",), ("rules",), ("link",))
# A host bills in one of these units, so a segment that takes the host's own does not miss the others.
_COST_UNITS = {"cost.usd", "cost.credits", "cost.premium_requests"}
# These only repeat a mark that the line hides on some hosts. The other hosts go on showing their own.
_REPEATED_MARKS = {"session.permission_warning", "session.planning"}


@dataclass
class _Segment:
    """What one segment reads, and where it shows."""

    name: str
    # It reads all of these fields, its text reads the `text_fields`, and it is about the `subjects`.
    fields: list[str]
    text_fields: list[str]
    subjects: list[str]
    # On the hosts of these names, some sample filled it.
    filled_on: set[str]


class Summarizer:
    """Summarizes themes for every host."""

    def __init__(self, samples: Samples) -> None:
        self._samples = samples
        self._hosts_by_fact: dict[str, set[str]] = {}
        for field in FIELDS:
            for fact in facts_of(field):
                self._hosts_by_fact.setdefault(fact, set()).update(samples.hosts_with(field))

    def summaries(self, description: str, segments: list[tuple[Definition, set[str]]]) -> dict[str, Summary]:
        """Return a theme's summary by host, given each of its segments with the hosts on which a sample filled it."""
        read = [_read_segment(definition, filled_on) for definition, filled_on in segments]
        purpose = _purpose(description, _topics_of([field for segment in read for field in segment.subjects]))
        return {host["name"]: self._summary(host["name"], read, purpose) for host in self._samples.hosts}

    def _summary(self, host: str, segments: list[_Segment], purpose: list[Topic]) -> Summary:
        """Return the summary of a theme on one host."""
        missing: list[str] = []
        subjects: list[str] = []
        words: list[str] = []
        for segment in segments:
            lacking = self._fields_that_keep_empty(segment, host)
            missing += [self._fact_name(field, host) for field in lacking if field not in _REPEATED_MARKS]
            if not lacking:
                subjects += [field for field in segment.subjects if not self._lacks(host, field)]
                words += [segment.name, *(field for field in segment.text_fields if not self._lacks(host, field))]
        topics = _topics_of(subjects)
        words += [f"{topic.label} {topic.synonyms}" for topic in topics]
        words += [synonyms for field in set(subjects) for synonyms in synonyms_of(field)]
        keeps_purpose = any(topic in topics for topic in purpose)
        return {
            "topics": [topic.name for topic in topics],
            "missing": sorted(set(missing), key=lambda fact: fact.removeprefix("the ").removeprefix("a ").lower()),
            "lostPurpose": [] if keeps_purpose else [topic.name for topic in purpose],
            "words": " ".join(sorted(set(" ".join(words).split()))),
        }

    def _fields_that_keep_empty(self, segment: _Segment, host: str) -> list[str]:
        """Return the fields for want of which a segment never shows on a host, or none if it can show there."""
        if host in segment.filled_on:
            return []
        known = {field for field in segment.fields if self._samples.hosts_with(field)}
        lacking = {field for field in known if self._lacks(host, field)}
        # If the segment shows somewhere, any lacking field may be the cause. If not, a host must lack them all.
        if not segment.filled_on and lacking != known:
            return []
        if (known - lacking) & _COST_UNITS:
            lacking -= _COST_UNITS
        return sorted(lacking)

    def _lacks(self, host: str, field: str) -> bool:
        """Whether a host cannot give a field that other hosts give."""
        hosts = self._samples.hosts_with(field)
        return bool(hosts) and host not in hosts

    def _fact_name(self, field: str, host: str) -> str:
        """Return users' words for a field that a host lacks: the most general fact of which the host has no part."""
        return next((fact for fact in facts_of(field) if host not in self._hosts_by_fact[fact]), clean(field))


def _read_segment(definition: Definition, filled_on: set[str]) -> _Segment:
    """Return what a segment reads. It is about the fields that it prints or, failing those, the ones that it tests."""
    segment = definition.segment
    is_inline = definition.node.path[:1] != ("segment",)
    texts = [found for found in definition.findings if is_inline or found.source.path[2:3] not in _UNSHOWN_KEYS]
    text_fields = names_read(texts)
    printed_paths = printed_paths_in([segment["forms"], segment["value"], segment["each"]])
    printed = {".".join(path[:2]) for path in printed_paths} - {"width"}
    subjects = [field for field in text_fields if field in printed] or text_fields
    name = "" if is_inline else clean(segment["name"])
    return _Segment(name, names_read(definition.findings), text_fields, subjects, filled_on)


def _topics_of(fields: list[str]) -> list[Topic]:
    """Return the topics that any of these fields belongs to."""
    distinct = set(fields)
    return [topic for topic in TOPICS if any(map(topic.covers, distinct))]


def _purpose(description: str, topics: list[Topic]) -> list[Topic]:
    """Return those of a theme's topics that it is made for.

    They are the ones that its description names before the first colon, or else anywhere. If it names none, all count.
    """
    lead = re.split("[:;]", description)[0]
    for text in (lead, description):
        if mentioned := [topic for topic in topics if topic.is_mentioned_in(text)]:
            return mentioned
    return topics

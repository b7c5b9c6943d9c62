"""The README's pictures. tests/test_structure.py holds them to what scripts/pictures.py draws."""

from xml.etree import ElementTree

import pytest
from helpers import ROOT


def frames():
    """The classes and the words of each."""
    picture = ElementTree.parse(ROOT / "gallery/session.svg").getroot()
    groups = [group for group in picture if "frame" in group.get("class", "")]
    return [(group.get("class"), " ".join(" ".join(group.itertext()).split())) for group in groups]


def test_the_session_goes_through_a_whole_turn():
    story = " | ".join(words for _, words in frames())
    places = [story.index(words) for words in ("lexer.py", "APPROVE?", "Bash", "AGENTS", "$0.42")]
    assert places == sorted(places)


def test_without_motion_the_session_shows_every_row():
    (still,) = [words for classes, words in frames() if "still" in classes]
    assert all(label in still for label in ("Opus", "WORKING", "TODOS", "AGENTS"))


def test_the_keys_for_the_editors_picture_still_lead_to_its_line():
    shown = "".join("".join(ElementTree.parse(ROOT / "gallery/editor.svg").getroot().itertext()).split())
    assert all(words in shown for words in ("84k/200k5h34%", "today$", "Thresholds"))


@pytest.mark.parametrize("path", sorted(ROOT.glob("gallery/*.svg")), ids=lambda path: path.name)
def test_a_picture_is_small_and_needs_nothing_that_an_img_tag_forbids(path):
    assert path.stat().st_size < 100_000
    for element in ElementTree.parse(path).iter():
        assert element.tag.rpartition("}")[2] not in ("script", "image", "foreignObject")
        assert not [value for key, value in element.items() if key.endswith("href") and not value.startswith("#")]

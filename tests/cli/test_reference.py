"""`list segments`, `list fields`, `list filters` and `docs`."""

import json
import re

import pytest
from helpers import ROOT, errors, row, user_theme


@pytest.mark.parametrize(("kind", "page"), [("segments", "themes"), ("fields", "fields"), ("filters", "filters")])
def test_each_entry_is_in_the_docs_and_has_a_meaning_and_hosts(run, kind, page):
    entries, text = json.loads(run("list", kind, "--json")), run("docs", page)
    assert len(entries) > 30
    for entry in entries:
        assert entry["meaning"] and entry["hosts"] and "example" in entry, entry
        assert entry["name"].rpartition(".")[2] in text


def test_every_field_compiles_as_it_is_listed(run):
    written = [entry["written"] for entry in json.loads(run("list", "fields", "--json"))]
    assert "quota.five_hour.percent" in written and "tools.counts[0].name" in written
    assert errors(row(all="".join(f"{{{{ 1 if {name} }}}}" for name in written))) == []


def test_a_piped_entry_is_one_row_with_all_about_it(run):
    rows = run("list", "fields").splitlines()
    (found,) = [text for text in rows if text.startswith("cost.credits ")]
    assert re.search(r"AI credits.*e\.g\. \d.*only copilot", found)


def test_a_word_or_a_host_narrows_the_list(run):
    def names(*words):
        return [entry["name"] for entry in json.loads(run("list", *words, "--json"))]

    assert {"quota.week", "window.percent"} <= set(names("fields", "WEEK"))
    assert "cost.credits" in names("fields", "--host", "copilot")
    assert "week" not in names("segments", "--host", "copilot")
    assert names("palette", "nord") == ["nord"]
    assert "did you mean 'length'?" in run("list", "filters", "lenght", status=1)


def test_a_segment_s_variables_are_shown_and_a_miss_points_to_grants(run):
    assert '[vars]\nbar_width = 10\nbar_style = "auto"' in run("list", "segments", "context")
    assert "--run LINE" in run("list", "fields", "weather", status=1)


def test_palettes_have_a_sample_only_in_colour(run):
    assert "orbit" not in run("list", "palettes", "nord")
    assert "orbit" in run("list", "palettes", "nord", "--color", "256")


def test_segments_are_those_of_the_theme_in_use(run):
    user_theme("default", row("mine", mine={"text": "hello", "priority": 7}))
    output = run("list", "segments", "mine")
    assert output.startswith("On your line\nmine ") and '[segment.mine]\ntext = "hello"\npriority = 7' in output
    user_theme("default", "oops")
    assert "\ncontext " in run("list", "segments")


def test_docs_has_every_page_without_what_only_a_browser_understands(run):
    contents = run("docs")
    for path in ROOT.glob("docs/*.md"):
        text = run("docs", path.stem)
        assert f"`{path.stem}`" in contents and text.startswith("# ")
        assert "<!-- " not in re.sub("`.*?`", "", text) and not re.search(r"\]\([\w./]+\.md", text)
    assert "absent (`docs themes`)" in run("docs", "filters")


def test_docs_finds_a_heading_or_says_where_to_look(run):
    text = run("docs", "absent-data")
    assert text.startswith("### Absent data") and "### Links" not in text
    assert "did you mean 'themes'?" in run("docs", "thmes", status=1)
    assert "config" in run("docs", "ambiguous_width", status=1)
    assert "no page" in run("docs", "../README", status=1)


def test_a_member_is_listed_with_the_example_and_hosts_of_the_table_that_was_asked_for(run):
    (week,) = json.loads(run("list", "fields", "quota.week.percent", "--json"))
    assert (week["written"], week["example"]) == ("quota.week.percent", "27")
    (table,) = [entry for entry in json.loads(run("list", "fields", "--json")) if entry["name"] == "quota.week"]
    assert week["hosts"] == table["hosts"]

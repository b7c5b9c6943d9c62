"""Finding a theme in the gallery, and what its card says about the host, in a real browser."""

import re

import pytest
from helpers.gallery import IN_A_BROWSER, address, card, shown_themes, visit
from playwright.sync_api import expect

from statusline_theme import hosts
from statusline_theme.theme.library import THEMES

pytestmark = IN_A_BROWSER


def search_for(page, words):
    """Paste the words over the last ones, and return the names of the themes that are left."""
    page.fill("#search", words)
    return set(shown_themes(page))


def notes(page, name, kind):
    return card(page, name).locator(f".notes .{kind}").all_inner_texts()


def test_missing_facts_have_the_same_plain_name_on_every_card(page):
    # On the first turn the quota shows on no host, which is no lack of the host's.
    visit(page, scenario="first-turn")
    assert notes(page, "child", "empty") == notes(page, "default", "empty") == []
    page.select_option("#host", "copilot")
    for name in ("quota", "retro", "child", "default"):
        assert notes(page, name, "empty") == ["Copilot CLI does not report quota."]
    assert notes(page, "cache", "empty") == ["Copilot CLI does not report cache expiry or cache misses."]
    assert notes(page, "watchful", "empty") == []
    page.select_option("#host", "kimi")
    assert notes(page, "child", "empty") == ["Kimi Code does not report the prompt cache or quota."]
    page.select_option("#host", "codex")
    assert notes(page, "quota", "empty") == []  # its cost is hidden by choice, and Codex has one


def test_no_card_names_a_missing_fact_by_its_field(page):
    for host in hosts.names():
        page.select_option("#host", host)
        said = " ".join(page.locator("article .empty").all_text_contents())
        assert "does not report" in said
        assert not re.findall(r"\w+[._]\w+", said)


def test_a_theme_says_when_a_host_lacks_what_it_is_made_for(page):
    themes = {"default", "agents", "quota", "cache", "hud", "spend", "child"}
    lost = {}
    for host in ("claude", "codex", "kimi", "copilot"):
        page.select_option("#host", host)
        lost[host] = themes.intersection(page.locator("article:has(.lost) h2").all_inner_texts())
    assert lost == {"claude": set(), "codex": {"hud"}, "kimi": themes - {"default", "agents"}, "copilot": {"quota"}}
    assert notes(page, "quota", "lost") == ["Not for Copilot CLI: its main subject (quota) is missing there."]


def test_only_a_host_that_names_a_pull_request_is_said_to_show_one(page):
    page.get_by_label("Pull request", exact=True).check()
    assert "review" in shown_themes(page)
    page.select_option("#host", "qwen")
    assert shown_themes(page) == []
    page.get_by_role("button", name="Clear filters").click()
    card(page, "review").get_by_role("link").first.click()
    assert page.locator("#shows").inner_text() == "Model, Context, Git"
    assert "pull requests (unless you allow gh)" in page.locator("#detail .empty").inner_text()


def test_ones_own_themes_come_first_and_have_a_filter(page, builder):
    own = THEMES.user_names(builder)
    shown = shown_themes(page)
    assert shown[0] == "broken"
    assert (sorted(shown[: len(own)]), shown[len(own)]) == (own, "default")
    page.get_by_label("Yours", exact=True).check()
    assert sorted(shown_themes(page)) == own
    assert address(page)["whose"] == "yours"
    page.get_by_role("button", name="Clear filters").click()
    assert shown_themes(page) == shown


def test_no_file_of_the_users_is_left_out_in_silence(page):
    assert "use 'for night (copy)' " in card(page, "for night (copy)").locator("code").text_content()
    expect(page.locator("#left-out")).to_contain_text("Left out the theme wow!.toml: rename it")
    expect(page.locator("#left-out")).to_contain_text("Left out the palette partial: ")
    assert (
        card(page, "gone").locator("ol").inner_text() == "the theme gone.toml is a link to a file that does not exist"
    )


def test_search_knows_users_words(page):
    for words, found, not_found in [
        ("rate limit", "quota", "minimal"),
        ("Rate-Limits", "retro", "minimal"),
        ("weekly", "child", "spend"),
        ("directory", "minimal", "child"),
        ("money", "spend", "minimal"),
        ("branches", "powerline", "minimal"),
        ("light theme", "default", "for night (copy)"),
        ("dark", "for night (copy)", "parent"),
        ("copilot", "hud", "quota"),
        ("Kimi Code context", "default", "quota"),
        ("mine", "child", "default"),
    ]:
        shown = search_for(page, words)
        assert (found in shown, not_found in shown) == (True, False), words


@pytest.mark.parametrize(
    ("view", "words", "button", "chosen"),
    [
        ({}, "copilot", "Show on Copilot CLI", ("host", "copilot")),
        ({}, "light", "Show on a light terminal", ("mode", "light")),
        ({}, "tokyo storm", "Show in tokyo-night-storm", ("palette", "tokyo-night-storm")),
        ({"host": "kimi"}, "weekly", "Show on Claude Code", ("host", "claude")),
    ],
    ids=["host", "terminal", "palette", "other-host"],
)
def test_a_search_offers_the_choice_that_its_words_ask_for(page, view, words, button, chosen):
    visit(page, **view)
    page.click("#search")
    page.keyboard.type(words)
    page.get_by_role("button", name=button).click()
    assert chosen in address(page).items()
    assert "default" in shown_themes(page)
    expect(page.locator("#suggestions button")).to_have_count(0)
    expect(page.locator("#finder")).to_be_focused()


def test_the_font_filter_sets_nerd_glyphs_aside(page):
    # This is how the page opens when its builder's config has those glyphs.
    visit(page, glyphs="nerd")
    page.locator("#font").press("ArrowDown")
    assert {"default", "minimal", "hud"} <= set(shown_themes(page))
    assert "powerline" not in shown_themes(page)
    assert "--glyphs unicode" in card(page, "default").locator("code").text_content()
    page.select_option("#glyphs", "nerd")
    assert (page.input_value("#font"), page.input_value("#glyphs")) == ("", "nerd")


def test_search_finds_a_field_shown_through_a_stock_segment_or_a_parent(page):
    page.fill("#search", "CACHE.hit_percent ")
    assert {"child", "parent"} <= set(shown_themes(page))
    assert "granted" not in shown_themes(page)
    page.fill("#search", "context.percent")
    assert "default" in shown_themes(page)
    assert "watchful" not in shown_themes(page)  # it only tests that field
    page.fill("#search", "no such thing")
    expect(page.locator("#nothing")).to_be_visible()
    page.get_by_role("button", name="Clear filters").click()
    assert "granted" in shown_themes(page)


def test_filters_go_by_what_a_theme_shows_on_the_host_its_rows_and_its_font(page):
    def ours():
        return set(shown_themes(page)) & {"child", "awkward", "granted", "own icon"}

    page.get_by_label("Quota", exact=True).check()
    page.get_by_label("Cache", exact=True).check()
    assert ours() == {"child"}
    page.select_option("#host", "copilot")
    assert ours() == set()
    visit(page, rows=3, width=100)
    assert ours() == {"awkward"}
    page.select_option("#host", "qwen")  # it shows two rows at most
    assert ours() == set()
    page.select_option("#rows", "2")
    assert ours() == {"awkward"}
    visit(page, font="nerd")
    assert ours() == {"own icon"}
    visit(page, font="any")
    assert ours() == {"child", "awkward", "granted"}


def test_a_segment_is_about_what_it_prints_or_else_about_what_it_tests(page):
    visit(page, theme="watchful")
    assert page.locator("#shows").inner_text() == "Git"

"""Whole games in a stretched language: no English is left, and nothing is too long for Discord."""

import re

import pytest

from bot.discord.commands import translating
from bot.ui.page import Form, Menu
from engine.language import LANGUAGES, language_name, speaking
from tests.language.pseudo import PSEUDO, english_in
from tests.language.tour import TOURS, sights_of, texts, words

THE_SAME_EVERYWHERE = {word for each in (*LANGUAGES, PSEUDO) for word in english_in(language_name(each))}


def too_long(page):
    """The front end would cut these short, or Discord refuse them."""
    if isinstance(page, Form):
        return [text for text in (page.title, page.question) if len(text) > 45]
    limits = [(page.text, 2000)]
    if box := page.embed:
        limits += [(box.text, 4096), (words(page), 6000 + len(page.text))]
        limits += [(section.text, 1024) for section in box.sections]
    for row in page.rows:
        if isinstance(row, Menu):
            limits += [(row.placeholder, 150), *((each.label, 100) for each in row.options)]
        else:
            limits += [(each.label, 80) for each in row]
    return [text for text, limit in limits if len(text) > limit]


@pytest.mark.parametrize("route", TOURS, ids=lambda route: route.__name__)
async def test_no_english_is_left_and_everything_fits(pseudo, route, tmp_path):
    with speaking(pseudo):
        sights = await sights_of(route, tmp_path)
    unfenced = (re.sub("```[^`]*```", "", text) for _, page in sights for text in texts(page))
    lines = {line for text in unfenced for line in text.splitlines()}
    left = {" ".join(found): line for line in lines if (found := [*filter(is_english, english_in(line))])}
    assert len(lines) > 100
    assert not left, "\n".join(left.values())
    assert [text for _, page in sights for text in too_long(page)] == []


def is_english(word):
    return word not in THE_SAME_EVERYWHERE


def test_the_commands_fit(pseudo, monkeypatch):
    monkeypatch.setattr(translating, "LANGUAGES", [pseudo])
    assert 0 < max(translating.lengths().values()) <= 8000

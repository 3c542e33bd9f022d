"""Names as people type them, in the languages that the bot ships."""

import pytest

from engine.language import LANGUAGES, speaking
from engine.names import CARD, CITY, COLOR, ROLE, fold, shown
from engine.parsing.cardboard.words import terms_of
from engine.parsing.plan_grammar import read
from engine.pieces import MEDIC
from render import rulebook

every_language = pytest.mark.parametrize("language", LANGUAGES)


def test_the_catalogs_are_installed():
    assert {"en", "de", "es", "fr", "pt_BR"} <= set(LANGUAGES)
    with speaking("de"):
        assert shown("Moscow") == "Moskau"


@every_language
def test_a_name_is_found_without_its_accents_whatever_language_its_reader_has(language):
    for names in (CARD, COLOR, ROLE):
        for english, thing in names.things.items():
            with speaking(language):
                typed = fold(shown(english))
                assert names.find(english) == thing
            assert names.find(typed) == names.matching(typed)[0] == thing


@every_language
def test_the_beginning_of_an_english_name_keeps_its_meaning(language):
    for names in (CARD, COLOR, ROLE):
        english = {fold(name): thing for name, thing in names.things.items()}
        for start in {name[:length] for name in english for length in range(1, len(name))}:
            meant = [thing for name, thing in english.items() if name.startswith(start)]
            if len(meant) == 1 and names.exact(start) is None:
                with speaking(language):
                    assert names.find(start) == meant[0], start


def test_a_beginning_is_enough_in_other_languages_too():
    assert CITY.find("mail") == CITY.find("Milan")
    with speaking("es"):
        assert CITY.matching("nueva")[0] == CITY.find("New York")


@every_language
def test_a_plan_takes_translated_names(language):
    with speaking(language):
        for role in ROLE.things:
            plan = "fly to {}, treat {}, give {} to {}, airlift {} to {}, take {} {}, cure with {} {}"
            names = (
                "Mexico City",
                "black",
                "Cairo",
                role,
                role,
                "St. Petersburg",
                role,
                "Lima",
                "Ho Chi Minh City",
                "Paris",
            )
            assert read(plan.format(*map(shown, names)), MEDIC, 5) == read(plan.format(*names), MEDIC, 5)


@every_language
def test_a_typed_position_takes_them_too(language):
    def meaning(line):
        return [(term.kind.upper(), term.value) for term in terms_of(line, 1)]

    with speaking(language):
        for name in (*ROLE.things, *CARD.things):
            assert meaning(f"in {shown(name)}, Paris") == meaning(f"in {name}, Paris"), shown(name)


@every_language
def test_the_rules_are_found_by_their_english_titles_too(language):
    with speaking(language):
        for topic in rulebook.TOPICS:
            assert topic.translated() in rulebook.search(topic.title)[:3]

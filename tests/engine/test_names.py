from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.names import CARD, CITY, COLOR, EVENT, ROLE, AmbiguousName, UnknownName
from engine.world import CITY_NAMES
from tests.seeded import seeded

ALL = (CITY, CARD, EVENT, COLOR, ROLE)


@pytest.mark.parametrize(
    ("typed", "city"),
    [
        ("sao paulo", "São Paulo"),
        ("Sa\u0303o Paulo", "São Paulo"),
        ("BOGOTA", "Bogotá"),
        ("st petersburg", "St. Petersburg"),
        ("Saint-Petersburg", "St. Petersburg"),
        ("ho chi minh", "Ho Chi Minh City"),
        ("nyc", "New York"),
        ("L.A.", "Los Angeles"),
        ("hongkong", "Hong Kong"),
        ("İSTANBUL", "Istanbul"),
        ("kin", "Kinshasa"),
        ("new", "New York"),
        ("atlanta", "Atlanta"),
        ("  buenos \u00a0 aires\n", "Buenos Aires"),
        pytest.param(" " * 200 + "lima", "Lima", id="far indented"),
        ("🔵 Paris", "Paris"),
    ],
)
def test_a_city_is_found_as_people_type_it(typed, city):
    assert CITY_NAMES[CITY.find(typed)] == city
    assert CITY.find(typed) in CITY.matching(typed)


IN_OTHER_LANGUAGES = {
    "Moscow": "Moskau, Moscou, Moscú, Mosca, Moscovo, Moskwa, Moskou, Москва",
    "London": "Londres, Londra, Londen, Londyn, Лондон",
    "Beijing": "Pekín, Peking, Pékin, Pechino, Pequim",
    "Milan": "Mailand, Milano, Milão, Mediolan",
    "New York": "Nueva York, Nova Iorque, Nowy Jork",
    "Cairo": "Kairo, Le Caire, El Cairo, Il Cairo",
    "Mexico City": "Mexiko-Stadt, Ciudad de México, Città del Messico",
    "St. Petersburg": "Sankt Petersburg, Saint-Pétersbourg, San Petersburgo, San Pietroburgo",
    "Algiers": "Alger, Argel, Algier, Algeri",
    "Delhi": "Neu-Delhi, Nueva Delhi",
    "Istanbul": "Estambul, Stambuł",
    "Khartoum": "Jartum, Khartum",
    "Tokyo": "Tokio, Tóquio",
}


@pytest.mark.parametrize(("city", "names"), IN_OTHER_LANGUAGES.items())
def test_a_city_is_found_in_the_large_european_languages(city, names):
    for name in names.split(", "):
        assert CITY_NAMES[CITY.find(name)] == CITY_NAMES[CITY.matching(name)[0]] == city
        assert CARD.find(name) == CITY.find(name)


@pytest.mark.parametrize(("typed", "city"), [("Moskua", "Moscow"), ("mosk", "Moscow"), ("Mailnad", "Milan")])
def test_a_foreign_name_that_is_begun_or_mistyped_is_offered(typed, city):
    assert CITY_NAMES[CITY.matching(typed)[0]] == city


def test_no_foreign_name_takes_over_the_beginning_of_an_english_one():
    for spelling, name in CARD.spellings.items():
        for length in range(1, len(spelling) + 1):
            assert CARD.whole(spelling[:length]) == CARD.exact(spelling[:length]), name


@pytest.mark.parametrize("names", ALL, ids=lambda names: names.kind)
def test_every_name_finds_its_own_thing_first(names):
    for name, thing in names.things.items():
        assert names.find(name.upper()) == names.matching(name)[0] == thing


@pytest.mark.parametrize(
    ("typed", "city"),
    [("pairs", "Paris"), ("tokoy", "Tokyo"), ("bejing", "Beijing"), ("lmia", "Lima"), ("york", "New York")],
)
def test_a_typo_gets_a_suggestion_and_no_guess(typed, city):
    with pytest.raises(UnknownName, match=f"Did you mean.*{city}"):
        CITY.find(typed)
    assert CITY.things[city] in CITY.matching(typed)


def test_an_ambiguous_beginning_lists_what_it_could_be():
    with pytest.raises(AmbiguousName, match="San Francisco or Santiago"):
        CITY.find("san")
    with pytest.raises(AmbiguousName, match="black or blue"):
        COLOR.find("bl")


def test_an_empty_name_gets_an_example():
    with pytest.raises(UnknownName, match="such as Atlanta"):
        CITY.find(" . ")
    assert len(CITY.matching("")) == 48


def test_a_refusal_does_not_repeat_what_was_typed():
    with pytest.raises(UnknownName) as refusal:
        CITY.find("@everyone")
    assert "everyone" not in str(refusal.value)


@seeded(200)
@given(st.text(st.characters()) | st.text("sanltoi .", max_size=6))
def test_any_text_is_found_or_refused(text):
    for names in ALL:
        matches = names.matching(text)
        assert len(set(matches)) == len(matches)
        with suppress(UnknownName, AmbiguousName):
            assert names.find(text) in matches

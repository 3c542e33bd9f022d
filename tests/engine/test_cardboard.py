"""A position as somebody types it."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.parsing.cardboard import read_position
from engine.parsing.cardboard.words import BadPosition
from engine.pieces import CARD_NAMES, EPIDEMIC
from engine.record import replay, write_position, write_record
from engine.view import view
from engine.world import CITY_NAMES
from tests.engine.typing_positions import LIKE_CITIES, turns_of_a_game, typed
from tests.positions import c
from tests.seeded import seeded

TEXT = """\
Medic in Paris: Lima, São Paulo, Airlift
Scientist in New York: Tokyo, Osaka, Seoul, Milan, St. Petersburg
Turn: Scientist
Cubes: Lagos 3, Delhi 2, Milan 2, Milan 1 black
Stations: Atlanta, Paris
Cured: red
Outbreaks: 1
Epidemics: 1 of 5
Player discards: Paris, Miami, Forecast
Infection discards: Lagos, Delhi"""


def read(text, seed=0):
    return read_position(text, Random(seed))[0]


def with_line(number, line):
    lines = TEXT.splitlines()
    lines[number - 1 : number] = [line]
    return "\n".join(lines)


def test_what_is_typed_is_on_the_board():
    start = write_position(read(TEXT))
    assert start["players"][0] == {
        "role": "Medic",
        "city": "Paris",
        "hand": [CARD_NAMES[card] for card in sorted(map(c, ["Lima", "Sao Paulo", "Airlift"]))],
        "stored": None,
    }
    assert start["cubes"] == {"Lagos": {"yellow": 3}, "Delhi": {"black": 2}, "Milan": {"blue": 2, "black": 1}}
    assert (start["active"], start["cured"], start["outbreaks"], start["epidemics"]) == (2, ["red"], 1, 1)
    assert (start["stations"], start["infection_discard"]) == (["Atlanta", "Paris"], ["Lagos", "Delhi"])
    assert (len(start["player_deck"]), start["player_deck"].count("Epidemic")) == (46, 4)


@pytest.mark.parametrize(
    ("number", "line"),
    [
        (1, "1. MEDIC (Paris): Lima; Sao Paulo and Airlift."),
        (1, "Players:\n- Player 1: Medic at Paris with 🟡 Lima, 🟡 São Paulo, Airlift"),
        (1, "**Medic**: Paris - Lima / Sao / Airlift"),
        (1, "Medic: in Paris\nHand: Lima, Sao Paulo,\nAirlift"),
        (1, "The Medic is in Paris and has Lima, Sao Paulo, Airlift"),
        (1, "2 players\nAna (Medic) in Paris\nCards: Lima, Sao Paulo, Airlift"),
        (1, "Me - medic - paris - lima, sao paulo, airlift"),
        (1, "Medic (me) in Paris: Lima, Sao Paulo, Airlift"),
        (3, "\r\n  active player = sci\r\n"),
        (3, "It's the Scientist's turn"),
        (3, "Turn 5: Scientist, 4 actions left"),
        (4, "Cubes: 3 at Lagos, Delhi is 2, Milan has 2 blue and 1 black"),
        (4, "Yellow cubes: Lagos 3\nBlack: Delhi 2,\nMilan 1\nMilan 2"),
        (4, "Cubes:\nBlack:\nDelhi 2\nMilan 1\nYellow\n3: Lagos\nCubes: Milan 2"),
        (4, "cubes lagos 3 delhi 2 milan 2 blue 1 black"),
        (4, "Cubes: 3 Lagos, 2 Delhi, 2 Milan, 1 black in Milan"),
        (4, "Cubes: Lagos x3, Delhi (2), Milan 2, 1 black"),
        (4, "Cubes:\nLagos: 3\nDelhi - two\nMilan: blue 2, black 1"),
        (4, "Cubes:\n3 cubes: Lagos\n2 cubes: Delhi, Milan\nMilan 1⚫"),
        (4, "Cubes:\nYellow: Lagos 3\nBlack: Delhi 2, Milan 1\nBlue: Milan 2"),
        (4, "Cubes: 3: Lagos; 2: Delhi, Milan; 1 black: Milan"),
        (5, "Research stations: atl\n\nStations: paris"),
        (5, "2 stations at Paris and Atlanta"),
        (5, "Stations: at, par"),
        (6, "Cures: 🔴"),
        (6, "red is cured\nEradicated: 0"),
        (7, "Outbreaks so far: one, infection rate: 2"),
        (8, "1 of 5 epidemics"),
        (8, "Epidemics: 1 drawn (5 total)"),
        (6, "Eradicated: red"),
        (7, "Outbreaks 1/8\nInfection rate: 2\nCards left: 46"),
        (7, "1 outbreak"),
        (7, "7. Outbreaks:\t1"),
        (8, "Epidemics drawn: \N{FULLWIDTH DIGIT ONE}\nDifficulty: standard"),
        (9, "Player discard pile: Paris Miami Epidemic Forecast\nStored: none"),
        (1, "med in par: lim, sao, air"),
        (1, "Our game on Friday\nMedic has Lima, Sao Paulo and Airlift and is in Paris"),
        (1, "Medic (Jo) is in Paris with Lima, Sao Paulo, Airlift"),
        (1, "Medic in Paris\nHands:\nMedic: Lima, Sao Paulo, Airlift"),
        (2, "Scientist in nyc, Tokio, Osaka, Seoul, Mailand, saint petersburg"),
        (1, "Pandemic, turn 5\nMedic in Paris: Lima, Sao Paulo, Airlift"),
        (3, "scientists turn"),
        (3, "its the scientists go"),
        (1, "Medic Jo is in Paris with Lima, Sao Paulo, Airlift"),
        (1, "Medic, Bo, is still in Paris with Lima, Sao Paulo, Airlift"),
        (1, "Tai plays Medic and is in Paris. Tai has Lima, Sao Paulo and Airlift."),
        (1, "Saturday with Al and Jo\nmedic in pari: lim, sao, air"),
        (4, "cubes: 3 lagos 2 delhi 2 milan 1 black milan"),
        (4, "Cubes: Yellow: 3 Lagos Black: 2 Delhi, 1 Milan Blue: 2 Milan"),
        (4, "Lagos\tyellow\t3\nDelhi\tblack\t2\nMilan\tblue\t2\nMilan\tblack\t1"),
        (10, "Infection discards: Lagos, Delhi\nok thanks!"),
        (4, "Cubes: Black: Delhi 2, Milan 1. Yellow: Lagos 3. Blue: Milan 2"),
        (4, "Cubes: 3: Lagos 2: Delhi, Milan 1 black: Milan"),
        (6, "Cured: red ✅ blue ❌"),
        (8, "5 epidemics, 1 drawn"),
        (8, "Epidemics: 1 drawn, 4 left"),
        (8, "Epidemics left: 4 of 5"),
        (8, "4 epidemics left\nStandard"),
        (10, "Infection discard:\n• Lagos\n• New Delhi"),
    ],
)
def test_another_way_to_write_a_line_means_the_same(number, line):
    assert read(with_line(number, line)) == read(TEXT)


@pytest.mark.parametrize(
    ("number", "line", "message"),
    [
        (1, "Medik in Paris: Lima", "Line 1: “Medik” is nothing.*Did you mean Medic"),
        (1, "Medic: Paris, Lima", "Line 1: Say where the Medic is"),
        (1, "Medic in Paris: Los Angles", "Line 1: “Los Angles”.*Did you mean Los Angeles"),
        (1, "Medic in San: Lima", "Line 1: “San”.*San Francisco or Santiago"),
        (1, "Medic in Paris: Tokyo", "Line 2: There is only one Player card Tokyo, and it is in line 1"),
        (1, "Scientist in Paris", "Line 2: The Scientist is in Paris already"),
        (1, "", "Line 2: A game has 2 to 4 players, not 1"),
        (1, "Medic in Paris: Lima Cairo Essen Madrid Lagos Delhi Sydney Manila", "Line 1: .* holds 8 cards"),
        (3, "Turn: Dispatcher", "Line 3: No player is the Dispatcher"),
        (3, "Turn:", "Line 3: Say whose turn"),
        (3, "Turn: Medic\nActions left: 2", "Line 4: A position is taken as a turn begins"),
        (3, "Turn: 2", "Line 3: Say whose turn"),
        (3, "Turn: Medic\nLagos 3", "Line 4: “Lagos” needs a role or a heading"),
        (3, "Turn: Medic\nPlayers: 3", "Line 4: That is not the number of players with a line, 2"),
        (5, "Stations: Atlanta\nMilan 1", "Line 6: “1” does not fit in this list"),
        (5, "3 stations: Atlanta, Paris", "Line 5: This says “3”, and names 2"),
        (6, "Cured: red, blue: no", "Line 6: This says “no”"),
        (7, "Outbrakes: 1", "Line 7: .*Did you mean Outbreaks"),
        (4, "Cubes: Lagos 4", "Line 4: Lagos has 4 yellow cubes"),
        (4, "Cubes: Lagos, Delhi 2", "Line 4: Say how many cubes Lagos has"),
        (4, "Cubes: Lagos 2, Lagos 1", "Line 4: The yellow cubes of Lagos are given twice"),
        (4, "Cubes: 3: " + " ".join(CITY_NAMES[:9]), "Line 4: That makes 27 blue cubes"),
        (4, "Cubes: Paris 1 red", "Line 1: .*Medic would have removed the red cubes from Paris"),
        (5, "Stations:", "Line 5: There are 1 to 6 research stations, not 0"),
        (5, "Stations: " + ", ".join(CITY_NAMES[:7]), "Line 5: .* not 7"),
        (6, "Cured: red blue black yellow", "Line 6: .*already won"),
        (6, "Eradicated: blue", "Line 6: There are blue cubes"),
        (7, "Outbreaks: 8", "Line 7: .*already lost"),
        (7, "Outbreaks: -1", "Line 7: .*negative"),
        (7, "Infection rate: 3", "Line 7: .*the infection rate is 2"),
        (7, "Cards left: 40", "Line 7: .* 46 in the Player deck, not 40"),
        (7, "Stored: Government Grant", "Line 7: Only the Contingency Planner"),
        (8, "Epidemics: 1", "Line 8: Say how many Epidemics"),
        (8, "Epidemics: 1 of 7", "Line 8: .* a game with 4, 5 or 6"),
        (8, "Epidemics: 3 of 5", "Line 8: .*0 or 1 of the 5 Epidemics would be drawn, not 3"),
        (1, "Medic has Lima, Cairo, Airlift", "Line 1: Say where the Medic is"),
        (1, "med paris lima sao paulo air", "Line 1: Say where the Medic is"),
        (1, "Medic, Paris, Lima, Cairo", "Line 1: Say where the Medic is"),
        (1, "Medic (Jo): Lima, Cairo", "Line 1: Say where the Medic is"),
        (1, "Medic (Sydney) - Paris - Lima, Cairo", "Line 1: It is not clear which"),
        (1, "Medic (Sydney): Lima, Cairo; in Paris", "Line 1: It is not clear which"),
        (1, "Medic in Paris with Jo", "Line 1: “Jo” may be a person"),
        (1, "Medic in Los Angeles, CA: Lima", "Line 1: “CA” may be a person or a word"),
        (1, "Medic in New York (NYC)", "Line 1: It is not clear which"),
        (1, "Medic in Paris has Lima\nJo has Cairo", "Line 2: “Jo” may be a person"),
        (1, "Medic in Paris: ~~Lima~~, Cairo", "Line 1: A sign"),
        (1, "Medic in Paris: Lima and a blue card", "Line 1: “blue” does not fit"),
        (3, "Last turn: Medic", "Line 3: “Last” is nothing"),
        (3, "Turn: Medic, Scientist", "Line 3: Say whose turn"),
        (3, "Turn: Medic\nTurn order: Scientist, Medic", "Line 4: Leave “Turn order” out"),
        (4, "Cubes: 3 Lagos 2 Delhi Milan 1 black Milan", "Line 4: .*not clear which cubes"),
        (4, "Cubes: Lagos 3 black Delhi 2", "Line 4: .*not clear which cubes"),
        (4, "Cubes: Lagos 3, 2 blue and 1 black in Milan", "Line 4: .*not clear which cubes"),
        (4, "Black: Delhi 2\nMilan 1", "Line 5: Say whether Milan has blue or black"),
        (4, "Cubes: Lagos 3, Milan 2, black", "Line 4: .*not clear which cubes"),
        (8, "Epidemics: 4, 2 left", "Line 8: Say how many Epidemics"),
        (8, "4 epidemics left", "Line 8: Say how many Epidemics"),
        (1, "Medic in Paris: Lima, Cairo\nSydney", "Line 2: Does “Sydney” go with"),
        (1, "Medic in Paris: Lima, Cairo; Sydney", "Line 1: “Sydney” stands apart"),
        (1, "Medic in Paris (Sydney): Lima, Cairo", "Line 1: It is not clear which"),
        (1, "Medic in Paris: Lima, Cairo, Del", "Line 1: “Del” may be a person.* Delhi"),
        (1, "Medic in Paris: Lima, Cairo for now", "Line 1: “for” may be a person or a word"),
        (5, "Stations: Atlanta, Paris (new)", "Line 5: “new” may be a person or a word"),
        (4, "Cubes: 3 Lagos 2 Delhi 1", "Line 4: .*not clear which cubes"),
        (6, "Cured: red. Not cured: blue, black", "Line 6: List only the diseases that are cured"),
        (9, "City discards: Paris, Miami", "Line 9: Which pile"),
        (5, "Removed: Cairo. Atlanta\nParis have labs", "Line 5: Does “Atlanta” go with"),
        (9, "Discards: Paris, Miami", "Line 9: Which pile"),
        (9, "Removed: Airlift, one", "Line 9: “one” does not fit"),
        (10, "Infection deck: Lagos, Delhi", "Line 10: Which does “Infection deck” mean"),
        (10, "Infection discards: Lagos, Lagos", "Line 10: There is only one Infection card Lagos"),
        (10, "Infection discards: " + ", ".join(CITY_NAMES), "Line 10: That leaves no card"),
    ],
)
def test_a_mistake_is_named_by_line_and_cause(number, line, message):
    with pytest.raises(BadPosition, match=message):
        read(with_line(number, line))


def test_the_epidemics_left_will_do_where_the_deck_allows_only_one_difficulty():
    assert read(with_line(8, "3 epidemics left")) == read(with_line(8, "Epidemics: 1 of 4"))


@pytest.mark.parametrize("person", [*LIKE_CITIES, "Sam", "Mo", "Kim", "Ben"])
def test_a_persons_name_never_becomes_a_city(person):
    for number, line in enumerate(TEXT.splitlines(), 1):
        for form in ("{}; @", "{}, @", "{} @", "{} (@)", "{} - @", "{}\n@", "@: {}", "@\n{}", "{} at @'s"):
            for case in (str, str.lower, str.upper):
                text = with_line(number, case(form.replace("@", person).format(line)))
                with suppress(BadPosition):
                    assert read(text) == read(TEXT), text


@pytest.mark.parametrize(
    "stored", [", Airlift stored", " (stored: Airlift)", " and Airlift on his role card"]
)
def test_a_stored_event_may_stand_behind_the_hand(stored):
    line = "Planner in Paris: Lima, Cairo"
    assert read(with_line(1, line + stored)) == read(with_line(1, line + "\nStored: Airlift"))


def test_a_name_with_a_comma_is_one_city():
    assert read(with_line(1, "Medic in Washington, DC: Lima, Cairo, Airlift")) == read(
        with_line(1, "Medic in Washington: Lima, Cairo, Airlift")
    )


@pytest.mark.parametrize(
    "line", ["no cures yet", "Nothing is cured", "Cures: 0", "we haven't cured anything"]
)
def test_no_cures(line):
    assert read(with_line(6, line)) == read(with_line(6, ""))


TABLES = (Path(__file__).parent / "typed_positions.txt").read_text("utf-8").split("=== Another table\n")
RETOLD = [(plain, text) for plain, *texts in (table.split("===\n") for table in TABLES) for text in texts]


@pytest.mark.parametrize(("plain", "text"), RETOLD, ids=range(len(RETOLD)))
def test_one_table_as_different_people_would_type_it(plain, text):
    assert read(text) == read(plain)


def test_cities_with_cubes_are_on_top_after_an_epidemic_unless_the_text_knows_better():
    state, (doubt,) = read_position(TEXT, Random(0))
    assert (view(state, None).known_top, "on top: Milan" in doubt) == ([c("Milan")], True)
    state, doubts = read_position(TEXT + "\nOn top: Lima, Essen\nOn top: Cairo\nRemoved: Tokyo", Random(0))
    assert (set(state.infection_deck[:2]), state.infection_deck[2]) == ({c("Lima"), c("Essen")}, c("Cairo"))
    assert (c("Tokyo") in state.infection_deck, doubts) == (False, [])


def test_everything_fits_in_one_line():
    assert read(TEXT.replace("\n", "; ")) == read(TEXT.replace("\n", ". ")) == read(TEXT)


@pytest.mark.parametrize(
    ("number", "line", "doubt"),
    [(9, "Player discards: Paris, Forecast", "odd number"), (4, "", "no cubes"), (10, "", "pile is empty")],
)
def test_what_was_probably_forgotten_is_pointed_out(number, line, doubt):
    assert doubt in read_position(with_line(number, line), Random(0))[1][0]


def test_each_epidemic_to_come_may_be_anywhere_in_its_pile():
    places = Counter()
    for seed in range(150):
        deck = [place for place, card in enumerate(read(TEXT, seed).player_deck) if card == EPIDEMIC]
        assert [(place - 6) // 10 for place in deck] == [0, 1, 2, 3]
        places.update(deck)
    assert set(places) == set(range(6, 46))


def test_any_turn_of_a_real_game_is_read_back_with_its_piles():
    for seed in range(25):
        rng = Random(seed)
        for state in turns_of_a_game(rng):
            again, doubts = read_position(typed(state, rng), rng)
            seen, meant = view(again, None), view(state, None)
            for name in set(seen.__struct_fields__) - {"told", "quiet_night"}:
                assert getattr(seen, name) == getattr(meant, name), (seed, name)
            assert doubts == []
            assert view(replay(write_record(again, [])).start, None).piles == seen.piles


def check_read_or_refused(text):
    try:
        state = read(text)
    except BadPosition as refusal:
        assert all(line is None or 1 <= line <= len(text.splitlines()) for line, _ in refusal.problems)
        assert not re.search(r"[@<>`*_|~#\\]", str(refusal))
        assert 0 < len(str(refusal)) < 1700
    else:
        assert write_position(replay(write_record(state, [])).start) == write_position(state)
        assert all(epidemics == 1 for _, epidemics in view(state, None).piles[1:])


SCRAPS = st.one_of(
    st.sampled_from([*re.findall(r"\w+|\W", TEXT), "On top:", "Removed:", "Stored:", "Planner", "@everyone"]),
    st.sampled_from(
        ["Black:", "Actions", "Players", "turn", "cured", "at", "no", "two", "'s", "(", ")", ";"]
    ),
    st.integers(-1, 9).map(" {} ".format),
    st.text(max_size=4),
)


@seeded(300)
@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, 12), SCRAPS), max_size=4))
def test_a_mangled_position_is_read_or_refused(edits):
    text = TEXT
    for at, length, scrap in edits:
        text = text[:at] + scrap + text[at + length :]
    check_read_or_refused(text)


@seeded(100)
@given(st.lists(SCRAPS, max_size=40).map(" ".join))
def test_any_text_is_read_or_refused(text):
    check_read_or_refused(text)

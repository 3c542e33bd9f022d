"""What is too long is cut at a word, and only for Discord. What must be whole fits in every language."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.discord.messages import to_edit
from bot.ui.page import Button, Embed, Menu, Option, Page, Section
from bot.ui.pictures import made_in_a_thread
from bot.ui.questions import make
from bot.ui.shortening import shortened
from bot.ui.words import sights
from engine.advisor.threats import threats
from engine.language import LANGUAGES, city_name, percent, role_name, speaking
from engine.pieces import EVENTS, Role
from engine.view import view
from engine.world import ALL_CITIES, CITIES, COLOR_OF, COLORS, bits
from render import review
from render.board.news import News
from render.board.pieces import arrange
from render.board.sprites import short_percent
from render.cards import by_color
from render.position import ALT_TEXT_LIMIT, alt_text, describe
from render.words import in_order
from tests.positions import c, position
from tests.render import test_board_layout as whole
from tests.render import test_board_phone as phone
from tests.render.test_review_text import lost
from tests.seeded import seeded

every_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.mark.parametrize(
    ("text", "limit", "cut"),
    [
        ("Drive to Paris", 14, "Drive to Paris"),
        ("Drive to Paris, treat", 16, "Drive to Paris…"),
        ("3 blue · station · Medic", 21, "3 blue · station…"),
        ("Va à Paris\xa0: 2 actions", 13, "Va à Paris…"),
        ("Quarantänespezialistin", 11, "Quarantäne…"),
    ],
)
def test_a_text_is_cut_after_a_word(text, limit, cut):
    assert shortened(text, limit) == cut


@seeded(200)
@given(st.text("ab ,\n·", max_size=60), st.integers(1, 50))
def test_what_is_cut_fits_and_says_so(text, limit):
    cut = shortened(text, limit)
    assert len(cut) <= limit and text.startswith(cut.removesuffix("…"))
    assert cut.endswith("…") == (len(text) > limit)


async def test_discord_gets_whole_words_everywhere():
    long, press = "Johannesburg " * 400, make.press(())
    rows = [Menu("Go", [Option(long, press, long)]), [Button(long, press)]]
    file = made_in_a_thread("board.png", bytes, long)
    sent = await to_edit(Page(long, rows, embed=Embed(long, long, [Section(long, long)]), file=file))
    (menu,), (button,) = (row["components"] for row in sent["view"].to_components())
    option, card = menu["options"][0], sent["embed"]
    texts = [sent["content"], button["label"], option["label"], option["description"], card.title]
    texts += [card.description, card.fields[0].name, card.fields[0].value, sent["attachments"][0].description]
    assert {text.split()[-1] for text in texts} == {"Johannesburg…"}


def test_a_page_has_all_that_a_city_holds():
    seen = whole.crowded(c("Paris"))
    with speaking("de"):
        assert sights(seen, c("Paris")).endswith(" · ".join(map(role_name, seen.roles)))


@every_language
def test_the_longest_alt_text_is_never_cut(language):
    """The longest names wherever one stands, and as many cities at risk as are ever named."""
    with speaking(language):
        longest = sorted(CITIES, key=lambda city: -len(city_name(city)))[:6]
        full = replace(
            view(position(), None),
            pawns=(longest[0],) * 4,
            hands=(0,) * 4,
            stations=bits(longest),
            cubes=bytes(3 * (COLOR_OF[city] == color) for color in COLORS for city in CITIES),
            supply=(10,) * 4,
            layers=(bits(longest), ALL_CITIES ^ bits(longest)),
        )
        assert len(threats(full).outbreaks) == 6
        roles = sorted(Role, key=lambda role: -len(role_name(role)))
        # The second team protects no city, so that all six are named.
        teams = roles[:4], [role for role in roles if role is not Role("Quarantine Specialist")][:4]
        phases = "actions", "intensify", "epidemic", "infect", "discard", "arrange"
        for team, active, phase, quiet, cured in product(teams, range(4), phases, (False, True), (0, 15)):
            seen = replace(
                full, roles=tuple(team), active=active, phase=phase, quiet_night=quiet, cured=cured
            )
            text = alt_text(replace(seen, step="intensify") if phase == "intensify" else seen)
            assert len(text) <= ALT_TEXT_LIMIT, text


@every_language
def test_the_board_writes_a_chance_as_the_text_does_and_has_room_for_it(language):
    with speaking(language):
        assert short_percent(Fraction(17, 100)) == percent(0.17)
        for city in CITIES[::6]:
            pieces = arrange(whole.crowded(city, CITIES), News(), dict.fromkeys(CITIES, 1.0))
            tags = [piece for piece in pieces if piece.kind == "tag"]
            assert len(tags) == len(CITIES)
            assert all(sum(whole.overlap(tag.box, piece.box) for piece in pieces) == 1 for tag in tags)
            seen, facts = phone.crowded(city)
            assert phone.labeled(seen, facts, dict.fromkeys(CITIES, 0.3)) >= phone.that_matter(seen, facts)


@every_language
@pytest.mark.parametrize("chance", [0.0001, 0.9999])
def test_the_alt_text_of_the_longest_games_review_is_never_cut(language, chance):
    longest = lost(*[(chance, chance)] * 27)
    first = replace(longest.turns[0], epidemics=6, cures=tuple(COLORS))
    with speaking(language):
        assert len(review.alt_text(replace(longest, turns=(first, *longest.turns[1:])))) <= ALT_TEXT_LIMIT


def test_cards_and_cities_are_listed_in_the_order_of_the_readers_names():
    assert in_order([*EVENTS, *reversed(CITIES)]) == [*CITIES, *EVENTS]
    cards = bits(map(c, ["Beijing", "Osaka", "Seoul", "Algiers", "Cairo", "Delhi"]))
    with speaking("de"):
        assert by_color(cards) == ["🔳 Algier, Delhi, Kairo", "♦️ Osaka, Peking, Seoul"]
        assert "Algier, Delhi, Kairo, Osaka, Peking und Seoul" in describe(
            replace(whole.EMPTY, stations=cards)
        )

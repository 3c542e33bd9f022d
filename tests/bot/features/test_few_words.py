"""The table message is short in every state, and what it leaves out stands somewhere else."""

from collections import Counter
from contextlib import suppress
from random import Random
from statistics import median

import pytest

from bot.discord.uploads import in_words
from bot.features.table.live import live_page
from bot.features.table.message import story
from bot.features.table.seat import seat_page
from bot.host import requests as r
from bot.host.notices import CHANNEL
from bot.host.preferences import Preferences
from bot.ui.scene import Scene
from bot.ui.words import count_words, mention
from engine import moves
from engine.advisor.talk import Claim
from engine.facts import Outbreak
from engine.refusal import Refusal
from tests.bot.features.scenes import SIX, before_the_plan, dispatching
from tests.bot.features.table import ANA, BEN, ONLOOKER, words
from tests.bot.host.random_requests import visit
from tests.bot.host.table_driver import COMPUTER, A, B, C, D, drive, lobby, sitting
from tests.positions import c, player, position
from tests.wording import of_the_wording


def scene_of(game):
    table = game.table
    recent = [entry for entry in game.log if entry.turn >= table.turn - len(table.players)]
    return Scene(table, recent, dict.fromkeys(table.people, Preferences()), 0)


def test_words_are_counted_as_a_reader_would():
    assert count_words("-# ⚡ <@1>, **pass** · <t:5:R>", "🔵 New York → `2/5`") == 6


@of_the_wording
def test_in_random_games_the_table_has_70_words_at_the_median_and_140_at_most():
    counts, met = [], Counter()
    for seed in range(24):
        rng, team = Random(seed), [(A, B, C, D), (A, B, C), (A, COMPUTER, B, COMPUTER)][seed % 3]
        hands, computers = ["open", "private"][seed % 2], ["at-once", "show-plan"][seed // 2 % 2]
        game = lobby(*team, seed=seed, hands=hands, computers=computers, difficulty="heroic")
        game.do(A, r.Begin())
        for _ in range(1200):
            with suppress(Refusal):
                game.submit(*visit(game, rng))
                table, page = game.table, live_page(scene_of(game), CHANNEL)
                counts.append(count_words(words(page)))
                assert counts[-1] <= 140, words(page)
                assert all(mention(user) in page.text for user in page.ping)
                met.update(wait.duty for wait in table.waits)
                facts = [fact for entry in game.log if entry.turn == table.turn for fact in entry.facts]
                met["chain"] += any(isinstance(fact, Outbreak) and fact.source for fact in facts)
                met["suggestion"] += bool(table.shown_suggestions)
                met["reminder"] += any(wait.reminders for wait in table.waits)
                if table.status in ("finished", "abandoned"):
                    break
    states = "turn window consent discard go-ahead vote seat-offer look chain suggestion reminder"
    assert [state for state in states.split() if not met[state]] == []
    assert median(counts) <= 70


def test_talk_that_does_not_fit_stands_on_the_seat_page():
    hand = ["Ho Chi Minh City", "San Francisco", "Buenos Aires", "St. Petersburg"]
    game = sitting(hand, [], [], [])
    flights = tuple(moves.DirectFlight(0, c(city)) for city in hand)
    for seat, user in enumerate((B, C, D), 1):
        game.do(user, r.Suggest(flights[seat:] + flights[:seat]))
        game.do(user, r.MakeClaim(Claim("meet", seat, c("Mexico City"), 0)))

    table, own = words(live_page(scene_of(game), CHANNEL)), words(seat_page(scene_of(game), A))

    assert count_words(table) <= 140
    assert 0 < table.count("suggests") < 3
    assert "**My hand** has more" in table
    assert (own.count("suggests"), own.count("Mexico City")) == (3, 3)


@pytest.mark.parametrize("open_hands", [True, False])
def test_a_finished_turn_stands_in_its_story_and_not_on_the_next_table(open_hands):
    game = sitting([], [], open_hands=open_hands)
    game.do(A, drive("Chicago"))
    assert "drove to Chicago" in live_page(scene_of(game), CHANNEL).text
    game.end_turn()

    text = live_page(scene_of(game), CHANNEL).text

    assert text.startswith(f"{mention(B)}, your turn as the **Researcher**")
    assert "Chicago" not in text
    told = story(game.table, game.log, 1, 1)
    assert "drove to Chicago" in told
    assert mention(A) in told.splitlines()[0]


async def test_a_request_is_one_sentence_about_the_part_of_whom_it_asks(game):
    await game.begin_at(dispatching())
    await game.submit(ANA, r.Play((moves.Treat(0), drive("Chicago", 1), drive("Montréal", 1))))

    first, *rest = (await game.table_page()).text.splitlines()

    assert first == f"🤝 <@{BEN}> (Medic), may the Dispatcher (<@{ANA}>) move you to Montréal via Chicago?"
    assert "treat" in rest[-1]


async def test_with_open_hands_an_onlooker_sees_them_in_one_tap(game):
    await game.begin_at(position(player("Medic"), player("Scientist", hand=["Tokyo"])))
    assert "Tokyo" in words(await game.tap(ONLOOKER, "My hand"))


async def test_with_private_hands_an_onlooker_sees_none(game):
    await game.begin_at(before_the_plan(open_hands=False))
    assert "no seat" in await game.refused(game.tap(ONLOOKER, "My hand"))


async def test_all_that_the_picture_shows_is_there_in_words(game):
    await game.begin_at(before_the_plan())
    page = await game.table_page()
    as_text = words(await game.choose(BEN, page, "More", "Board as text"))
    facts = ["Medic's turn", "4 actions left", "Outbreaks: 0", "Infection rate: 2", "turns left", "not cured"]
    facts += [
        "22 cubes left",
        "Scientist in Atlanta",
        "stations: Atlanta",
        "2 cubes in Chicago",
        "an Epidemic",
    ]

    for told in (as_text, page.file.description, words(in_words(page))):
        assert [fact for fact in facts if fact not in told] == []
    assert "holds Chicago and Paris" in as_text
    assert "Chicago, Paris" in words(page)


def test_an_eighth_card_is_told_in_one_clause_and_its_taker_is_shown_their_hand():
    game = sitting(SIX, ["Essen", "Milan"], options={"consent": "standing"})
    game.do(A, [moves.Take(c("Essen"), 1), moves.Take(c("Milan"), 1)])

    page = live_page(scene_of(game), CHANNEL)

    assert page.text.startswith(f"🗑️ {mention(A)} (Scientist), you are 1 card over")
    assert "handed 🔵 Essen and 🔵 Milan to the Scientist." in page.text
    assert all(city in page.embed.text for city in SIX)

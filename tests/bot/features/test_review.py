"""The review of a finished game, and stepping through it."""

from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image

from bot.features.history.games import list_games
from bot.features.review.review import open_review, past_turn, review_latest
from bot.features.seats.stopping import abandon
from bot.features.table.seat import show_hand
from bot.features.turn.actions import cure
from bot.host.history import played_turns
from bot.host.options import DAY
from engine.world import bits
from tests.bot.features.table import ANA, BEN, CLEO, DAN, ONLOOKER, labels, options, words
from tests.bot.features.teams import begin, challenge, end_turns, lose, send
from tests.bot.short_games import PRIVATE
from tests.bot.store.service_driver import sql
from tests.positions import c

pytestmark = pytest.mark.usefixtures("short_games")


async def test_a_review_names_the_turning_points_and_each_leads_to_its_board_and_a_second_try(game):
    await lose(game)
    review = await game.tap(ANA, "Review")
    assert not review.public
    for part in ("lost in turn 3", "the play cost", "Scientist:** 100% → 0%. There was a way to win."):
        assert part in words(review)
    assert "<@" not in words(review)
    assert Image.open(BytesIO(await review.file.make())).width == 1200

    turn = await game.press(ANA, review, "Turn 3")
    assert "**Played:** No action.\n**Stronger:** Cure ♦️ red with" in words(turn)
    assert "**Why:** To win." in words(turn)
    assert turn.file.name == "board.png"
    assert "Play on from turn 3 with whom" in words(await game.press(ANA, turn, "Play from here"))


async def test_anyone_steps_through_a_game_to_its_end_without_a_review(game):
    table = await lose(game)
    review = await game.press(ONLOOKER, await game.tap(ONLOOKER, "Review"), "Show it anyway")
    await game.service.reviews.give_up(table.id)
    first = await game.press(ONLOOKER, review, "Step through")
    for part in ("Turn 1 of 3 · Scientist", "drew 🔵 Atlanta", "**Medic:** no cards"):
        assert part in words(first)
    assert labels(first) == ["Jump to…", "Later ▶", "Play from here", "Review"]
    second = await game.press(ONLOOKER, first, "Later")
    assert "Turn 2 of 3 · Medic" in words(second)
    assert await second.file.make() != await first.file.make()
    assert options(second, "Jump")[-2:] == ["Turn 3 · Scientist", "The end"]
    end = await game.choose(ONLOOKER, second, "Jump", "The end")
    assert labels(end) == ["Jump to…", "◀ Earlier", "Review"]
    assert "The end of the game" in words(end)
    assert await game.service.reviews.kept(table.id) is None


async def test_a_kept_review_that_is_damaged_is_made_again_and_goes_with_its_game(game, tmp_path):
    table = await lose(game)
    first = await game.say(ANA, review_latest)
    sql(tmp_path / "games.db", "UPDATE reviews SET review = '{'")
    assert await game.say(ANA, review_latest) == first
    assert await game.service.reviews.kept(table.id)
    await game.service.games.erase(table.id)
    assert await game.service.reviews.kept(table.id) is None


async def test_a_review_that_fails_says_so_and_is_not_tried_again_unasked(game, errors):
    await lose(game)
    with patch.object(game.worker, "run_when_idle", side_effect=MemoryError):
        page = await game.run(ANA, review_latest)
    assert "could not be made" in words(page)
    assert (len(errors), await game.service.reviews.wanted()) == (1, [])
    errors.clear()
    assert "the play cost" in words(await game.press(ANA, page, "Try again"))


async def test_a_running_or_abandoned_game_has_no_review_and_keeps_its_hands_private(game):
    await game.begin_at(PRIVATE)
    table = await game.table()
    for status in ("playing", "abandoned"):
        assert (await game.table()).status == status
        assert "only after the end" in await game.say(ANA, review_latest)
        for press in (open_review.press(table.id), past_turn.press(table.id, 1)):
            assert "no such finished game" in words(await send(game, ANA, press))
        for user in (ANA, BEN):
            await game.run(user, abandon)
    assert "was abandoned" in words(await game.table_page())
    assert "Osaka" not in words(await game.table_page())


async def test_an_open_daily_deal_is_reviewed_only_by_those_who_have_finished_it(game):
    table = await lose(game, deal="daily")
    assert "the play cost" in await game.say(ANA, review_latest)
    await begin(there := game.elsewhere(), CLEO, DAN, deal="daily")
    for press in (open_review.press(table.id), past_turn.press(table.id, 2)):
        assert "would spoil" in words(await send(game, ONLOOKER, press))
        assert "still playing this deal" in words(await send(game, CLEO, press))
    await there.run(CLEO, cure)
    assert "the play cost" in await game.say(CLEO, review_latest)
    await game.wait(DAY)
    listed = await game.run(ONLOOKER, list_games)
    assert "Nothing clear went wrong" in words(await game.choose(ONLOOKER, listed, "Review of", "won"))


async def test_an_open_challenge_is_reviewed_only_by_those_who_have_finished_it(game):
    await challenge(game, "Cup", "2 hours")
    await lose(game, deal="Cup")
    assert "the play cost" in await game.say(ANA, review_latest)
    assert "would spoil" in await game.say(ONLOOKER, review_latest)
    await game.wait(DAY)
    assert "the play cost" in await game.say(ONLOOKER, review_latest)


async def test_a_turn_is_judged_with_the_cards_that_had_been_shown_by_then(game):
    await game.begin_at(PRIVATE)
    await end_turns(game, ANA)
    telling = await game.press(ANA, await game.run(ANA, show_hand), "Tell the table")
    await game.choose(ANA, telling, "Choose the cards", "Chicago")
    await end_turns(game, BEN, ANA)
    table = await game.table()
    turns = played_turns(table, await game.service.games.log(table))
    assert [turn.known for turn in turns] == [0, bits([c("Chicago")]), 0]

"""After the game: the closing message, the review and stepping through."""

import asyncio
from io import BytesIO
from unittest.mock import patch

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.features.review.review import open_review, past_turn
from bot.features.seats import stopping
from bot.host.history import played_turns
from bot.host.options import DAY, HOUR
from bot.runtime.worker import Worker
from bot.ui.control_ids import ControlId
from engine.record import replay
from engine.world import bits
from tests.bot.chat.test_deals import NEARLY_WON, Place, moderator, short_games  # noqa: F401
from tests.bot.chat.test_second_try import lost
from tests.bot.store.service_driver import sql
from tests.positions import c, position
from tests.simulated import choose, labels, last, options, press, words

PRIVATE = replace(NEARLY_WON, open_hands=False)


async def send(room, person, verb):
    return last(await room.send_control(person, ControlId(0, 0, verb).write(0)))


@pytest.fixture
def stalled():
    """The worker has no spare moment until this is stopped."""

    async def never(self, thought):
        await asyncio.sleep(DAY)

    patcher = patch.object(Worker, "run_when_idle", never)
    patcher.start()
    yield patcher
    patch.stopall()


async def test_the_closing_message_shows_private_hands_and_leads_to_the_record_and_the_results(room):
    ana, ben = room.people[:2]
    await room.begin_at(PRIVATE)
    await Place(room, room.channel).end_turns(ana, ben, ana)
    closing, eve = room.table_message(), room.people[4]
    assert "**Scientist:** 🔵 Atlanta, Chicago ♦️ Beijing, Osaka, Seoul, Tokyo" in words(closing)
    assert labels(closing)[:3] == ["Review", "Export", "Stats"]
    await press(eve, record := last(await press(eve, closing, "Export")), "Show it anyway")
    assert replay(room.file_of(record)).final.ending == "cards"
    stats = last(await press(eve, closing, "Stats"))
    assert (stats.ephemeral, "0 of 1 won" in words(stats)) == (True, True)


async def test_a_replay_that_waits_for_the_worker_holds_back_no_other_games_reminder(room):
    ana, ben = room.people[:2]
    ending, run = Place(room, room.guild.create_text_channel("ending")), Worker.run

    async def busy(self, *job):
        await asyncio.sleep(DAY)
        return await run(self, *job)

    await room.begin_at(position())
    await room.slash(ana, "pandemic configure", reminder="1h")
    latest = room.public()[-1]
    with patch.object(Worker, "run", busy):
        assert (await ending.win(ana, ben)).status == "finished"
        await room.env.advance_time(HOUR + 60)
    assert room.pings_after(latest) == [[0]]


async def test_a_review_names_the_turning_points_and_each_leads_to_its_board_and_a_second_try(room):
    ana = room.people[0]
    await lost(room)
    review = last(await press(ana, room.table_message(), "Review"))
    assert review.ephemeral
    assert all(
        part in words(review)
        for part in ("lost in turn 3", "the play cost", "Scientist:** 100% → 0%. There was a way to win.")
    )
    assert "<@" not in words(review)
    assert Image.open(BytesIO(room.file_of(review))).width == 1200

    await press(ana, review, "Turn 3")
    assert "**Played:** No action.\n**Stronger:** Cure ♦️ red with" in words(review)
    assert "**Why:** To win." in words(review)
    assert review.attachments[0].filename == "board.png"
    await press(ana, review, "Play from here")
    assert "Play on from turn 3 with whom" in words(review)


async def test_anyone_steps_through_a_game_to_its_end_without_a_review(room):
    table, eve = await lost(room), room.people[4]
    page = last(await press(eve, room.table_message(), "Review"))
    await press(eve, page, "Show it anyway")
    await room.service.reviews.give_up(table.id)
    await press(eve, page, "Step through")
    assert all(
        part in words(page) for part in ("Turn 1 of 3 · Scientist", "drew 🔵 Atlanta", "**Medic:** no cards")
    )
    assert labels(page) == ["Jump to…", "Later ▶", "Play from here", "Review"]
    first = room.file_of(page)
    await press(eve, page, "Later")
    assert ("Turn 2 of 3 · Medic" in words(page), room.file_of(page) != first) == (True, True)
    assert options(page, "Jump")[-2:] == ["Turn 3 · Scientist", "The end"]
    await choose(eve, page, "Jump", "The end")
    assert labels(page) == ["Jump to…", "◀ Earlier", "Review"]
    assert "The end of the game" in words(page)
    assert await room.service.reviews.kept(table.id) is None


async def test_a_review_shows_that_it_is_working_is_made_after_a_restart_and_is_then_kept(room, stalled):
    ana, table = room.people[0], await lost(room)
    working = last(await room.slash(ana, "pandemic review"))
    assert "Reviewing the game's 3 turns" in words(working)
    assert "Results" in await room.say(ana, "pandemic stats")
    stalled.stop()
    await room.restart()
    assert await room.service.reviews.kept(table.id)
    stalled.start()
    await press(ana, working, "Check again")
    assert "the play cost" in words(working)


async def test_a_kept_review_that_is_damaged_is_made_again_and_goes_with_its_game(room, settings):
    ana, table = room.people[0], await lost(room)
    first = await room.say(ana, "pandemic review")
    sql(settings.database, "UPDATE reviews SET review = '{'")
    assert await room.say(ana, "pandemic review") == first
    assert await room.service.reviews.kept(table.id)
    await room.service.games.erase(table.id)
    assert await room.service.reviews.kept(table.id) is None


async def test_a_review_that_fails_says_so_and_is_not_tried_again_unasked(room, errors):
    await lost(room)
    with patch.object(Worker, "run_when_idle", side_effect=MemoryError):
        page = last(await room.slash(room.people[0], "pandemic review"))
    assert "could not be made" in words(page)
    assert (len(errors), await room.service.reviews.wanted()) == (1, [])
    errors.clear()
    await press(room.people[0], page, "Try again")
    assert "the play cost" in words(page)


async def test_a_running_or_abandoned_game_has_no_review_and_keeps_its_hands_private(room):
    ana, ben = room.people[:2]
    await room.begin_at(PRIVATE)
    game = (await room.table()).id
    for _ in ("running", "abandoned"):
        assert "only after the end" in await room.say(ana, "pandemic review")
        for verb in (open_review.press(game), past_turn.press(game, 1)):
            assert "no such finished game" in words(await send(room, ana, verb))
        for person in (ana, ben):
            await send(room, person, stopping.abandon.press(confirmed=True))
            await room.slash(person, "pandemic abandon")
    assert "was abandoned" in words(room.table_message())
    assert "Osaka" not in words(room.table_message())


async def test_an_open_daily_deal_is_reviewed_only_by_those_who_have_finished_it(room):
    ana, _, cleo, dev, eve = room.people
    table = await lost(room, deal="daily")
    there = Place(room, room.guild.create_text_channel("other"))
    assert "the play cost" in await room.say(ana, "pandemic review")
    await there.begin(cleo, dev, deal="daily")
    for verb in (open_review.press(table.id), past_turn.press(table.id, 2)):
        assert "would spoil" in words(await send(room, eve, verb))
        assert "still playing this deal" in words(await send(room, cleo, verb))
    await there.slash(cleo, "cure")
    assert "the play cost" in await room.say(cleo, "pandemic review")
    await room.env.advance_time(DAY)
    listed = last(await room.slash(eve, "pandemic history"))
    await choose(eve, listed, "Review of", "won")
    assert "Nothing clear went wrong" in words(listed)


async def test_an_open_challenge_is_reviewed_only_by_those_who_have_finished_it(room, moderator):  # noqa: F811
    ana, eve = room.people[0], room.people[4]
    await room.slash(moderator, "pandemic challenge", title="Cup", closes="2 hours")
    await lost(room, deal="Cup")
    assert "the play cost" in await room.say(ana, "pandemic review")
    assert "would spoil" in await room.say(eve, "pandemic review")
    await room.env.advance_time(DAY)
    assert "the play cost" in await room.say(eve, "pandemic review")


async def test_a_turn_is_judged_with_the_cards_that_had_been_shown_by_then(room):
    ana, ben = room.people[:2]
    place = Place(room, room.channel)
    await room.begin_at(PRIVATE)
    await place.end_turns(ana)
    telling = last(await press(ana, last(await room.slash(ana, "hand")), "Tell the table"))
    await choose(ana, telling, "Choose the cards", "Chicago")
    await place.end_turns(ben, ana)
    table = await room.table()
    turns = played_turns(table, await room.service.games.log(table))
    assert [turn.known for turn in turns] == [0, bits([c("Chicago")]), 0]

"""Codes, the daily deal and challenges; who is new to a deal, and who is told what."""

import re

import pytest

from bot.features.deals.challenges import open_challenge
from bot.features.deals.standings import standings_of
from bot.features.directory.tables import join_or_list
from bot.features.history.export import export_latest, export_record
from bot.features.history.games import list_games
from bot.features.lobby.settings import change_settings
from bot.features.looks import board, log
from bot.features.positions.second_try import play_from
from bot.features.review import review
from bot.features.seats.leaving import quit_game
from bot.features.seats.stopping import abandon
from bot.features.turn.actions import cure
from bot.host.options import DAY, HOUR
from bot.host.requests import Begin
from tests.bot.features.table import ANA, BEN, CLEO, DAN, GUILD, ONLOOKER, labels, options, words
from tests.bot.features.teams import (
    begin,
    challenge,
    lobby,
    lose,
    ranked,
    send,
    start,
    start_from,
    table_text,
    win,
)
from tests.positions import player, position

pytestmark = pytest.mark.usefixtures("short_games")
COMMANDS = {
    "export": export_latest,
    "review": review.review_latest,
    "log": log.read_log,
    "odds": board.show_odds,
}
PRESSES = {
    "record": export_record.press,
    "past log": log.past_log.press,
    "turn": lambda game: review.past_turn.press(game, 1),
    "play from here": lambda game: play_from.press(game, 1),
    "piles": lambda game: board.show_piles.press(),
    "text": lambda game: board.board_in_words.press(),
}


async def test_a_bad_code_or_a_wrong_table_is_refused_with_a_way_on(game):
    code = (await win(game)).deal.code
    for text in ("ZZZZZZZZ", code[:-1], "' OR 1 --", "@everyone", "`"):
        assert "no such deal" in await game.refused(start(game, ANA, text))
    abroad = game.elsewhere(GUILD - 1)
    assert "only in the server where it was dealt" in await abroad.refused(start(abroad, ANA, code))
    for given in ({"difficulty": "heroic"}, {"roles": "chosen"}):
        assert " out." in await game.refused(start(game, ANA, code, **given))

    await start(game, ANA, code)
    assert "for 2 seats, and the table has 1" in await game.refused(game.run(ANA, Begin()))
    assert "deal decides" in await game.refused(game.run(ANA, change_settings, {"difficulty": "heroic"}))
    assert not {"Heroic", "Chosen roles"} & set(options(await game.table_page(), "Change a setting"))


async def test_there_is_a_daily_deal_for_each_day_and_difficulty(game):
    assert "Nobody has begun" in await game.refused(game.run(ANA, standings_of, None))
    codes = [(await win(game, deal="daily")).deal.code for _ in range(2)]
    codes += [(await win(game, deal="daily", difficulty="heroic")).deal.code]
    assert labels(await game.run(ANA, standings_of, "daily")) == ["Standings 1", "Standings 2"]
    await game.wait(DAY)
    codes += [(await win(game, deal="daily")).deal.code]
    assert [codes.index(code) for code in codes] == [0, 0, 2, 3]


async def test_nobody_can_scout_a_deal_that_is_open_or_that_they_are_playing(game):
    there = game.elsewhere()
    code = (await win(there, CLEO, DAN, deal="daily")).deal.code
    await begin(game, ANA, BEN, deal="daily")
    assert "still playing this deal" in await there.refused(start(there, ANA, code))
    assert "would spoil" in await there.refused(there.run(ONLOOKER, export_latest))
    assert (await there.run(CLEO, export_latest)).file
    listed = await game.run(ONLOOKER, list_games)
    for menu in ("Log of", "Export"):
        assert "would spoil" in words(await game.choose(ONLOOKER, listed, menu, "1."))

    await lobby(there, ONLOOKER, BEN, deal="daily")
    assert f"<@{BEN}> is still playing" in await there.refused(there.run(ONLOOKER, Begin()))

    await game.wait(DAY)
    assert (await there.run(ONLOOKER, export_latest)).file
    assert "still playing this deal" in await there.refused(there.run(ANA, export_latest))


async def test_a_challenge_needs_a_moderator_a_name_and_a_closing_time_that_can_be_read(game):
    assert "Only a moderator" in await game.refused(game.run(ANA, open_challenge, "Cup", None, None, None))
    for title, closes, why in [
        (None, None, "Give `title:`"),
        ("x" * 51, None, "1 to 50"),
        ("\u200b", None, "1 to 50"),
        ("DAILY", None, "another deal"),
        ("Cup", "soon", "such as"),
        ("Cup", "2031-02-30", "such as"),
        ("Cup", "2001-01-01", "a year from now"),
    ]:
        assert why in await game.refused(challenge(game, title, closes))


@pytest.mark.parametrize("look", [*COMMANDS, *PRESSES])
async def test_whoever_is_shown_a_deals_cards_is_told_first_and_is_then_not_ranked(game, look):
    table, there = await win(game), game.elsewhere()
    if look in COMMANDS:
        question = await game.run(CLEO, COMMANDS[look])
    else:
        question = await send(game, CLEO, PRESSES[look](table.id), table.id)
    assert (question.public, question.file, labels(question)) == (False, None, ["Show it anyway"])
    assert "is **ranked**" in (await lobby(there, CLEO, DAN, deal=table.deal.code)).text

    await game.press(CLEO, question, "Show it anyway")
    assert f"is not new to <@{CLEO}>." in await table_text(there)
    await there.press(DAN, await there.run(DAN, Begin()), "Begin anyway")
    await there.run(CLEO, cure)
    assert "Not ranked" in await table_text(there)
    assert ranked(await there.say(ANA, standings_of, None)) == [(1, [ANA, BEN])]


async def test_leaving_to_read_the_decks_after_midnight_and_coming_back_is_not_ranked(game):
    await win(there := game.elsewhere(), CLEO, DAN, deal="daily")
    await begin(game, ANA, BEN, deal="daily")
    await game.wait(DAY)
    await game.run(BEN, quit_game)
    question = await there.run(BEN, export_latest)
    assert "take a seat there again" in question.text
    assert (await there.press(BEN, question, "Show it anyway")).file
    await game.run(BEN, join_or_list)
    await game.run(ANA, cure)
    assert "Not ranked" in await table_text(game)


async def test_a_record_from_a_friend_and_a_seat_at_its_position_count_as_seeing(game):
    code = (await win(there := game.elsewhere())).deal.code
    await start_from(game, await (await there.run(ANA, export_latest)).file.make(), CLEO, turn=1)
    await game.run(DAN, join_or_list)
    assert "whoever plays it is not ranked" in await table_text(game)
    question = await game.run(CLEO, Begin())
    assert re.findall(r"<@(\d+)>", question.text) == [str(DAN)]
    await game.press(CLEO, question, "Begin anyway")
    assert f"not new to <@{DAN}>." in (await lobby(there, ONLOOKER, DAN, deal=code)).text


async def test_a_forgotten_person_is_new(game):
    table = await win(game)
    await game.press(CLEO, await game.run(CLEO, export_latest), "Show it anyway")
    for user in (ANA, CLEO):
        await game.service.forget(user)
    await win(there := game.elsewhere(), ANA, CLEO, deal=table.deal.code)
    assert "**1st place** of 2 teams" in await table_text(there)


async def test_begin_asks_before_a_newcomers_try_is_spent_and_a_no_spends_nothing(game):
    await win(game.elsewhere(), deal="daily")
    shown = await lobby(game, CLEO, ANA, deal="daily")
    assert re.search(f"Not ranked.*is not new to <@{ANA}>", shown.text)
    assert f"of <@{CLEO}>" in await game.refused(game.press(CLEO, shown, "Begin"))
    await game.run(ANA, quit_game)
    await game.run(DAN, join_or_list)
    assert "is **ranked**" in await table_text(game)
    await game.run(CLEO, Begin())
    await game.run(CLEO, cure)
    assert "**1st place** of 2 teams" in await table_text(game)


async def test_begin_asks_if_the_challenge_has_closed_since_the_lobby_opened(game):
    await challenge(game, "Cup", "1 hour")
    await lobby(game, ANA, BEN, deal="Cup")
    await game.wait(2 * HOUR)
    assert "has closed since" in await game.refused(game.run(ANA, Begin()))


async def test_a_seat_in_a_running_game_asks_first_if_it_costs_a_ranking(game):
    await win(game.elsewhere(), CLEO, DAN, deal="daily")
    await begin(game, ANA, BEN, deal="daily")
    await game.run(BEN, quit_game)
    question = await game.run(CLEO, join_or_list)
    assert ("no longer ranked" in question.text, (await game.table()).people) == (True, [ANA])
    await game.press(CLEO, question, "Take the seat anyway")
    await game.run(CLEO, quit_game)
    assert "uses up your one ranked try" in await game.refused(game.run(ONLOOKER, join_or_list))
    await game.run(ANA, cure)
    assert "Not ranked" in await table_text(game)


async def test_reading_a_running_daily_game_counts_at_every_table_but_that_one(game):
    await begin(game, ANA, BEN, deal="daily")
    await game.press(CLEO, await game.run(CLEO, log.read_log), "Show it anyway")
    assert f"not new to <@{CLEO}>" in (await lobby(game.elsewhere(), CLEO, DAN, deal="daily")).text
    await game.run(BEN, quit_game)
    await game.run(CLEO, join_or_list)
    await game.run(ANA, cure)
    assert "**1st place**" in await table_text(game)


@pytest.mark.parametrize("look", [log.read_log, board.show_piles])
async def test_an_onlooker_is_asked_once_about_a_running_game_and_is_then_not_new_to_its_code(game, look):
    await begin(game, ANA, BEN)
    assert "which is new to you" in await game.refused(game.run(DAN, look))
    await game.press(CLEO, await game.run(CLEO, look), "Show it anyway")
    assert "Turn 1 of 1" in await game.say(CLEO, log.read_log)
    await game.run(ANA, cure)
    shown = await lobby(game.elsewhere(), CLEO, DAN, deal=(await game.table()).deal.code)
    assert f"is not new to <@{CLEO}>." in shown.text


async def test_just_after_midnight_yesterdays_standings_go_by_every_name(game):
    deal, there = (await win(game, deal="daily")).deal, game.elsewhere()
    await game.wait(deal.closes - game.time.now + 60)
    for name in (None, "daily", "Yesterday", "yesterday's", deal.name, f"the daily deal of {deal.name}"):
        assert ranked(await there.say(ANA, standings_of, name)) == [(1, [ANA, BEN])]
    for name in ("today", "2001-01-01"):
        assert "Nobody has begun" in await there.refused(there.run(ANA, standings_of, name))
    assert "Play it unranked" in labels(await start(there, ANA, "yesterday"))


async def test_a_lone_loss_has_no_place(game):
    await lose(game)
    standings = await game.say(ANA, standings_of, None)
    assert "lost with 3 cures" in standings
    assert "1st" not in standings + await table_text(game)


async def test_a_retry_keeps_the_order_of_the_seats_whoever_asks_and_answers_first(game):
    await game.begin_at(position(*map(player, ("Medic", "Scientist", "Dispatcher"))))
    for user in (ANA, BEN):
        await game.run(user, abandon)
    await game.tap(CLEO, "Retry this deal")
    for user in (BEN, ANA):
        await game.run(user, join_or_list)
    assert (await game.table()).people == [ANA, BEN, CLEO]

"""Being asked before a cure is thrown away, and conceding a game that is lost."""

import pytest

from bot.features.concede.voting import concede
from bot.features.turn.discarding import discard
from bot.host import requests as r
from bot.host.history import played_turns, record_of
from bot.host.scores import Score, is_conceded
from bot.host.table import ABSENT_AFTER
from bot.ui import log
from bot.ui.questions import make
from engine import moves
from engine.advisor.review import review_turn
from engine.record import replay
from engine.world import CITIES_OF, CITY_NAMES, members
from tests.bot.features.table import ANA, BEN, CLEO, ONLOOKER, labels, words
from tests.positions import c, player, position

BLUES, YELLOWS, _, REDS = ([CITY_NAMES[city] for city in members(cities)] for cities in CITIES_OF)
FLIGHT = moves.DirectFlight(0, c("Chicago"))


def five_blue_left(role="Medic", hand=("Chicago",), city="Atlanta", other=(), **start):
    team = player(role, city, hand), player("Researcher", hand=other), player("Quarantine Specialist")
    return position(*team, player_discard=BLUES[5:], **start)


async def lose_blue(game, **options):
    await game.begin_at(five_blue_left(), **options)
    await game.press(ANA, await game.run(ANA, r.Play((FLIGHT,))), "Spend it anyway")


@pytest.mark.parametrize(
    ("role", "city", "move"),
    [
        ("Medic", "Lima", FLIGHT),
        ("Medic", "Chicago", moves.CharterFlight(0, c("Lima"))),
        ("Medic", "Chicago", moves.Build()),
        ("Operations Expert", "Atlanta", moves.OperationsFlight(c("Lima"), c("Chicago"))),
    ],
)
async def test_a_card_that_a_cure_needs_is_spent_only_after_a_question(game, role, city, move):
    await game.begin_at(five_blue_left(role, city=city))
    question = await game.run(ANA, make, (move,))
    assert "Chicago leaves too few blue cards" in words(question)
    assert labels(question) == ["Spend it anyway", "My hand"]
    assert "Chicago" in words(await game.press(ANA, question, "My hand"))
    assert (await game.state()).actions_left == 4
    await game.press(ANA, question, "Spend it anyway")
    assert (await game.state()).hands[0] == 0
    assert "moved on" in await game.refused(game.press(ANA, question, "Spend it anyway"))


async def test_nobody_is_asked_about_a_card_to_spare_or_a_cure_that_is_lost_already(game):
    await game.begin_at(five_blue_left(hand=["Lima", *BLUES[1:3]]))
    await game.run(ANA, make, (moves.DirectFlight(0, c("Lima")),))
    await game.press(ANA, await game.run(ANA, make, (FLIGHT,)), "Spend")
    await game.run(ANA, make, (moves.DirectFlight(0, c(BLUES[2])),))
    assert (await game.state()).hands[0] == 0


async def test_end_turn_and_the_card_are_each_asked_about_once(game):
    await game.begin_at(five_blue_left())
    warned = await game.run(ANA, r.Play((FLIGHT,), then_end="window"))
    await game.press(ANA, await game.press(ANA, warned, "End turn anyway"), "Spend")
    assert (await game.table()).turn == 2


async def test_the_question_comes_before_a_teammate_is_asked(game):
    await game.begin_at(five_blue_left("Dispatcher"))
    question = await game.run(ANA, r.Play((moves.DirectFlight(1, c("Chicago")),)))
    assert (await game.table()).consent is None
    await game.press(ANA, question, "Spend")
    assert (await game.table()).consent.awaited == [1]


async def test_whoever_adopts_a_suggestion_is_asked(game):
    await game.begin_at(five_blue_left())
    await game.run(BEN, r.Suggest((FLIGHT,)))
    question = await game.run(ANA, r.Adopt((await game.table()).serial))
    assert (await game.state()).hands[0]
    await game.press(ANA, question, "Spend")
    assert (await game.state()).pawns[0] == c("Chicago")


async def test_a_discard_is_asked_about_only_if_another_would_do(game):
    await game.begin_at(five_blue_left(hand=[*BLUES[:5], *REDS[:2]], draws=[REDS[2], "Lima"]))
    await game.submit(ANA, r.EndTurn(True))
    assert "too few blue" in await game.refused(game.run(ANA, discard, card=c("Chicago")))

    other, team = game.elsewhere(), (player("Medic", hand=[*BLUES[:5], *REDS[:2]]), player("Researcher"))
    await other.begin_at(position(*team, draws=[REDS[2], "Lima"], player_discard=BLUES[5:] + REDS[5:]))
    await other.submit(ANA, r.EndTurn(True))
    await other.run(ANA, discard, card=c("Chicago"))  # Lima is only one of the two that must go.
    assert (await other.state()).player_discard >> c("Chicago") & 1


async def test_a_plan_stops_if_a_teammates_discard_has_made_its_card_precious(game):
    team = player("Researcher", hand=["Lima", "Chicago"]), player("Medic", hand=[BLUES[2], *REDS[:6]])
    await game.begin_at(position(*team, player_discard=BLUES[6:]), consent="standing")
    await game.submit(ANA, r.Play((moves.Give(c("Lima"), 1), FLIGHT)))
    await game.submit(BEN, r.Play((moves.Discard(1, c(BLUES[2])),)))
    table = await game.table()
    assert (table.state.hands[0], table.this_turn.rest) == (1 << c("Chicago"), [])


async def test_an_undo_takes_back_the_verdict_and_the_votes(game):
    await lose_blue(game)
    assert "No win is left: too few blue cards" in words(await game.table_page())
    assert "1 of the 2 needed" in await game.say(BEN, concede)
    table = await game.table()
    assert [table.person(wait) for wait in table.waits if wait.duty == "vote" and wait.told] == [ANA, CLEO]
    assert "abandon" not in words(await game.table_page())
    await game.submit(ANA, r.Undo())
    page, table = await game.table_page(), await game.table()
    assert "No win" not in words(page) and "Concede" not in labels(page)
    assert (table.concede_votes, [wait.duty for wait in table.waits]) == ([], ["turn"])
    assert "may still be won" in await game.refused(game.run(BEN, concede, True))


async def test_most_players_concede_and_the_game_is_an_ordinary_loss(game):
    await lose_blue(game)
    await game.tap(BEN, "Concede")
    assert "already voted" in await game.refused(game.tap(BEN, "Concede"))
    question = await game.tap(CLEO, "Concede")
    assert (await game.table()).status == "playing"
    await game.press(CLEO, question, "Concede")
    table = await game.table()
    entries = await game.service.games.log(table)
    assert table.status == "finished" and "conceded" in words(await game.table_page())
    assert sum("The team conceded" in line for line in log.lines(entries, table.view())) == 1
    replayed = replay(record_of(table, entries))
    assert (replayed.refusal, replayed.final.ending) == (None, table.state.ending)
    assert replayed.final.cubes == table.state.cubes
    assert [move for move, _, _ in replayed.steps if isinstance(move, moves.Action)] == [FLIGHT]
    assert review_turn(played_turns(table, entries)[1]).mistake is None
    (standing,) = await game.service.standings.page(table.guild, table.deal, "unaided", 0, 5)
    assert standing.score == Score.of(table.state, table.turn, conceded=True)


async def test_a_moderator_has_one_vote_at_most(game):
    await lose_blue(game)
    game.server.moderators |= {ONLOOKER, BEN}
    assert "no seat" in await game.refused(game.run(ONLOOKER, concede, True))
    await game.run(BEN, concede, True)
    assert (await game.table()).status == "playing"


async def test_the_gone_and_the_long_awaited_have_no_say(game):
    await lose_blue(game)
    await game.wait(ABSENT_AFTER + 1)
    game.server.departed.add(CLEO)
    await game.run(BEN, concede, True)
    assert (await game.table()).status == "finished"


async def test_playing_on_takes_a_vote_back(game):
    await lose_blue(game)
    await game.run(ANA, concede)
    await game.submit(ANA, r.Play((moves.Drive(0, c("Atlanta")),)))
    assert (await game.table()).concede_votes == []


async def test_conceding_goes_through_a_forecast_and_a_pause(game):
    team = player("Medic", hand=["Forecast", "One Quiet Night"]), player("Researcher")
    await game.begin_at(position(*team, player_discard=BLUES[4:], draws=["Epidemic"]), users=[ANA, ANA])
    await game.submit(ANA, r.Order(c("One Quiet Night"), True))
    await game.submit(ANA, r.Play((moves.Forecast(0),)))
    await game.submit(ANA, r.Pause())
    change = await game.submit(ANA, r.Concede(True))
    assert change.table.status == "finished"
    assert not any(isinstance(entry.move, moves.EventMove) for entry in change.entries)


async def test_the_table_says_nothing_that_only_hidden_cards_prove(game):
    pages = []
    for held, left in ((BLUES[:5], REDS[:1]), ([*BLUES[:4], REDS[0]], BLUES[4:5])):
        team, twin = (player("Medic", hand=held), player("Researcher")), game.elsewhere()
        cured = ["yellow", "black", "red"]
        await twin.begin_at(position(*team, draws=left, deck_size=1, cured=cured, open_hands=False))
        page = await twin.table_page()
        pages.append((words(page), labels(page)))
        assert "may still be won" in await twin.refused(twin.run(ANA, concede))
    assert pages[0] == pages[1]


def test_a_conceded_game_ranks_behind_every_loss_with_as_many_cures():
    conceded, worst, fewer = (
        Score(False, 9, 2, 0, 0, True),
        Score(False, 9, 2, 8, 96),
        Score(False, 9, 1, 0, 0),
    )
    assert worst.rank < conceded.rank < fewer.rank
    assert [is_conceded(score.rank) for score in (worst, conceded, fewer)] == [False, True, False]

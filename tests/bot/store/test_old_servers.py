"""A server as `tools/make_format_fixture.py` left it: threads, deals, reviews, talk and every kind of wait.

If a test here fails, write a migration. Never make the fixture again.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.features.table.live import live_page
from bot.host import requests as r
from bot.host.notices import CARD, CHANNEL
from bot.store.outbox import Destination, Posted
from bot.store.stored import encoded
from bot.ui.scene import Scene
from engine.rules import apply
from tests.bot.features.table import as_sent
from tests.bot.host.table_driver import A, B, C, D
from tests.bot.store.old_databases import is_within, play_a_turn
from tests.bot.store.service_driver import GUILD, opened, sql
from tests.positions import c

FIXTURES = [Path(__file__).parents[2] / "fixtures" / f"format-{number}.db" for number in (3, 4)]
LOST, WON, CHALLENGED, TALK, UNSENT, GAMES_CHANNEL = 1, 2, 3, 4, 17, 50
STOPPED = {
    CHALLENGED: ({"turn"}, []),
    TALK: ({"turn"}, []),
    5: ({"discard"}, []),
    6: ({"forecast"}, []),
    7: ({"window", "look"}, []),
    8: ({"turn"}, []),
    9: ({"turn", "consent"}, [(A, r.Answer(1, True))]),
    10: ({"go-ahead"}, [(B, r.AnswerPlan(1, True)), (B, r.Replace(0, B))]),
    11: ({"turn", "vote", "away-vote"}, [(C, r.Join())]),
    12: ({"turn", "seat-offer"}, [(C, r.AnswerSeatOffer(True))]),
    13: ({"begin"}, [(D, r.Begin())]),
    14: ({"invitation"}, [(D, r.AnswerSeatOffer(True)), (A, r.Begin())]),
    15: ({"turn"}, [(A, r.Resume(99))]),
    16: ({"last-call"}, [(B, r.KeepOpen()), (A, r.Begin())]),
    UNSENT: ({"turn"}, []),
}
"""By game: its waits, and who does what before the next turn is played."""


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
async def old(request, tmp_path):
    async with opened(Path(shutil.copy(request.param, tmp_path))) as shop:
        yield shop


async def test_every_game_is_read_whole_replays_and_can_be_shown(old, tmp_path):
    as_it_was = shutil.copy(FIXTURES[0].with_name(old.path.name), tmp_path / "as-it-was.db")
    games = sql(as_it_was, "SELECT id, snapshot FROM games")
    assert len(games) == UNSENT
    for game, snapshot in games:
        table, log = await old.service.load(game), await old.log(game)
        entries = sql(as_it_was, "SELECT entry FROM log WHERE game = ? ORDER BY number", game)
        stored = [json.loads(snapshot), [json.loads(entry) for (entry,) in entries]]
        assert is_within(stored, json.loads(encoded([table, log]))), game
        state = table.start
        for entry in (entry for entry in log if entry.move):
            state, facts = apply(state, entry.move)
            assert facts == entry.facts
        assert (await as_sent(live_page(await Scene.of(old.service, table), CHANNEL))).content


@pytest.mark.parametrize("game", STOPPED)
async def test_a_stopped_game_plays_on(old, game):
    duties, answers = STOPPED[game]
    table = await old.service.load(game)
    assert {wait.duty for wait in table.waits} == duties
    for user, request in answers:
        table = (await old.do(game, user, request)).table
    assert table.status == "playing"
    await play_a_turn(old, table)
    assert (await old.service.load(game)).turn == table.turn + 1


async def test_table_talk_still_stands(old):
    table = await old.service.load(TALK)
    assert (table.this_turn.goal, list(table.players[1].offers.values())) == ("Go west", [0])
    assert [(claim.kind, claim.subject) for claim in table.claims] == [("meet", c("Tokyo"))]
    table = (await old.do(TALK, A, r.Adopt(table.this_turn.suggestions[0].number))).table
    assert table.state.pawns[0] == c("Chicago")


async def test_deals_keep_their_standings_and_the_challenge_ranks_its_second_team(old):
    service = old.service
    cup = await service.deals.challenge(GUILD, "june cup")
    daily = await service.deals.daily(GUILD, "2030-06-03", "introductory", 2)
    (winners,) = await service.standings.page(GUILD, daily, "unaided", 0, 5)
    assert (winners.people, winners.score.won, winners.score.turns) == ([C], True, 14)
    while (table := await service.load(CHALLENGED)).status == "playing":
        await play_a_turn(old, table)
    ranked = await service.standings.page(GUILD, cup, "unaided", 0, 5)
    assert sorted(standing.people for standing in ranked) == [[A, B], [C, D]]


async def test_a_review_by_the_older_judge_is_dropped_and_one_is_still_wanted(old):
    assert await old.service.reviews.kept(LOST) is None
    assert await old.service.reviews.wanted() == [WON]


async def test_threads_keep_their_cards_and_owed_notices_are_still_owed(old):
    service = old.service
    in_threads = [each.id for each in await service.directory.live(GUILD) if each.parent == GAMES_CHANNEL]
    assert (in_threads, await service.directory.prefers_threads(GAMES_CHANNEL)) == ([UNSENT, 13, 5, 3], True)
    assert await service.outbox.posted(Destination(5, CARD)) == {"card": Posted(GAMES_CHANNEL, 4999, 3)}
    owed = {
        to: [notice.kind for notice in (await service.outbox.owed(Destination(game, to))).values()]
        for game, to in await service.outbox.destinations()
        if game == UNSENT
    }
    assert owed == {CHANNEL: ["table", "welcome", "table"], CARD: ["refresh"] * 2, A: ["hand"], B: ["hand"]}

"""Deals and standings in the store: what repeats, what is erased, and what a list costs."""

import sqlite3
from contextlib import closing
from itertools import permutations
from random import Random

import pytest

from benchmarks.fill_database import multiply
from bot.features.deals.challenges import closed_card
from bot.features.deals.standings import TEAMS_A_PAGE, standings_page
from bot.host import requests as r
from bot.host.deals import dealt_ahead, new_deal
from bot.host.lobby import NewLobby
from bot.host.options import DAY, Options
from bot.host.player import Player
from bot.host.scores import RANKED, Score
from bot.runtime.computer_requests import plainest
from bot.store.migrations import format_2
from bot.store.schema import APPLICATION_ID, MIGRATIONS
from bot.store.standings import Streak, Team
from bot.store.stored import encoded
from engine import moves
from tests.bot.features.table import as_sent
from tests.bot.host.table_driver import A, B, C, D
from tests.bot.short_games import NEARLY_WON, REDS
from tests.bot.store.service_driver import GUILD, PERSON, SERVER, opened, shows, sql
from tests.positions import c
from tests.simulated import dealing

CURE = moves.Cure(tuple(map(c, REDS)))


async def begun_on(shop, game, deal, *users, guild=GUILD, **options):
    players = [Player(user) for user in users]
    await shop.service.open(game, guild, game, users[0], NewLobby(Options(**options), players, deal=deal))
    return (await shop.service.submit(game, r.Asker(users[0], anyway=True), r.Begin())).table


async def won(shop, *users, guild=GUILD):
    with dealing(NEARLY_WON):
        game = await shop.begun(*users, guild=guild)
    return (await shop.do(game, users[0], CURE)).table


async def drift(shop, table):
    """Everyone only passes, and discards their last card. Returns the moves."""
    while table.status == "playing":
        wait = table.waits[0]
        last = moves.Discard(wait.seat, table.state.hands[wait.seat].bit_length() - 1)
        request = last if wait.duty == "discard" else plainest(table, wait)
        table = (await shop.do(table.id, table.person(wait), request)).table
    return [entry.move for entry in await shop.log(table.id) if entry.move]


async def test_tables_that_play_a_deal_alike_get_the_same_game(shop):
    first = await shop.service.load(await shop.begun(A, B, hands="open"))
    played = await drift(shop, first)
    assert any(isinstance(move, moves.Intensify) for move in played)
    assert await drift(shop, await begun_on(shop, 1, first.deal, C, D, hands="private")) == played
    assert (await shop.service.load(1)).state.open_hands is False


def test_wins_rank_by_turns_and_losses_by_cures_and_then_both_by_outbreaks_and_cubes():
    scores = [
        *(
            Score(True, 9, 4, 7, 96),
            Score(True, 26, 4, 0, 96),
            Score(True, 26, 4, 1, 0),
            Score(True, 26, 4, 1, 1),
        ),
        *(
            Score(False, 26, 3, 8, 96),
            Score(False, 2, 2, 0, 9),
            Score(False, 1, 2, 1, 8),
            Score(False, 1, 0, 0, 0),
        ),
    ]
    for (place, one), (other_place, other) in permutations(enumerate(scores), 2):
        assert (one.rank < other.rank) == (place < other_place)


async def test_whoever_walked_out_of_a_deal_is_not_new_to_it(shop):
    deal = (await won(shop, A, B)).deal
    await begun_on(shop, 1, deal, C, D)
    await shop.do(1, D, r.Leave())
    await begun_on(shop, 2, deal, D, PERSON)
    for game, user in ((2, D), (1, C)):
        await shop.do(game, user, CURE)
    standings = shop.service.standings
    assert [(await standings.placing(GUILD, deal, game)).league for game in (1, 2)] == ["unaided", "repeat"]
    assert await standings.streak(GUILD, PERSON) == Streak(0, 0)


async def test_standings_page_within_discords_limits(shop):
    store, deal = shop.service.standings, (await won(shop, A, B)).deal
    for game in range(1, 7):
        await begun_on(shop, game, deal, PERSON + game, SERVER + game)
        await shop.do(game, PERSON + game, CURE)
    pages = [await store.page(GUILD, deal, "unaided", skip, TEAMS_A_PAGE) for skip in (0, TEAMS_A_PAGE)]
    assert len({tuple(standing.people) for page in pages for standing in page}) == 7
    assert [len(page) for page in pages] == [5, 2]

    longest = pages[0][0]._replace(place=10000, people=[PERSON * 10] * 12, score=Score(False, 26, 3, 8, 96))
    named = new_deal(Random(0), "introductory", 4, "challenge", "x" * 50, 2e9)
    leagues = dict.fromkeys(RANKED, (50000, [longest] * TEAMS_A_PAGE))
    sent = await as_sent(page := standings_page(named, leagues, longest.score, 1999))
    await as_sent(closed_card(named, page, 500))
    assert [button["label"] for button in sent.components[0]["components"]] == ["◀ Higher", "Lower ▶"]


async def test_forget_me_leaves_the_teams_place_and_no_trace_of_the_person(shop):
    store, deal = shop.service.standings, (await won(shop, PERSON, B)).deal
    await won(shop, B, C)
    seen = await won(shop, C, D)
    await shop.service.show_deal(GUILD, seen.deal, PERSON, seen, anyway=True)
    await shop.service.open(1, GUILD, 1, B, NewLobby(Options(), [Player(B)], invited={PERSON: {1: None}}))
    await shop.do(1, PERSON, r.AnswerSeatOffer(yes=False))
    await shop.service.forget(PERSON)
    assert not shows(shop, PERSON)
    assert [standing.people for standing in await store.page(GUILD, deal, "unaided", 0, 5)] == [[B]]
    assert await store.best_teams(GUILD, "unaided", 5) == [Team([B, C], 1, 1), Team([C, D], 1, 1)]
    assert await store.streak(GUILD, B) == Streak(2, 2)


@pytest.mark.parametrize("played", [False, True])
async def test_a_servers_deals_go_with_it_even_if_it_has_no_game(shop, played):
    people, rng = shop.service.people, Random(0)
    cup = new_deal(rng, "heroic", 2, "challenge", "Our Cup", 9)
    await shop.service.deals.add(SERVER, dealt_ahead(cup, rng))
    await shop.service.challenges.note_card(SERVER, 1, 1, cup)
    await shop.service.show_deal(SERVER, cup, PERSON, None, anyway=True)
    if played:
        await won(shop, PERSON, B, guild=SERVER)
    assert await people.guilds() == {SERVER}
    await people.note_departure(SERVER, 0)
    await people.erase_expired(0, 30 * DAY)
    assert not shows(shop, SERVER)
    assert not shows(shop, PERSON)
    assert b"Our Cup" not in shop.on_disk()


async def steps_to_list(path, deal):
    """How many instructions SQLite runs for one page of each list."""
    async with opened(path) as shop:
        store, steps = shop.service.standings, []
        shop.database._direct = None
        await shop.database.scanner.set_progress_handler(lambda: steps.append(1), 1)
        for user in (0, A):
            assert len(await store.finished(GUILD, user, 0, 9)) == 9
        assert await store.page(GUILD, deal, "unaided", 0, 5)
        assert len(await store.best_teams(GUILD, "unaided", 5)) == 5
        assert await store.streak(GUILD, A) == Streak(1, 1)
        assert await shop.service.deals.by_code(GUILD, deal.code) == deal
        assert not (await shop.service.deals.past(GUILD, deal, A)).playing
        assert not await shop.service.deals.closing_after(GUILD, "challenge", 0, 9)
        return len(steps)


async def test_lists_cost_the_same_with_a_hundred_times_the_games(tmp_path):
    async with opened(path := tmp_path / "games.db") as shop:
        model = await won(shop, A, B)
    costs = []
    for first, count in ((10**6, 50), (10**7, 5000)):
        multiply(path, [model], count, [GUILD], first, logs=False)
        for statement in (
            "INSERT INTO deals (guild, code, kind, deal, opening) SELECT guild, id, 'game', '', ''",
            "INSERT INTO scores SELECT id, guild, id, 'unaided', 1, 1, 1, 1, 1, 1",
            f"INSERT INTO attempts SELECT id, {A}, guild, id, 1",
            "INSERT INTO teams SELECT NULL, guild, 'unaided', id, 1, 1",
        ):
            sql(path, f"{statement} FROM games WHERE id >= ?", first)
        costs.append(await steps_to_list(path, model.deal))
    assert costs[0] == costs[1]


async def test_games_of_the_first_release_count_for_streaks_and_teams(tmp_path):
    path, results = tmp_path / "old.db", ["won", "won", "won", "cubes", "won", "cards", "won", "won"]
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            f"{MIGRATIONS[0]}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 1"
        )
    for game, ending in enumerate(results, 1):
        row = game, GUILD, 1, "finished", game, None, "standard", ending, 0, "{}"
        sql(path, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
        for seat, user in enumerate((B, A, B) if game < 7 else (A, C)):
            sql(path, "INSERT INTO seats VALUES (?, ?, ?, 'Medic')", game, seat, user)
    async with opened(path) as shop:
        store = shop.service.standings
        assert [await store.streak(GUILD, user) for user in (A, B, C)] == [(2, 3), (0, 3), (2, 2)]
        assert await shop.service.games.results(GUILD) == [("standard", False, None, 6, 8)]
        assert await shop.service.games.results(GUILD, by_role=True) == [("standard", False, "Medic", 16, 22)]
        await won(shop, B, A)
        assert await store.best_teams(GUILD, "unaided", 5) == [Team([A, B], 5, 7), Team([A, C], 2, 2)]


async def test_an_upgrade_ends_only_the_challenges_that_are_not_over(tmp_path):
    path, rng = tmp_path / "old.db", Random(0)
    with closing(sqlite3.connect(path)) as old:
        for name, function in format_2.FUNCTIONS.items():
            old.create_function(name, -1, function)
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 3"
        old.executescript("\n;".join([*MIGRATIONS[:3], stamp]))
    for name, closes in (("Over", 9), ("Slow", 9), ("Open", 9e9)):
        deal = new_deal(rng, "heroic", 2, "challenge", name, closes)
        columns = "guild, code, kind, closes, deal, opening"
        row = GUILD, name, closes, encoded(deal)
        sql(path, f"INSERT INTO deals ({columns}) VALUES (?, ?, 'challenge', ?, ?, '')", *row)
    sql(path, f"INSERT INTO games VALUES (1, {GUILD}, 1, 'playing', 0, NULL, 'heroic', NULL, 0, '{{}}')")
    sql(path, f"INSERT INTO attempts VALUES (1, {A}, {GUILD}, 'Slow', 1)")
    async with opened(path) as shop:
        assert {each.deal.name for each in await shop.service.challenges.closed(9e9)} == {"Slow", "Open"}

"""What is stored with a game, and the questions that are asked of it."""

from bot.host import requests as r
from bot.host.notices import CHANNEL
from bot.host.options import DAY, HOUR
from bot.store.games import Result
from bot.store.outbox import Destination, Posted
from engine import moves
from tests.bot.host.table_driver import COMPUTER, A, B, C, drive, sitting
from tests.bot.store.service_driver import GUILD, opened
from tests.positions import c

BLUES = ["Paris", "London", "Essen", "Milan"]


async def test_a_restart_finds_the_table_its_log_its_deadline_and_its_notices(tmp_path):
    async with opened(tmp_path / "pandemic.db") as shop:
        game = await shop.place(sitting([], ["Airlift"]))
        requests = (drive("Miami"), drive("Bogota"), r.Undo(), r.EndTurn(True))
        changes = [await shop.do(game, A, request) for request in requests]
    async with opened(shop.path) as shop:
        service, log = shop.service, await shop.log(game)
        assert await service.load(game) == changes[-1].table
        assert [(entry.user, entry.move, entry.undone) for entry in log] == [
            (A, drive("Miami"), False),
            (A, drive("Bogota"), True),
            (A, None, False),
        ]
        assert log[0] == changes[0].entries[0]
        await shop.tell(game)
        assert await service.games.next_deadline() == 12 * HOUR
        owed = await service.outbox.owed(Destination(game, CHANNEL))
        assert list(owed.values()) == [notice for change in changes for notice in change.notices]


async def test_a_delivered_notice_is_struck_and_its_id_never_used_again(shop):
    outbox, channel = shop.service.outbox, Destination(await shop.lobby(), CHANNEL)
    (first,) = await outbox.owed(channel)
    await outbox.settle(channel, [first], {"table": Posted(8, 9), "prompt": None})
    assert (await outbox.destinations(), await outbox.posted(channel)) == ([], {"table": Posted(8, 9)})
    await shop.do(channel.game, C, r.Join())
    assert min(await outbox.owed(channel)) > first


async def test_a_channels_game_is_the_one_that_holds_it_or_else_the_latest_played(shop):
    games, ended = shop.service.games, []
    shop.service.clock.start()
    for _ in range(2):
        shop.unix_time += DAY
        ended.append(await shop.begun(A, A, channel=7))
        await shop.do(ended[-1], A, r.Abandon())
    shop.unix_time += DAY
    await shop.do(ended[0], A, r.Repost())
    assert await games.in_channel(7) == ended[1]
    lobby = await shop.lobby(channel=7)
    assert (await games.in_channel(7), await games.in_channel(7, "finished")) == (lobby, None)


async def test_a_persons_games_follow_their_seats(shop):
    games, game = shop.service.games, await shop.begun()
    await shop.do(game, A, r.Leave(C))
    assert [await games.of_user(user, "playing") for user in (A, B, C)] == [[game]] * 3
    await shop.do(game, C, r.Join())
    assert [await games.of_user(user, "playing") for user in (A, B, C)] == [[], [game], [game]]
    assert await games.of_user(B, "lobby") == []


async def test_stats_count_each_finished_game_once_and_computer_games_apart(shop):
    for users, guild in (((A, A), GUILD), ((A, COMPUTER), GUILD), ((A, B), 9)):
        game = await shop.place(sitting(BLUES, [], users=users, cured=["red", "black", "yellow"]), guild)
        await shop.do(game, A, moves.Cure(tuple(map(c, BLUES))))
    lost = await shop.place(sitting([], [], deck_size=0))
    await shop.do(lost, A, r.Leave(B, until_back=True))
    await shop.do(lost, B, r.EndTurn(True))
    await shop.do(await shop.begun(A, A), A, r.Abandon())
    results = shop.service.games.results
    server = [Result("introductory", False, None, 1, 2), Result("introductory", True, None, 1, 1)]
    assert await results(GUILD) == await results(GUILD, A) == server
    assert await results(GUILD, B, by_role=True) == [Result("introductory", False, "Researcher", 0, 1)]
    assert await results(GUILD, by_role=True) == [
        Result("introductory", False, "Researcher", 1, 2),
        Result("introductory", False, "Scientist", 1, 2),
        Result("introductory", True, "Scientist", 1, 1),
    ]
    await shop.service.forget(A)
    assert (await results(GUILD), await results(GUILD, A)) == (server, [])

"""What is stored for a server's tables: that it is erased, and found without reading the past."""

from bot.host import requests as r
from bot.host.options import DAY
from tests.bot.host.table_driver import B, C
from tests.bot.store.service_driver import GUILD, PERSON, SERVER, shows, sql


async def test_forget_me_erases_an_opener_a_sender_and_a_guest(shop):
    opened, asking, declined = await shop.lobby(PERSON, B), await shop.lobby(B), await shop.lobby(B)
    await shop.do(opened, PERSON, r.Invite(C))
    for game in (asking, declined):
        await shop.do(game, B, r.Invite(PERSON))
    await shop.do(declined, PERSON, r.AnswerSeatOffer(False))
    assert shows(shop, PERSON)
    await shop.service.forget(PERSON)
    assert not shows(shop, PERSON)
    assert (await shop.service.load(opened)).opener == B


async def test_an_invitation_is_kept_for_a_day(shop):
    game = await shop.lobby(B)
    await shop.do(game, B, r.Invite(PERSON))
    await shop.do(game, PERSON, r.AnswerSeatOffer(False))
    await shop.do(game, B, r.Leave())
    await shop.service.people.erase_expired(DAY - 1, shop.unix_time)
    assert shows(shop, PERSON)
    await shop.service.people.erase_expired(DAY + 60, shop.unix_time)
    assert not shows(shop, PERSON)


async def test_a_thread_default_goes_with_its_server_even_if_no_game_was_played(shop):
    directory, people = shop.service.directory, shop.service.people
    await directory.set_prefers_threads(SERVER, 7, True)
    await directory.set_prefers_threads(GUILD, 8, True)
    assert await people.guilds() == {GUILD, SERVER}
    await people.note_departure(SERVER, 0)
    await people.erase_expired(0, 30 * DAY)
    assert (shows(shop, SERVER), await directory.prefers_threads(8)) == (False, True)


async def test_the_list_and_the_limits_read_only_the_rows_that_they_need(shop, monkeypatch):
    game, plans = await shop.lobby(B), []

    def explaining(read):
        async def explained(query, *values):
            plans.extend(row[3] for row in sql(shop.path, f"EXPLAIN QUERY PLAN {query}", *values))
            return await read(query, *values)

        return explained

    for way in ("rows", "scan"):
        monkeypatch.setattr(shop.database, way, explaining(getattr(shop.database, way)))
    assert [each.id for each in await shop.service.directory.live(GUILD)] == [game]
    assert plans == ["SEARCH games USING INDEX games_by_guild (guild=? AND status=?)"]
    await shop.do(game, B, r.Invite(C))
    assert [plan.split()[0] for plan in plans if "invitations" in plan] == ["SEARCH"] * 3

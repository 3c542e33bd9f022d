"""Forgetting a person, and erasing a server."""

from bot.host import requests as r
from bot.host.notices import CHANNEL
from bot.host.options import DAY
from bot.host.preferences import Preferences
from bot.store.outbox import Destination, Posted
from bot.store.schema import read_only
from engine import moves
from tests.bot.host.table_driver import B, C, drive, sitting
from tests.bot.store.service_driver import PERSON, SERVER, dump, shows, sql
from tests.positions import c


async def test_forget_me_leaves_the_id_nowhere_in_the_files(shop):
    service, users = shop.service, (PERSON, B, C)
    await service.people.set_preferences(PERSON, Preferences(time_zone="Asia/Tokyo"))
    lobby, left, damaged = [await shop.lobby(*users) for _ in range(3)]
    await shop.do(left, PERSON, r.Abandon())
    await shop.do(left, PERSON, r.Leave())
    sql(shop.path, "UPDATE games SET snapshot = snapshot || '?' WHERE id = ?", damaged)
    asking, handed_on, over = [
        await shop.place(sitting(["Atlanta"], [], [], users=users, open_hands=False)) for _ in range(3)
    ]
    for game in (asking, handed_on, over):
        await shop.do(game, PERSON, r.StateGoal("my own words"))
        await shop.do(game, PERSON, moves.Give(c("Atlanta"), 1))
    await shop.do(handed_on, PERSON, r.Leave(C))
    await shop.do(over, PERSON, r.Abandon())
    await shop.do(over, B, r.Abandon())
    dealt = Destination(await shop.begun(*users, hands="private"), PERSON)
    await service.outbox.settle(dealt, list(await service.outbox.owed(dealt)), {"hand": Posted(8, 9)})
    offered, declined = [await shop.begun(B, C) for _ in range(2)]
    for game in (offered, declined):
        await shop.do(game, B, r.Leave(PERSON))
    await shop.do(declined, PERSON, r.AnswerSeatOffer(False))
    assert shows(shop, PERSON)

    await service.forget(PERSON)

    assert not shows(shop, PERSON)
    assert not any(text in shop.on_disk() for text in (b"my own words", b"Asia/Tokyo"))
    assert (await service.load(lobby)).people == [B, C]
    assert (await service.outbox.owed(Destination(dealt.game, CHANNEL))).popitem()
    await shop.do(asking, B, r.Replace(0, B))
    await shop.do(asking, B, drive("Miami"))


async def test_forgetting_during_a_backup_holds_up_nothing_and_is_finished_by_the_daily_erasure(shop):
    await shop.service.people.set_preferences(PERSON, Preferences())
    with read_only(shop.path) as backup:
        backup.executescript("BEGIN; SELECT * FROM preferences")
        await shop.service.forget(PERSON)
        await shop.lobby()
    await shop.service.people.erase_expired(0, shop.unix_time)
    assert not shows(shop, PERSON)


async def test_a_message_that_was_under_way_does_not_bring_a_forgotten_id_back(shop):
    outbox, hand = shop.service.outbox, Destination(await shop.begun(PERSON, B, hands="private"), PERSON)
    sending = list(await outbox.owed(hand))
    await shop.service.forget(PERSON)
    await outbox.settle(hand, sending, {"hand": Posted(8, 9)})
    assert not shows(shop, PERSON)


async def test_a_servers_data_goes_thirty_days_after_the_bot_left_unless_it_came_back(shop):
    people = shop.service.people
    kept = [await shop.begun(guild=guild) for guild in (2, 3)]
    gone = await shop.begun(PERSON, B, guild=SERVER, hands="private")
    await shop.do(gone, PERSON, r.Pause())
    for guild in (3, SERVER):
        await people.note_departure(guild, 0)
    await people.note_departure(SERVER, 5 * DAY)
    await people.note_return(3)
    assert (await people.guilds(), await people.departed()) == ({2, 3}, {SERVER})
    before = dump(shop.path)
    await people.erase_expired(0, 30 * DAY - 1)
    assert dump(shop.path) == before
    await people.erase_expired(0, 30 * DAY)
    assert sql(shop.path, "SELECT id FROM games") == [(game,) for game in kept]
    assert not shows(shop, SERVER)
    assert not shows(shop, PERSON)

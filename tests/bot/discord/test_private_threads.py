"""Playing an open daily deal or challenge spoils it for nobody in the channel."""

import discord
import pytest

from bot.host import requests
from bot.host.options import DAY
from engine.pieces import CARD_NAMES, Role
from tests.bot.discord.places import cards, said_in, set_lock, table_in
from tests.bot.store.service_driver import sql
from tests.simulated import answers, labels, last, press, words

pytestmark = pytest.mark.usefixtures("short_games")
WARNING = "can watch,** and that spoils the deal"


def newest_thread(room):
    return max(room.channel.threads, key=lambda thread: thread.id)


def members(room, thread):
    """By their places in `people`, if it is private."""
    stored = room.env.backend.get_thread(thread.id)
    assert stored.type == discord.ChannelType.private_thread.value
    return [n for n, person in enumerate(room.people) if person.id in stored.thread_members]


async def daily_game(room):
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic start", deal="daily")
    await press(ben, cards(room)[-1], "Join")
    await ana.slash(thread := newest_thread(room), "pandemic begin")
    return thread


async def test_the_channel_sees_only_a_card_and_whoever_has_no_seat_is_out_by_the_deal(room):
    ana, ben, cleo, dev, eve = room.people
    await room.slash(ana, "pandemic start", deal="daily")
    thread, (card,) = newest_thread(room), cards(room)
    assert ("the daily deal" in card.content, members(room, thread)) == (True, [0])
    assert "only the table's people and moderators" in said_in(room, thread)[-1].content
    await press(ben, last(await room.slash(ben, "pandemic tables")), "Join 1")
    await press(cleo, card, "Join")
    await ana.slash(thread, "pandemic invite", player=dev)
    assert members(room, thread) == [0, 1, 2, 3]
    await cleo.slash(thread, "pandemic leave")
    await ana.slash(thread, "pandemic begin")
    assert members(room, thread) == [0, 1]

    await ana.slash(thread, "cure")
    assert said_in(room, thread)[-1].attachments[0].filename == "replay.gif"
    outside = [*map(words, room.public()), await room.say(eve, "pandemic history")]
    assert ("Won in turn 1" in card.content, members(room, thread)) == (True, [0, 1])
    assert not [name for name in (*Role, *CARD_NAMES) if name in "".join(outside)]
    assert not [message for message in room.public() if message.attachments]


async def test_the_thread_follows_a_seat_that_changes_hands(room):
    _, ben, cleo, dev, _ = room.people
    thread = await daily_game(room)
    await ben.slash(thread, "pandemic leave")
    assert members(room, thread) == [0]
    await press(cleo, cards(room)[0], "Join")
    await cleo.slash(thread, "pandemic leave", to=dev)
    await press(dev, cards(room)[0], "Join")
    assert members(room, thread) == [0, 3]


async def test_a_seat_is_offered_on_the_card_so_whoever_declines_has_seen_nothing(room):
    ana, ben, cleo = room.people[:3]
    thread = await daily_game(room)
    await ben.slash(thread, "pandemic leave")
    await ana.slash(thread, "pandemic invite", player=cleo)
    await ana.slash(thread, "board")
    (card,) = cards(room)
    assert (members(room, thread), room.pinged(card)) == ([0], [2])
    assert not [m for m in said_in(room, thread) if 2 in (*room.pinged(m), *room.highlighted(m))]
    assert all(wait.told for wait in (await table_in(room, thread)).waits if wait.duty == "seat-offer")
    await press(cleo, card, "No, thanks")
    assert (members(room, thread), (await table_in(room, thread)).known) == ([0], [ana.id])
    assert "No, thanks" not in labels(card)


async def test_a_removal_that_is_owed_outlasts_forgetting_and_then_no_id_is_left(room):
    ben, thread = room.people[1], await daily_game(room)
    room.env.inject_error("DELETE", f"/channels/{thread.id}/thread-members/*", status=503, times=None)
    await press(ben, last(await room.slash(ben, "pandemic forget-me")), "Forget me")
    assert members(room, thread) == [0, 1]
    room.env.backend.faults.clear()
    await room.env.advance_time(300)
    assert members(room, thread) == [0]
    assert not sql(room.settings.database, "SELECT 1 FROM outbox WHERE instr(notice, ?)", ben.id)


async def test_a_challenge_is_private_from_its_card_and_by_name_until_it_closes(room, moderator):
    ana, ben, cleo = room.people[:3]
    card = last(await room.slash(moderator, "pandemic challenge", title="Cup", closes="1 day"))
    await press(ana, card, "Start a table")
    assert members(room, newest_thread(room)) == [0]
    await room.slash(ben, "pandemic start", deal="Cup")
    assert members(room, newest_thread(room)) == [1]
    await room.env.advance_time(2 * DAY)
    await press(cleo, last(await room.slash(cleo, "pandemic start", deal="Cup")), "Play it unranked")
    assert ((await room.table()).people, WARNING in room.table_message().content) == ([cleo.id], False)


async def test_a_lobby_in_the_open_says_who_can_watch_while_it_is_on_the_daily_deal(room):
    ana = room.people[0]
    await room.slash(ana, "pandemic start", deal="daily", thread=False)
    lobby = room.table_message()
    assert (f"<#{room.channel.id}> {WARNING}" in lobby.content, room.channel.threads) == (True, [])
    await press(ana, lobby, "Fresh deal")
    assert WARNING not in room.table_message().content
    await press(ana, room.table_message(), "Daily deal")
    assert WARNING in room.table_message().content
    assert not room.channel.threads


@pytest.mark.parametrize("given", [{}, {"thread": True}])
async def test_the_daily_deal_button_moves_the_lobby_and_seats_nobody_without_their_yes(room, given):
    ana, ben, cleo = room.people[:3]
    await room.slash(ana, "pandemic start", **given)
    place = newest_thread(room) if given else room.channel
    await ben.slash(place, "pandemic join")
    await cleo.slash(place, "pandemic join")
    lobby = next(message for message in said_in(room, place) if "Daily deal" in labels(message))
    assert "no seat" in last(await press(room.people[3], lobby, "Daily deal")).content
    assert len(room.channel.threads) == len(given)

    answer = last(await press(ana, lobby, "Daily deal"))
    thread, (card,) = newest_thread(room), cards(room)
    assert all(f"<#{thread.id}>" in message.content for message in (answer, card))
    (moved,) = said_in(room, thread)
    assert (room.stands(lobby), members(room, thread), room.pinged(moved)) == (False, [0, 1, 2], [1, 2])
    assert "needs two seats" in last(await press(ana, moved, "Begin")).content
    await press(ben, moved, "Join")
    await press(ana, moved, "Begin")
    assert members(room, thread) == [0, 1]
    deal = (await table_in(room, thread)).deal
    seen = [(await room.service.deals.past(room.guild.id, deal, each.id)).seen for each in (ben, cleo)]
    assert (deal.kind, seen) == ("daily", [True, False])


async def test_without_the_permission_the_lobby_warns_and_its_opener_learns_why(room):
    ana, ben = room.people[:2]
    denied = {room.env.bot.user: discord.PermissionOverwrite(create_private_threads=False)}
    channel = room.guild.create_text_channel("plain", overwrites=denied)
    lobby, note = answers(await ana.slash(channel, "pandemic start", deal="daily"))
    assert (WARNING in lobby.content, "**Create Private Threads**" in note.content) == (True, True)
    refusal = last(await ben.slash(channel, "pandemic start", deal="daily"))
    assert "Start in a thread" in labels(refusal)
    await press(ben, refusal, "Start in a thread")
    assert WARNING in said_in(room, *channel.threads)[0].content


async def test_a_game_that_must_move_gets_a_new_private_thread(room):
    old = await daily_game(room)
    await set_lock(room, old, True)
    answer = last(await room.slash(room.people[1], "pandemic resume"))
    new, (card,) = newest_thread(room), cards(room)
    assert (new.id != old.id, members(room, new)) == (True, [0, 1])
    assert all(f"<#{new.id}>" in message.content for message in (answer, card))
    assert ((await table_in(room, new)).frozen_at, "Turn 1 ·" in said_in(room, new)[-1].content) == (
        None,
        True,
    )
    assert not [message for message in room.public() if message.attachments]


async def test_a_game_moves_where_no_private_thread_is_possible_only_after_a_question(room):
    ben, old = room.people[1], await daily_game(room)
    await set_lock(room, old, True)
    denied = {room.env.bot.user: discord.PermissionOverwrite(create_private_threads=False)}
    channel = room.guild.create_text_channel("plain", overwrites=denied)
    question = answers(await ben.slash(channel, "pandemic resume"))[0]
    assert ("spoils the deal" in question.content, said_in(room, channel)) == (True, [])
    await press(ben, question, "Resume here anyway")
    assert "Turn 1" in said_in(room, channel)[-1].content


async def test_a_restored_games_players_are_let_in_again(room):
    thread = await daily_game(room)
    room.env.backend.remove_thread_member(thread.id, room.people[1].id)
    await room.service.submit((await table_in(room, thread)).id, requests.Asker(), requests.Restored())
    await room.restart()
    assert members(room, thread) == [0, 1]


async def test_somebody_who_cannot_write_in_threads_is_not_invited_to_one(room):
    ana, ben = room.people[:2]
    muted = {ben: discord.PermissionOverwrite(send_messages_in_threads=False)}
    channel = room.guild.create_text_channel("quiet", overwrites=muted)
    await ana.slash(channel, "pandemic start", deal="daily")
    refusal = last(await ana.slash(*channel.threads, "pandemic invite", player=ben))
    assert "They lack **Send Messages in Threads**" in refusal.content
    listed = last(await room.slash(ben, "pandemic tables"))
    assert "You lack **Send Messages in Threads**" in last(await press(ben, listed, "Join 1")).content

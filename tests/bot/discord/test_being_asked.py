"""Whoever the game waits for is told once, in one place, and a question goes when it is answered."""

from datetime import timedelta

import discord
import pytest

from bot.host import requests as r
from bot.host.options import DAY, HOUR
from engine import moves
from tests.bot.features.scenes import SEVEN
from tests.positions import c, player, position
from tests.simulated import dealing, end_turn, labels, last, press, words


def three(*hands, **start):
    roles = ("Scientist", "Researcher", "Dispatcher")
    return position(*(player(role, hand=hand) for role, hand in zip(roles, hands, strict=True)), **start)


def question(room):
    """The only message in the channel that has a game's controls, without its roster."""
    (table,) = [message for message in room.public() if "More…" in labels(message)]
    return "\n".join(line for line in table.content.splitlines() if not line.startswith("-#"))


async def sleep_for_eight_hours(room, person):
    now = discord.utils.utcnow()
    await room.slash(person, "preferences", quiet_hours=f"{now:%H:%M}-{now + timedelta(hours=8):%H:%M}")


async def test_a_sleeper_with_closed_dms_is_called_on_waking_and_their_clock_starts_then(room):
    ana, ben, cleo = room.people[:3]
    room.close_dms()
    await room.begin_at(three([], ["Airlift"], ["Forecast"], open_hands=False))
    await sleep_for_eight_hours(room, cleo)
    await end_turn(room, ana)
    assert room.pinged(room.table_message()) == [1]
    await room.slash(ben, "pass")
    await room.env.advance_time(8 * HOUR + 1)
    assert room.pinged(room.table_message()) == [2]
    await room.env.advance_time(11 * HOUR)
    assert (await room.table()).waits_on(cleo.id)
    await room.env.advance_time(HOUR + 1)
    assert "Time ran out" in await room.say(ana, "log", turn=1)


@pytest.mark.parametrize("holders", [[1], [2], [1, 2]])
async def test_a_roll_call_is_the_same_whoever_holds_an_event_and_however_many_do(room, holders):
    ana, _, cleo = room.people[:3]
    hands = [
        [card] if seat in holders else [city]
        for seat, card, city in ((1, "Airlift", "Lima"), (2, "Forecast", "Paris"))
    ]
    room.close_dms()
    await room.begin_at(three([], *hands, open_hands=False))
    await sleep_for_eight_hours(room, cleo)
    before = max(room.notified)
    await end_turn(room, ana)
    await room.env.advance_time(9 * HOUR)
    calls = [users for message, users in room.notified.items() if message > before and users]
    assert calls == [[room.people[1].id], [cleo.id]]
    assert "Everyone, press **My hand**" in question(room)


async def test_the_question_names_only_who_is_still_awaited_and_stands_again_when_a_pass_is_canceled(room):
    ana, ben, cleo = room.people[:3]
    await room.begin_at(three([], ["Airlift"], ["Forecast"]))
    await room.slash(ben, "pass", until="turn")
    await end_turn(room, ana)
    assert (ben.mention in question(room), cleo.mention in question(room)) == (False, True)
    await room.slash(ben, "pass", until="cancel")
    assert (ben.mention in question(room), cleo.mention in question(room)) == (True, True)
    await room.slash(cleo, "pass")
    assert (ben.mention in question(room), cleo.mention in question(room)) == (True, False)
    assert room.highlighted(room.table_message()) == [1]
    before = question(room)
    await room.env.advance_time(HOUR)
    await press(ben, room.table_message(), "Play Airlift")
    assert question(room) != before
    assert f"<t:{int(discord.utils.utcnow().timestamp() + 12 * HOUR)}:R>" in question(room)


async def test_a_discard_stays_asked_until_the_hand_is_down_to_seven(room):
    ana = room.people[0]
    await room.begin_at(three(SEVEN, [], []))
    await end_turn(room, ana)
    await room.slash(ana, "discard", card="paris")
    assert "1 card over the hand limit" in question(room)


async def test_a_tap_on_the_table_is_asked_its_next_question_there_and_nowhere_else(room):
    ana, ben = room.people[:2]
    await room.begin_at(three([], ["Airlift"], []))
    await end_turn(room, ana)
    table = room.table_message()
    result = await press(ben, table, "Pass")
    assert (result.followups, room.table_message().id, room.pings_after(table)) == ([], table.id, [])
    assert "before the Infect step" in question(room)


async def test_a_prompt_by_dm_follows_the_window_and_goes_with_it(room):
    ana, ben = room.people[:2]
    await room.begin_at(three([], ["Airlift"], [], open_hands=False))
    await end_turn(room, ana)
    _, prompt = room.dms(ben)
    await press(ben.user, prompt, "Pass")
    assert [message.id for message in room.dms(ben)][1:] == [prompt.id]
    assert "before the Infect step" in prompt.content
    await room.slash(ben, "pass", until="turn")
    assert len(room.dms(ben)) == 1


async def test_an_answer_that_is_not_delivered_leaves_the_call_owed(room):
    ana = room.people[0]
    await room.begin_at(three(["Airlift"], [], []))
    warning = last(await room.slash(ana, "end"))
    room.env.inject_error("POST", "/interactions/*")
    await ana.click(warning, label="End turn anyway")
    assert room.pinged(room.table_message()) == [0]
    assert "play an Event" in question(room)


async def test_handing_over_the_active_seat_posts_one_table_with_one_ping(room):
    ana, ben = room.people[:2]
    await room.begin_at(three([], [], []))
    before = max(room.notified)
    await room.slash(ana, "pandemic leave", to=ben)
    assert [users for message, users in room.notified.items() if message > before and users] == [[ben.id]]
    assert f"{ben.mention}, your turn" in question(room)


async def test_an_edit_for_somebody_else_keeps_the_awaited_player_mentioned(room):
    await room.begin_at(three([], ["One Quiet Night"], []))
    await room.slash(room.people[1], "event one-quiet-night")
    assert room.highlighted(room.table_message()) == [0]


async def test_my_hand_shows_ones_own_request_with_withdraw(room):
    ana = room.people[0]
    await room.begin_at(three(["Atlanta"], [], []))
    await room.slash(ana, "share", card="atlanta", player="researcher")
    hand = last(await room.slash(ana, "hand"))
    assert "Your request is waiting" in hand.content
    await press(ana, hand, "Withdraw")
    assert (await room.table()).consent is None


async def test_asking_to_undo_in_a_window_does_not_ask_for_an_event(room):
    ana, ben, cleo = room.people[:3]
    await room.begin_at(three([], ["Government Grant"], ["Forecast"]))
    await end_turn(room, ana)
    await room.slash(ben, "event government-grant", city="lima")
    await room.slash(ana, "undo")
    assert "Play an Event" not in await room.say(ana, "hand")
    assert not (await room.table()).waits_on(ana.id)
    await room.slash(cleo, "pass")
    await press(ben, room.table_message(), "Yes")
    assert not (await room.state()).has_station(c("Lima"))


async def test_a_computer_that_inherits_a_request_for_a_card_it_lacks_says_no(room):
    ana, ben = room.people[:2]
    await room.begin_at(three([], ["Lima"], [], open_hands=False))
    await room.slash(ana, "pandemic configure", hints=True)
    await room.slash(ana, "share", card="paris", player="researcher")
    assert "would say no" in await room.say(ben, "hint")
    await room.slash(ben, "pandemic leave", computer=True, until_back=True)
    assert (await room.table()).consent is None
    assert room.pinged(room.table_message()) == [0]


async def test_a_refused_thought_is_not_repeated(room, monkeypatch):
    async def illegal(*_):
        return r.Play((moves.Drive(0, c("Tokyo")),))

    monkeypatch.setattr("bot.runtime.computer_requests.answer", illegal)
    await room.begin_at(three([], [], []))
    await room.slash(room.people[0], "pandemic leave", computer=True, until_back=True)
    assert (await room.table()).turn == 2


async def test_one_persons_seats_share_what_a_forecast_showed(room):
    ana, ben = room.people[:2]
    await room.slash(ana, "pandemic start", hands="private")
    await press(ana, room.table_message(), "Extra seat")
    await press(ben, room.table_message(), "Join")
    with dealing(three([], ["Forecast"], [], open_hands=False, infections=["Lima", "Tokyo"])):
        await press(ana, room.table_message(), "Begin")
    await press(ana, last(await room.slash(ana, "event forecast")), "Put back")
    table = await room.table()
    assert table.view_for(ana.id).known_top[:2] == [c("Lima"), c("Tokyo")]
    assert table.view_for(ben.id).known_top == []
    assert "1. Lima" in await room.say(ana, "piles")


async def test_reminders_start_afresh_with_a_new_pace(room):
    await room.begin_at(three([], [], []), pace="live")
    await room.env.advance_time(2 * HOUR)
    await room.slash(room.people[1], "pandemic configure", pace="by-post")
    table = room.table_message()
    await room.env.advance_time(DAY + 1)
    assert room.pings_after(table) == [[0]]
    assert room.table_message().content.startswith("⏰")


async def test_a_vote_calls_those_who_have_not_voted_and_a_lobby_that_fills_later_calls_its_people(room):
    ana, ben, cleo, dan = room.people[:4]
    await room.slash(ana, "pandemic start")
    for person in (ben, cleo):
        await press(person, room.table_message(), "Join")
    await room.env.advance_time(8 * HOUR)
    await press(dan, room.table_message(), "Join")
    assert room.pinged(room.table_message()) == [0, 1, 2]
    assert "ready to begin" in await room.say(ana, "games")
    await press(ana, room.table_message(), "Begin")
    await room.slash(ben, "pandemic abandon")
    assert room.pinged(room.table_message()) == [0, 2, 3]
    assert "a vote to end the game" in await room.say(cleo, "games")


async def test_a_deadline_on_show_moves_with_the_time_that_the_bot_was_away(room):
    await room.begin_at(three([], ["Airlift"], []))
    await end_turn(room, room.people[0])
    await room.env.bot.on_shard_disconnect(0)
    await room.env.advance_time(5 * HOUR)
    with room.env._bot_scope():  # So that simcord waits for what follows.
        room.env.bot.dispatch("shard_resumed", 0)
    await room.env.settle()
    assert f"<t:{int(discord.utils.utcnow().timestamp() + 12 * HOUR)}:R>" in words(room.table_message())


@pytest.mark.parametrize("open_hands", [True, False])
async def test_a_pass_can_be_canceled_where_it_was_given(room, open_hands):
    ana, ben = room.people[:2]
    await room.begin_at(three([], ["Airlift"], ["Forecast"], open_hands=open_hands))
    await end_turn(room, ana)
    if open_hands:
        await press(ben, room.table_message(), "Pass")
        await press(ben, room.table_message(), "Cancel my pass")
    else:
        answer = last(await press(ben.user, room.dms(ben)[-1], "Pass"))
        assert "Play an Event" in words(last(await press(ben.user, answer, "Cancel my pass")))
    assert (await room.table()).waits_on(ben.id)


async def test_a_suggestion_that_names_a_private_card_says_so_first(room):
    ben = room.people[1]
    await room.begin_at(three([], ["Mumbai", "Lima"], [], open_hands=False))
    page = last(await room.slash(ben, "plan", steps="take Mumbai from the Researcher", turn="this"))
    assert "The table will see Mumbai." in words(page)
    assert "Mumbai" not in words(room.table_message())
    await press(ben, page, "Suggest this plan")
    assert (await room.table()).view().hands[1] == 1 << c("Mumbai")

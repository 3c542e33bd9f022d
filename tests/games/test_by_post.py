"""A four-player game with private hands, over three weeks of virtual time."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.host.moves import STEPS
from bot.host.options import DAY, HOUR
from tests.games.recorded_players import Typists
from tests.simulated import labels, last, press, words


class Correspondents(Typists):
    """They answer Event prompts where those reach them, and take a day over each turn."""

    def __init__(self, room, name):
        super().__init__(room, name)
        self.passed_by_dm = self.passed_by_hand = 0

    async def pass_(self, person):
        prompts = [message for message in self.room.dms(person) if "Pass" in labels(message)]
        if prompts:
            await press(person.user, prompts[-1], "Pass")
            self.passed_by_dm += 1
        else:
            await press(person, last(await press(person, self.room.table_message(), "My hand")), "Pass")
            self.passed_by_hand += 1

    async def end(self, person):
        await self.room.env.advance_time(23 * HOUR)
        return await super().end(person)

    async def until_only_a_pass_is_missing(self):
        while True:
            table = await self.play(lambda table: table.window_open and not table.consent)
            move = self.moves[len(await self.made())]
            if isinstance(move, STEPS) and len(table.waits) == 1:
                return table
            await self.step(table, move)


def turn_of(seat, after):
    return lambda table: table.turn > after and table.state.active == seat


async def test_three_weeks_by_post(room):
    team, env, (ana, ben, cleo, dev, newcomer) = (
        Correspondents(room, "four-players-win"),
        room.env,
        room.people,
    )
    began = env.now()
    await room.begin(4, hands="private")
    assert all(len(room.dms(person)) == 1 for person in (ana, ben, cleo, dev))

    # Ben sleeps when his turn comes, and is pinged only in the morning.
    table = await team.play(turn_of(0, after=1))
    soon = (env.now() + timedelta(hours=22)).astimezone(ZoneInfo("Asia/Tokyo"))
    quiet = f"{soon.hour}:00-{(soon.hour + 8) % 24}:00"
    await room.slash(ben, "preferences", time_zone="tokyo", quiet_hours=quiet)
    table = await team.play(turn_of(1, after=table.turn))
    night = room.table_message()
    assert room.pinged(night) == []
    await room.restart()
    await env.advance_time(6 * HOUR)
    assert room.pings_after(night) == []
    await env.advance_time(2 * HOUR)
    assert room.pings_after(night) == [[1]]
    await room.slash(ben, "preferences", quiet_hours="off")

    # A holder stays silent, across a restart. After twelve hours the game goes on, and no card is spent.
    table = await team.until_only_a_pass_is_missing()
    (wait,) = table.waits
    await env.advance_time(11 * HOUR)
    await room.restart()
    assert (await room.table()).decision == table.decision
    await env.advance_time(HOUR + 60)
    later = await room.table()
    assert later.decision > table.decision
    assert later.state.hands[wait.seat] & table.state.hands[wait.seat] == table.state.hands[wait.seat]
    assert "Time ran out, so the window passed" in await room.say(
        team.people[wait.seat], "log", turn=table.turn
    )
    await room.slash(team.people[wait.seat], "hand")

    # Dev vanishes. He is reminded, and after three days the others give his seat away.
    table = await team.play(turn_of(3, after=later.turn))
    called = room.table_message()
    await env.advance_time(2 * DAY)
    assert room.pings_after(called) == [[3]]
    assert "three days" in await room.refused(room.slash(ana, "pandemic replace", seat=table.state.roles[3]))
    await env.advance_time(DAY + 60)
    await room.slash(ana, "pandemic replace", by=newcomer)
    assert room.dms(newcomer) == []
    await press(newcomer, room.table_message(), "Take the seat")
    team.people[3] = newcomer
    assert "no longer have a seat" in room.dms(dev)[0].content
    assert table.state.roles[3] in words(room.dms(newcomer)[0])
    assert "no seat" in await room.refused(room.slash(dev, "hand"))

    # Everyone closes their DMs, and plays on through My hand.
    table = await team.play(lambda now: now.turn > table.turn + 1)
    for person in team.people:
        env.inject_error(
            "POST", f"/channels/{person.user.dm_channel.id}/messages", status=403, code=50007, times=None
        )
    await room.restart()
    table = await team.play()

    assert table.state.ending == "won"
    assert await team.made() == team.moves
    assert team.passed_by_dm
    assert team.passed_by_hand
    assert env.now() - began >= timedelta(weeks=3)
    assert room.pinged(room.table_message()) == [0, 1, 4]  # The last move was the third player's.

"""The whole bot under simcord, with people who tap anything and a Discord that fails and hangs."""

import asyncio
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import discord
from simcord.backend.errors import BackendError, SetupError

from benchmarks import delivery_checks
from bot.host.notices import CHANNEL
from bot.host.options import HOUR, MINUTE
from bot.store.games import Games
from engine.moves import Action
from engine.pieces import AIRLIFT, CARD_NAMES, EVENTS
from engine.world import CITY_NAMES
from tests.positions import player, position
from tests.simulated import controls

SILENT = discord.MessageFlags(suppress_notifications=True).value
ANSWERS = ("pass", "answer", "end", "hand", "discard", "arrange", "event", "do")


class Weather:
    """Stands between the bot and simcord, which knows no nonces, and never hangs."""

    def __init__(self, room, rng, monkeypatch):
        self.room, self.rng, self.nonces = room, rng, {}
        self.closed, self.trouble = set(), []
        """The people whose DMs are closed, and what the next requests meet."""
        client = type(room.env.bot.http)
        self._request = client.request
        monkeypatch.setattr(client, "request", lambda *arguments, **more: self._weathered(*arguments, **more))

    async def _weathered(self, http, route, **arguments):
        if not route.path.startswith("/channels"):
            return await self._request(http, route, **arguments)
        trouble = self.trouble.pop() if self.trouble else None
        if trouble == "hang":
            await asyncio.sleep(self.rng.choice([30, 2 * MINUTE, 13 * HOUR]))
        if trouble == "fail":
            raise OSError
        nonce = _nonce(arguments) if route.method == "POST" else None
        if nonce and int(route.channel_id) in map(self.room.env.backend.dm_channels.get, self.closed):
            raise discord.Forbidden(SimpleNamespace(status=403, reason="Forbidden"), {"code": 50007})
        answer = self.nonces.get(nonce) or await self._request(http, route, **arguments)
        if nonce:
            self.nonces[nonce] = answer
        if trouble == "fail after":
            raise OSError
        return answer


def _nonce(arguments):
    form = arguments.get("form")
    return (discord.utils._from_json(form[0]["value"]) if form else arguments["json"]).get("nonce")


class Unruly:
    def __init__(self, room, seed, monkeypatch):
        self.room, self.rng, self.faults = room, Random(seed), []
        self.weather, self.people = Weather(room, Random(seed), monkeypatch), room.people[:4]
        self.heard, self.tapping, self.old_controls = {}, None, []
        """`heard` has each open wait, and whether its person has been notified, or has tapped, since."""
        save, commit = Games.save, room.env.backend.commit_message

        async def saving(games, change, *rest):
            await save(games, change, *rest)
            # Whoever takes an action knows that it is their turn, even if the answer to it is lost.
            actors = {entry.user for entry in change.entries if isinstance(entry.move, Action)}
            self.heard |= {key: True for key in self.heard if key[0] in actors and key[2] == "turn"}
            self._follow(change.table)

        def committing(message, **how):
            dms = {channel: user for user, channel in room.env.backend.dm_channels.items()}
            loud = message.channel_id in dms and not message.flags & SILENT and not message.is_ephemeral
            self._tell([dms[message.channel_id]] if loud else message.ping_user_ids)
            return commit(message, **how)

        monkeypatch.setattr(Games, "save", saving)
        room.env.backend.commit_message = committing

    def _key(self, table, wait):
        lasts = {"window": table.decision, "look": table.decision}
        lasts |= dict.fromkeys(("vote", "away-vote", "seat-offer", "begin", "invitation", "last-call"), 0)
        return table.person(wait), wait.seat, wait.duty, lasts.get(wait.duty, table.turn)

    def _tell(self, users):
        self.heard = {key: heard or key[0] in users for key, heard in self.heard.items()}

    def _follow(self, table):
        keys = (self._key(table, wait) for wait in table.waits)
        before = self.heard
        self.heard = {key: before.get(key, False) or key[0] == self.tapping for key in keys}
        self.faults += delivery_checks.early(table, lambda wait: self.heard[self._key(table, wait)])

    async def begin(self):
        rng, events = self.rng, [CARD_NAMES[event] for event in EVENTS if event != AIRLIFT]
        cities = rng.sample(CITY_NAMES[1:], 9)
        rng.shuffle(events)
        events.insert(rng.randrange(3), "Airlift")
        hands = [cities[:6], [*events[:2], "Atlanta"], [events[2], *cities[6:8]]]
        roles = ["Dispatcher", "Researcher", "Medic"]
        seats = [player(role, hand=hand) for role, hand in zip(roles, hands, strict=True)]
        state = position(*seats, draws=[events[3], cities[8], "Epidemic"], open_hands=rng.random() < 0.4)
        self.tapping = self.people[0].id
        await self.room.begin_at(state, pace=rng.choice(["by-post", "by-post", "live"]))
        self.tapping = None

    async def step(self):
        rng, room, person = self.rng, self.room, self.rng.choice(self.people)
        deed = rng.choices(
            [
                self.answer,
                self.ask,
                self.tap,
                self.stale_tap,
                self.command,
                self.from_dm,
                self.wait,
                self.mishap,
            ],
            [30, 10, 12, 5, 10, 6, 12, 12],
        )[0]
        with suppress(BackendError, SetupError):  # The message has gone, as it may under a finger.
            await deed(person)
        self.tapping = None
        room.env.backend.faults.clear()
        await self.check()

    async def check(self):
        room, table = self.room, await self.room.table()

        def standing(to):
            messages = room.public() if to == CHANNEL else room.dms(discord.Object(to))
            return [
                delivery_checks.Shown.of(m.content, [e.to_dict() for e in m.embeds], controls(m))
                for m in messages
            ]

        self.faults += await delivery_checks.untold(
            room.service, table, lambda w: self.heard[self._key(table, w)]
        )
        self.faults += await delivery_checks.stale(room.service, table, standing, slack=MINUTE)
        assert not self.faults, self.faults[0]

    async def _use(self, person, message, control, in_dm=False):
        if self.rng.random() < 0.1:
            self.room.env.inject_error("POST", "/interactions/*", times=None)
        else:
            self.tapping = person.id
        actor, name = person.user if in_dm else person, control["custom_id"]
        if "options" in control:
            chosen = self.rng.sample(control["options"], control.get("min_values", 1))
            return await actor.select(message, [option["value"] for option in chosen], custom_id=name)
        return await actor.click(message, custom_id=name)

    async def tap(self, person, verbs=None):
        """Something on a live message, and then on the private pages that it leads to."""
        in_dm = bool(self.room.dms(person)) and self.rng.random() < 0.5
        message = self.room.dms(person)[-1] if in_dm else self.room.table_message()
        for _ in range(3):
            offered = [c for c in controls(message) if "custom_id" in c and ":forget:" not in c["custom_id"]]
            self.old_controls += [c["custom_id"] for c in offered if "options" not in c][:3]
            offered = [c for c in offered if not verbs or c["custom_id"].split(":")[3] in verbs]
            if not offered:
                return
            result = await self._use(person, message, self.rng.choice(offered), in_dm)
            pages = [each for each in (result.response, *result.followups) if each and each.ephemeral]
            if not pages:
                return
            message = pages[-1]

    async def answer(self, person):
        table = await self.room.table()
        awaited = [each for each in self.people if table.waits_on(each.id)]
        await self.tap(self.rng.choice(awaited or [person]), ANSWERS)

    async def ask(self, person):
        """Whoever has the Airlift asks to use it on a teammate, also inside a window."""
        table = await self.room.table()
        holders = (seat for seat in table.state.seats if table.state.hands[seat] >> AIRLIFT & 1)
        holder = table.players[next(holders, 0)].acting
        person = next((each for each in self.people if each.id == holder), person)
        self.tapping, pawn = person.id, str(self.rng.choice(table.state.roles))
        await self.room.slash(person, "event airlift", city="Sydney", pawn=pawn)

    async def stale_tap(self, person):
        self.tapping = person.id
        data = {"custom_id": self.rng.choice(self.old_controls or ["pb:1:1:end::0"]), "component_type": 2}
        await person._dispatch_interaction(3, self.room.channel, data)

    async def command(self, person):
        rng, table = self.rng, await self.room.table()
        other = rng.choice(self.people)
        name, options = rng.choice(
            [
                *(("board", {}), ("undo", {}), ("pandemic join", {}), ("pandemic join", {})),
                ("pass", {"until": rng.choice(["turn", "cancel", "next-window"])}),
                ("pandemic leave", {"to": other, "until_back": rng.random() < 0.5}),
                ("pandemic configure", {"pace": rng.choice(["live", "by-post"])}),
                ("pandemic configure", {"window": rng.choice(["off", "default", "1h"])}),
                ("pandemic abandon", {}) if not table.abandon_votes else ("hand", {}),
                ("pandemic pause", {}),
            ]
        )
        if name == "board" and (self.weather.trouble or await self.room.service.outbox.destinations()):
            return  # Its answer would wait for the channel, and simcord cannot leave an interaction waiting.
        self.tapping = person.id
        await self.room.slash(
            person, *(["pandemic resume"] if table.paused else [name]), **{} if table.paused else options
        )

    async def from_dm(self, person):
        now = discord.utils.utcnow()
        options = self.rng.choice(
            [
                {"quiet_hours": f"{now.hour:02}:00-{(now.hour + 8) % 24:02}:00"},
                {"quiet_hours": "off"},
                {"prompts": self.rng.choice(["every", "when-it-matters"])},
                {"dm_turns": True},
            ]
        )
        await person.user.slash("preferences", **options)

    async def wait(self, _):
        await self.room.env.advance_time(self.rng.choice([5, 61, 11 * MINUTE, 9 * HOUR, 25 * HOUR]))

    async def mishap(self, person):
        kind = self.rng.choice(["fail", "fail after", "hang", "hang", "dms", "restart"])
        if kind == "dms":
            self.weather.closed ^= {person.id}
        elif kind == "restart":
            await self.room.restart()
        else:
            self.weather.trouble += [kind] * self.rng.choice([1, 1, 4])

"""The guide, read as a newcomer reads it: by its words alone, pressing the real controls."""

import re
from random import Random

import pytest

from bot.features.help.help import help_page
from bot.features.seats.leaving import replace_player
from bot.host import lesson, requests
from bot.host.history import history
from bot.host.lobby import NewLobby
from bot.runtime.lesson_partner import by_the_plan
from bot.ui.page import Page
from engine import moves
from engine.advisor.guide.opening import LEARNER, TEAMMATE
from engine.advisor.guide.tips import whole_turn
from engine.legal import legal_moves
from engine.record import replay, write_record
from engine.rules import apply_all
from engine.view import view
from tests.bot.features.table import ANA, BEN, GAME, Person, as_sent, labels, opened, words
from tests.bot.host.table_driver import A, B, lobby
from tests.positions import c, player, position

LONGEST = 360
"""Letters: what is new and what to do, in two sentences each."""


class Learner:
    def __init__(self, bot):
        self.bot, self.heard = bot, []

    async def sit_down(self, seed=0):
        self.bot.service.rng = Random(seed)
        seats = lesson.players(ANA)
        await self.bot.context(ANA).submit(NewLobby(lesson.OPTIONS, seats, scenario=lesson.SCENARIO))
        return self

    async def look(self):
        """The table message, whose guide must have something short to say."""
        page = await self.bot.table_page()
        guide = page.embed.sections[-1]
        assert guide.heading.startswith("🎓 Guide") and 0 < len(guide.text) <= LONGEST
        self.heard.append(guide.text)
        return page

    async def press(self, name, values=()):
        """The page that asks for more, if any."""
        reply = (await self.bot.send(ANA, name, values)).reply
        return reply.page if reply.kind == "page" else None

    async def guide(self):
        await self.look()
        return self.heard[-1]

    async def playing(self):
        """Once the computer has had its turn."""
        while (table := await self.bot.table()).status == "playing" and table.waits[0].seat == TEAMMATE:
            await self.look()
            request = by_the_plan(table, table.waits[0])
            await self.bot.service.submit(GAME, requests.Asker(computer=TEAMMATE), request)
        return table.status == "playing"

    async def do(self, *requested):
        for each in requested:
            await self.bot.submit(ANA, each if isinstance(each, requests.Request) else requests.Play((each,)))
            await self.playing()

    async def follow(self):
        """Whatever the advice names in bold is a control, or a choice in the menu that it opens."""
        page, before = await self.look(), (await self.bot.table()).decision
        control, *choice = re.findall(r"\*\*(.+?)\*\*", self.heard[-1].partition("👉")[2])
        start = control.removesuffix("…")
        found = next(each for each in await controls(page) if label(each).startswith(start))
        if "options" in found:
            answer = await self._choose([found], choice[0])
        elif choice == ["End turn anyway"]:
            assert (await self.bot.send(ANA, found["custom_id"])).reply.kind == "refusal"
            answer = await self.bot.submit(ANA, requests.EndTurn(confirmed=True))
        elif isinstance(answer := await self.press(found["custom_id"]), Page):
            answer = answer if choice else await self._any(answer)
        while isinstance(answer, Page):
            answer = await self._as_pointed(answer)
        assert (await self.bot.table()).decision > before, (self.heard[-1], answer)

    async def _as_pointed(self, page):
        """A page on the way to a move says again what to press."""
        control, *choice = re.findall(r"\*\*(.+?)\*\*", page.embed.sections[-1].text)
        found = next(each for each in await controls(page) if label(each) == control)
        chosen = [each["value"] for each in found.get("options", ()) if [each["label"]] == choice]
        return await self.press(found["custom_id"], chosen)

    async def _choose(self, offered, wanted):
        name = wanted.split(" ", 1)[1]
        menu, option = next((m, o) for m in offered for o in m.get("options", ()) if name in o["label"])
        return await self.press(menu["custom_id"], [option["value"]])

    async def _any(self, page):
        menu = (await controls(page))[0]
        chosen = [option["value"] for option in menu["options"][: menu["min_values"]]]
        return await self.press(menu["custom_id"], chosen)

    async def stray(self, rng):
        await self.look()
        table, kinds = await self.bot.table(), {}
        for move in legal_moves(table.state):
            if not isinstance(move, moves.Draw | moves.Infect | moves.Intensify):
                kinds.setdefault(type(move), []).append(requests.Play((move,)))
        options = [rng.choice(each) for each in kinds.values()] * 3
        options += {"turn": [requests.EndTurn(True)], "window": [requests.Pass()]}.get(
            table.waits[0].duty, []
        )
        if (undoable := table.this_turn.checkpoints) and undoable[-1].seat == LEARNER:
            options.append(requests.Undo())
        await self.bot.submit(ANA, rng.choice(options))

    async def follow_to_the_end(self):
        while await self.playing():
            await self.follow()
        await self.look()
        return await self.bot.table()


async def controls(page):
    return [control for row in (await as_sent(page)).components for control in row["components"]]


def label(control):
    return control.get("label") or control["placeholder"]


@pytest.fixture
async def bot(tmp_path):
    """The computer waits for the Learner, who reads the guide before each of its moves."""
    async with opened(tmp_path / "games.db", settles=False) as bot:
        yield bot


@pytest.mark.parametrize("seed", range(4))
async def test_following_the_guide_teaches_everything_and_wins_in_three_turns(bot, seed):
    learner = await Learner(bot).sit_down(seed)
    table = await learner.follow_to_the_end()
    assert (table.state.ending, table.turn) == ("won", 5)
    assert (await learner.look()).embed.sections[-1].heading.endswith("8 of 8 learned")
    for news in ("You are the Scientist", "An outbreak!** Lima", "An Epidemic!", "Your Event skipped"):
        assert any(news in line for line in learner.heard), news


@pytest.mark.parametrize("seed", range(16))
async def test_a_straying_learner_always_gets_advice_that_works_and_leaves_a_valid_record(bot, seed):
    learner, rng = await Learner(bot).sit_down(seed), Random(seed)
    while await learner.playing():
        await (learner.stray(rng) if rng.random() < (0.3, 0.5, 0.7, 0.9)[seed % 4] else learner.follow())
    assert "👉" not in await learner.guide()
    table = await bot.table()
    record = replay(write_record(*history(table, await bot.service.games.log(table))))
    assert record.final.ending == table.state.ending is not None


async def test_whoever_throws_their_cards_away_is_told_and_still_led_to_the_cure(bot):
    learner = await Learner(bot).sit_down()
    await learner.do(moves.DirectFlight(LEARNER, c("Santiago")))
    assert "That gave up ⭐ Santiago" in await learner.guide()
    await learner.do(moves.DirectFlight(LEARNER, c("Cairo")))
    assert "gave up" not in await learner.guide()
    await learner.do(moves.DirectFlight(LEARNER, c("Los Angeles")), requests.EndTurn(True))
    assert (await learner.follow_to_the_end()).state.ending == "won"


async def test_whoever_flies_off_with_the_medics_card_is_promised_nothing_and_still_wins(bot):
    learner = await Learner(bot).sit_down()
    while await learner.playing() and not (await bot.table()).state.hands[LEARNER] >> c("Khartoum") & 1:
        await learner.follow()
    await learner.do(moves.CharterFlight(LEARNER, c("Osaka")))
    assert (await learner.follow_to_the_end()).state.ending == "won"
    assert any("⭐ Lagos card, or for a lucky draw" in line for line in learner.heard)
    assert not any("is coming" in line for line in learner.heard)


def test_the_medic_comes_to_the_card_that_the_learner_waits_for_though_another_is_nearer():
    seats = player("Scientist", "Lagos", ["Lima"]), player("Medic", "Bogotá", ["Lagos", "Miami"])
    state = position(*seats, active=2, cured=["blue", "black", "red"])
    steps = [each.move for each in whole_turn(view(state, TEAMMATE))]
    assert apply_all(state, steps).pawns[TEAMMATE] == c("Lagos")


async def test_whoever_discards_a_card_of_the_cure_is_told_too(bot):
    learner = await Learner(bot).sit_down()
    while (table := await bot.table()).state.phase != "discard":
        await learner.do(requests.EndTurn(True) if table.waits[0].duty == "turn" else requests.Pass())
    await learner.do(moves.Discard(LEARNER, c("Santiago")))
    assert "That gave up ⭐ Santiago" in await learner.guide()


async def test_undo_takes_the_guide_back_too(bot):
    learner = await Learner(bot).sit_down()
    said = []
    for _ in range(3):
        said.append((await learner.look()).embed.sections[-1])
        await learner.follow()
    for earlier in reversed(said):
        await learner.do(requests.Undo())
        now = (await learner.look()).embed.sections[-1]
        assert now == earlier


async def test_a_shortcut_wins_too_and_the_guide_names_what_it_skipped(bot):
    learner = await Learner(bot).sit_down()
    there = [moves.DirectFlight(LEARNER, c("Algiers")), moves.Drive(LEARNER, c("Cairo")), moves.Build()]
    await learner.do(*there, moves.Drive(LEARNER, c("Khartoum")), requests.EndTurn(True))
    assert (await learner.follow_to_the_end()).turn == 3
    assert "without treating, an Epidemic or an Event" in learner.heard[-1]


async def test_whoever_only_ends_turns_loses_and_is_told_why(bot):
    learner = await Learner(bot).sit_down()
    while await learner.playing():
        await (
            learner.do(requests.EndTurn(True))
            if (await bot.table()).waits[0].duty == "turn"
            else learner.follow()
        )
    assert "**Learn again**" in await learner.guide()
    assert "Learn again" in map(label, await controls(await learner.look()))


async def test_the_guide_speaks_in_a_pause_and_to_a_friend_in_the_medics_seat(game):
    await game.press(ANA, await game.run(ANA, help_page()), "Learn to play")
    await game.run(ANA, requests.Pause())
    assert "Press **Resume**" in words(await game.table_page()) and "Resume" in labels(
        await game.table_page()
    )
    await game.tap(ANA, "Resume")
    await game.run(ANA, replace_player, None, Person(BEN), computer=False)
    await game.submit(BEN, requests.AnswerSeatOffer(True))
    await game.submit(ANA, requests.EndTurn(True))
    assert "Now the Medic plays" in words(await game.table_page())


def test_somebody_who_joins_at_the_last_moment_keeps_the_lobby():
    game = lobby(A)
    assert lesson.may_take_over(game.table, A)
    game.do(B, requests.Join())
    game.refused(A, requests.Learn(), "Somebody else is in this lobby")


def test_a_second_press_does_not_deal_again():
    game = lobby(A)
    game.do(A, requests.Learn())
    game.do(A, moves.Drive(0, c("Miami")))
    game.refused(A, requests.Learn(), "already begun")

"""Games in one language, as their players see them, with a look into every menu on the way.

    python -m tests.language.tour de FOLDER

writes them out as text, without what only repeats itself, and with some of the pictures.
Nothing here depends on how a message is worded.
"""

import asyncio
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.players import novice
from bot.discord.commands import COMMANDS, translating
from bot.features.directory.tables import card_page
from bot.features.table.message import story
from bot.features.table.welcome import welcome_page
from bot.host import requests
from bot.ui.control_ids import ControlId
from bot.ui.page import Button, Form, Link, Menu, Page
from engine import moves
from engine.language import LANGUAGES, _, card_name, city_name, role_name, speaking
from engine.names import CARD, COLOR, ROLE, shown
from engine.pieces import EVENTS
from engine.refusal import Refusal
from engine.world import members
from render import rulebook
from tests.bot.features.table import ANA, BEN, CLEO, ONLOOKER, Person, as_sent, meaning, opened, words

HANDLERS = {
    leaf.qualified_name: leaf.callback.__wrapped__
    for top in COMMANDS
    for leaf in getattr(top, "commands", [top])
}
NAMES = {ANA: "Ana", BEN: "Ben", CLEO: "Cleo", ONLOOKER: "Dan"}
LOOKS = ("hand", "piles", "odds", "log", "games", "pandemic status", "pandemic tables")
NOT_ONLY_LOOKS = {"prefer", "tongue", "forget", "learn", "hint", "export"}
"""Controls that give a page, and change something or take long."""


class Sight(NamedTuple):
    where: str
    page: Page | Form


def texts(page):
    """Every text of a page by itself, its controls' and its picture's too."""
    if isinstance(page, Form):
        return [page.title, page.question]
    found = [words(page), page.file and page.file.description]
    for row in page.rows:
        if isinstance(row, Menu):
            found += [row.placeholder, *(text for each in row.options for text in (each.label, each.detail))]
        else:
            found += [each.label for each in row]
    return [text for text in found if text]


def written(page):
    if isinstance(page, Form):
        return f"(form) {page.title}\n{page.question}"
    lines = [words(page)]
    for row in page.rows:
        if isinstance(row, Menu):
            options = [f"{each.label} ({each.detail})" if each.detail else each.label for each in row.options]
            lines.append(f"[▼ {row.placeholder}] {' | '.join(options[:12])}")
        else:
            lines.append(" ".join(f"[{each.label}]" for each in row))
    text = "\n".join(lines)
    for user, name in NAMES.items():
        text = text.replace(f"<@{user}>", f"@{name}")
    return text


class Tour:
    """One game. Whoever makes it is `speaking` its language."""

    def __init__(self, game):
        self.game, self.sights, self._seen, self._opened = game, [], set(), Counter()

    async def note(self, where, page):
        if page and (text := written(page)).strip() and text not in self._seen:
            self._seen.add(text)
            self.sights.append(Sight(where, page))
            if isinstance(page, Page):
                await as_sent(page)  # It checks Discord's limits.

    async def ask(self, user, where, step, /, *args, **named):
        reply = (answer := await self.game.run(user, step, *args, **named)).reply
        await self.note(f"{NAMES[user]}: {where}", reply.page if isinstance(reply.page, Form) else answer)
        await self.note("The channel", reply.announcement)
        await self.explore(user, answer)
        return reply

    async def type(self, user, command, **options):
        typed = " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])
        return await self.ask(user, typed, HANDLERS[command], **options)

    async def request(self, user, request):
        return await self.ask(user, type(request).__name__, request)

    async def explore(self, user, page, depth=3):
        """Press whatever only leads to another page, each control a few times in a game."""
        table = page.table
        for row in page.rows if depth else ():
            for control in row.options if isinstance(row, Menu) else row:
                if isinstance(control, Link) or (press := control.press).tag in NOT_ONLY_LOOKS:
                    continue
                key = press if press.tag == "more" else (press.tag, len(press.arguments))
                if self._opened[key] >= 2:
                    continue
                self._opened[key] += 1
                game, number = (table.id, table.decision) if table else (0, 0)
                if isinstance(control, Button):
                    game, number = control.game or game, number if control.number is None else control.number
                if onward := await self._look(user, ControlId(game, number, press)):
                    await self.note(f"{NAMES[user]}: [{control.label}]", onward)
                    if isinstance(onward, Page):
                        await self.explore(user, onward, depth - 1)

    async def _look(self, user, control):
        ctx = self.game.context(user)
        try:
            async with ctx.held:
                outcome = await meaning(ctx, control.write(0))
        except Refusal as refusal:
            return Page(str(refusal))
        return outcome if isinstance(outcome, Page | Form) else None

    async def look_around(self, user, *, privately=False):
        table, *own = await self.game.pages(user if privately else ONLOOKER)
        await self.note("The channel", table)
        await self.explore(user, table)
        for page in own if privately else ():
            await self.note(f"{NAMES[user]} alone", page)
            await self.explore(user, page)

    async def play(self):
        """The people play as beginners do, to the end."""
        turn = 0
        while (table := await self.game.table()).status == "playing":
            wait = table.waits[0]
            user = table.person(wait) or ANA
            await self.look_around(user, privately=table.turn != turn or wait.duty != "turn")
            if table.turn != turn:
                await self._between_turns(table, user, turn)
                turn = table.turn
            await self._answer(table, wait, user)
            assert await self.game.table() != table, f"stuck at {wait}: {written(self.sights[-1].page)}"
        await self.look_around(ANA, privately=True)
        for command in ("review", "history", "stats", "standings", "export", "rematch"):
            await self.type(ANA, f"pandemic {command}")
        await self.look_around(ANA)

    async def _between_turns(self, table, user, last):
        if last:
            log = await self.game.service.games.log(table, last)
            await self.note("The channel keeps", Page(story(table, log, last, table.turn - 1) or ""))
        if last in (0, 5):
            seen = table.view_for(user)
            for command in (*LOOKS, "hint", "cure", "build", "share", "retrieve", "undo", "event airlift"):
                await self.type(user, command)
                if (await self.game.table()).decision != table.decision:
                    await self.type(user, "undo")
            await self.type(user, "board", text=True)
            await self.type(user, "board", zoom=city_name(seen.pawns[0]))
            await self.type(user, "plan", steps=f"{city_name(seen.pawns[0] // 2)}, treat, build")
            await self.type(user, "move", city="Xyz")
            await self.type(user, "move", city=city_name(47), by="shuttle", pawn=role_name(seen.roles[0]))
            await self.type(user, "discard", card=card_name(EVENTS[0]))
            await self.type(ONLOOKER, "end")

    async def _answer(self, table, wait, user):
        table = await self.game.table()
        seen = table.view_for(user, wait.seat) if table.person(wait) else table.view()
        match wait.duty:
            case "turn" if table.person(wait):
                move = novice.action(seen) if seen.actions_left else None
                for each in [requests.Play((move,))] * bool(move) + [
                    requests.EndTurn(),
                    requests.EndTurn(confirmed=True),
                ]:
                    if (await self.request(user, each)).change:
                        return
            case "discard":
                for move in (
                    novice.discard(seen, wait.seat),
                    *(moves.Discard(wait.seat, card) for card in members(seen.hands[wait.seat])),
                ):
                    if (await self.request(user, requests.Play((move,)))).change:
                        return
                with suppress(Refusal):
                    await self.game.service.submit(
                        table.id, requests.Asker(user, spends_anyway=True), requests.Play((move,))
                    )
            case "window":
                await self.request(user, requests.Pass())
            case _:
                await self._agree(user)

    async def _agree(self, user):
        """Any other question is answered with the first of its controls that moves the game on."""
        before = await self.game.table()
        for page in (await self.game.prompt(user), await self.game.table_page()):
            for control in page.controls if page else ():
                values = [option["value"] for option in control.get("options", [])[:1]]
                answer = await self.game.send(user, control["custom_id"], values, on=page)
                await self.note(f"{NAMES[user]} alone", answer)
                if (await self.game.table()).waits != before.waits:
                    return

    async def begin(self, *others, computer=False, **options):
        await self.type(ANA, "pandemic start", **options)
        await self.look_around(ANA)
        await self.type(ANA, "pandemic begin")
        await self.type(ANA, "pandemic invite", player=Person(CLEO))
        for user in others:
            await self.request(user, requests.Join())
        if computer:
            await self.request(ANA, requests.AddSeat(computer=True))
        await self.look_around(ANA)
        await self.type(ANA, "pandemic begin")
        await self.note("The channel", welcome_page(table := await self.game.table()))
        await self.note("A thread's card", card_page(table))


async def with_a_computer(tour):
    await tour.begin(BEN, computer=True)
    await tour.play()


async def private_hands(tour):
    await tour.begin(BEN, CLEO, difficulty="heroic", deal="daily")
    for command in ("pause", "resume", "abandon", "leave", "replace", "configure", "threads", "forget-me"):
        await tour.type(BEN if command != "leave" else ONLOOKER, f"pandemic {command}")
    await tour.game.wait(3 * 86400)
    await tour.play()


async def guided(tour):
    await tour.ask(ANA, "Learn to play", lambda ctx: meaning(ctx, "pb:0:0:learn::0"))
    await tour.play()


async def reference(tour):
    tour.game.server.moderators.add(ANA)
    for command in ("pandemic help", "preferences", "games", "pandemic cardboard", "pandemic stats", "hand"):
        await tour.type(ANA, command)
    await tour.type(ANA, "pandemic challenge", name="2030")
    for topic in rulebook.TOPICS:
        await tour.type(ANA, "rules", topic=topic.translated().title)
    lines = [f"`{where}` {text}" for where, text in translating.messages()]
    for first in range(0, len(lines), 10):
        await tour.note("The commands", Page("\n".join(lines[first : first + 10])))


TOURS = (guided, with_a_computer, private_hands, reference)


async def sights_of(route, folder):
    async with opened(folder / "games.db") as game:
        game.service.rng = Random(1)
        game.server.why_no_thread = lambda private=False: _("I can make a thread only in a text channel.")
        await route(tour := Tour(game))
    return tour.sights


async def write_out(route, folder, told):
    """`told` has the patterns of the lines so far. A page that has no new one is left out."""
    with TemporaryDirectory() as temporary:
        sights = await sights_of(route, Path(temporary))
    names = {
        f"{shown(name):{form}}"
        for kind in (CARD, COLOR, ROLE)
        for name in kind.things
        for form in ("", "the")
    }
    varying = re.compile(
        rf"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))}|[\W\d]|Ana|Ben|Cleo)+"
    )
    parts, pictures = [], Counter()
    for where, page in sights:
        text = written(page)
        patterns = {varying.sub(" ", part).strip() for part in re.split(r"[\n|·\[,.]", text)}
        if not patterns <= told:
            parts.append(f"──── {where}\n{text}\n")
            if isinstance(page, Page) and (file := page.file) and file.description:
                pictures[file.name] += 1
                if pictures[file.name] % 20 == 1 or (page.table and page.table.status == "finished"):
                    name = f"{route.__name__}-{len(parts)}-{file.name}"
                    (folder / name).write_bytes(await file.make())
                    parts[-1] += f"({name}) {file.description}\n"
        told |= patterns
    (folder / f"{route.__name__}.txt").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in LANGUAGES:
        sys.exit(f"Give a language ({', '.join(LANGUAGES)}) and a folder.")
    (target := Path(sys.argv[2])).mkdir(parents=True, exist_ok=True)
    with speaking(sys.argv[1]):
        so_far = set()
        for each in TOURS:
            asyncio.run(write_out(each, target, so_far))

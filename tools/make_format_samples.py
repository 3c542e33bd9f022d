"""Write tests/fixtures/format-N-samples.db and .json: `python -m tools.make_format_samples`.

The database holds random games, stopped anywhere, until every kind of fact, move, remark, notice and wait
is among them. The JSON holds the messages that stood in Discord then, and a sample of every control with
what pressing it meant. A released format's files are never written again: run this at that release's commit.
"""

import asyncio
import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

import discord
import msgspec

from bot.chat.controls.ids import ControlId
from bot.chat.controls.verbs import VERBS, read
from bot.chat.inbound.router import press
from bot.chat.page import Page
from bot.chat.pages import log
from bot.chat.pages.hand import hand_message
from bot.chat.pages.live import live_page
from bot.chat.scene import Scene
from bot.chat.steps import personal, plans
from bot.host import requests as r
from bot.host.change import Note, NoticeKind, Remark
from bot.host.table import CHANNEL, Duty
from bot.store.outbox import Destination, Posted
from bot.store.schema import MIGRATIONS, back_up
from engine import facts, moves
from engine.advisor.player import advise
from engine.advisor.player.skill import QUICK
from engine.refusal import Refusal
from tests.bot.chat.direct import Direct, as_sent
from tests.bot.host.sitting import COMPUTER, NIGHT, A, B, C, D, lobby, sitting
from tests.bot.host.visitors import SETTINGS, visit
from tests.bot.store.shop import opened, sql

STEM = Path(__file__).parents[1] / "tests" / "fixtures" / f"format-{len(MIGRATIONS)}-samples"
WANTED = {
    *(kind.__name__ for kind in get_args(facts.Fact)),
    *(f"move {kind.__name__}" for kind in get_args(moves.Move)),
    *(f"remark {remark}" for remark in get_args(Remark)),
    *(f"notice {kind}" for kind in get_args(NoticeKind) if kind != "retire"),  # The courier's own.
    *(f"wait {duty} private" for duty in get_args(Duty)),
    *(f"wait {duty} open" for duty in get_args(Duty) if duty != "look"),
    *("held", "reminded", "roll call", "prompted by DM", "unlogged", "suggestion", "vote"),
}


def kinds_in(game):
    table = game.table
    marks = {
        "held": any(wait.ping_at for wait in table.waits),
        "reminded": any(wait.reminders for wait in table.waits),
        "roll call": table.this_window.roll_call,
        "prompted by DM": any(wait.by_dm for wait in table.waits),
        "unlogged": table.this_window.unlogged,
        "suggestion": table.this_turn.suggestions,
        "vote": table.abandon_votes and table.status == "playing",
    }
    return {
        *(type(fact).__name__ for entry in game.log for fact in entry.facts),
        *(f"move {type(entry.move).__name__}" for entry in game.log if entry.move),
        *(f"remark {entry.note.remark}" for entry in game.log if entry.note),
        *(f"notice {notice.kind}" for notice in game.notices),
        *(f"wait {wait.duty} {'open' if table.options.open_hands else 'private'}" for wait in table.waits),
        *(name for name, holds in marks.items() if holds),
    }


def random_game(seed, missing):
    """Stopped at the first moment late in the game that shows something new."""
    rng = Random(seed)
    users = rng.choice([(A, B), (A, B, C), (A, B, C, D), (A, A, B), (A, COMPUTER, B)])
    game = lobby(
        *users, seed=seed, **{name: rng.choice(SETTINGS[name]) for name in ("hands", "pace", "advice")}
    )
    game.prefer(C, quiet=NIGHT)
    game.do(A, r.Begin())
    for number in range(900):
        try:
            game.submit(*visit(game, rng))
        except Refusal:
            continue
        if game.table.status in ("finished", "abandoned") or (number > 400 and kinds_in(game) & missing):
            break
    return game


def skilled_game(seed):
    """Random people never cure anything."""
    game = lobby(A, B, C, seed=seed)
    game.do(A, r.Begin())
    while game.table.status == "playing":
        wait = [wait for wait in game.table.waits if wait.kind.blocks][-1]
        user = game.table.players[wait.seat].user
        if wait.duty == "consent":
            game.answer(user)
        elif chosen := advise(game.table.view(wait.seat), skill=QUICK)[0].moves:
            game.do(user, list(chosen))
        else:
            game.do(user, r.Pass() if wait.duty == "window" else r.EndTurn(True))
    return game


def stories():
    """What chance is slow to bring."""
    yield lobby(A, B, COMPUTER, roles="chosen")
    for hands in ("open", "private"):
        game = lobby(A, B, C, hands=hands)
        game.do(D, r.Join())
        yield game
    game = sitting([], [])
    game.prefer(B, dm_turns=True)
    game.end_turn()
    yield game
    game = lobby(A, B, hands="private")
    game.do(A, r.Begin())
    yield game
    rivals = [["Chicago"], ["Lima"]]
    yield sitting(*rivals)
    game = sitting(*rivals)
    game.do(A, r.YieldStart())
    game.submit(r.Asker(B), r.Play((moves.Drive(1, 1),), "to treat Chicago"))
    game.log.append(msgspec.structs.replace(game.log[-1], note=Note("damaged")))
    game.table.entries += 1
    yield game
    yield sitting([], ["Paris"], roles=("Dispatcher", "Researcher"), open_hands=False)
    yield sitting(["Atlanta", "Paris", "London", "Essen", "Milan", "Airlift", "Government Grant"], [])
    yield sitting([], [], roles=("Contingency Planner", "Medic"), player_discard=["Airlift", "Forecast"])
    yield sitting(["Resilient Population"], [], infection_discard=["Paris", "Lima"], options={"hints": True})
    game = sitting(["Paris", "One Quiet Night"], [], options={"advice": "by-invitation"})
    game.do(A, r.Pass("turn"))
    game.do(A, r.Offer(next(n for n in range(48) if game.state.hands[0] >> n & 1), 1))
    yield game
    game = sitting([], [], options={"advice": "free"})
    game.do(B, r.Suggest((moves.Drive(0, 1),)))
    yield game
    game = sitting([], ["Airlift"], ["Forecast"], open_hands=False)
    game.now = 11 * 3600
    game.prefer(C, quiet=NIGHT)
    game.end_turn()
    yield game
    game = sitting([], [])
    game.do(A, r.Pause())
    yield game
    game = sitting([], [])
    game.now = 3600
    game.do(A, moves.Drive(0, 1))
    yield game


def games():
    missing = set(WANTED)
    for game in stories():
        missing -= kinds_in(game)
        yield game
    for seed in range(1500):
        game = skilled_game(seed) if seed % 100 == 0 else random_game(seed, missing)
        if kinds_in(game) & missing:
            missing -= kinds_in(game)
            yield game
        if not missing:
            return
    raise SystemExit(f"Still missing: {missing}")


async def standing(service, table):
    """The messages that would be edited later, by recipient and slot."""
    scene = await Scene.of(service, table)
    pages = {(to, "prompt" if to else "table"): live_page(scene, to) for to in (CHANNEL, *table.people)}
    if table.current and not table.options.open_hands:
        pages |= {(user, "hand"): hand_message(table, user) for user in table.people}
    return {place: await as_sent(page) for place, page in pages.items() if page}


async def explore(direct, table, user, message, samples, depth=0):
    """Press everything, and follow the pages that it leads to. Requests are noted, and not made."""
    for control in message.controls:
        choices = [option["value"] for option in control.get("options", ())]
        fewest = control.get("min_values", 1)
        for values in [choices[n : n + fewest] for n in range(len(choices) - fewest + 1)][:12] or [[]]:
            name = ControlId.read(control["custom_id"], values)
            shape = (name.verb, name.arguments[:1] if name.verb in ("do", "more") else len(name.arguments))
            if shape in samples and name.verb not in ("hand", "ahead", "event", "airlift", "go", "share"):
                continue
            ctx = direct.call(user, custom_id=control["custom_id"], values=values)
            ctx.interaction.channel_id, ctx.interaction.guild_id = table.channel, table.guild
            ctx.worker, ctx.submit = Here(), nothing
            meaning = "a page"
            if name.verb not in ("prefer", "forget"):
                try:
                    outcome = await press(ctx)
                except Refusal:
                    continue
                if isinstance(outcome, r.Request):
                    meaning = {"request": type(outcome).__name__, **msgspec.to_builtins(outcome)}
                elif isinstance(outcome, Page) and depth < 3:
                    await explore(direct, table, user, await as_sent(outcome), samples, depth + 1)
                elif not isinstance(outcome, Page | discord.ui.Modal):
                    meaning = "a lobby"
            sample = {"channel": table.channel, "user": user, "id": control["custom_id"], "values": values}
            samples.setdefault(shape, sample | {"means": meaning})


class Here:
    async def run(self, thought):
        return thought()


async def nothing(request):
    pass


async def fill(shop):
    service, direct = shop.service, Direct(shop.service)
    samples, messages, logs = {}, [], {}
    for channel, game in enumerate(games(), 1001):
        table = await service.load(await shop.place(game, channel=channel))
        sql(shop.path, "UPDATE clock SET reading = max(reading, ?)", game.now)
        for number, entry in enumerate(game.log):
            sql(
                shop.path,
                "UPDATE log SET undone = ? WHERE game = ? AND number = ?",
                entry.undone,
                table.id,
                number,
            )
        if table.current:
            logs[channel] = log.lines(await service.games.log(table), table.view())
        for (to, slot), message in (await standing(service, table)).items():
            posted = Posted(channel if to == CHANNEL else to + 100, 10_000 + len(messages), table.turn)
            sql(
                shop.path,
                "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?)",
                *Destination(table.id, to),
                slot,
                *posted,
            )
            shown = {"content": message.content, "components": message.components}
            messages.append({"to": to, "slot": slot, **posted._asdict(), "table": channel, **shown})
            for user in [to] if to else table.people:
                await explore(direct, table, user, message, samples)
        for notice in game.notices:
            owed = table.id, notice.to, msgspec.json.encode(notice).decode()
            sql(shop.path, "INSERT INTO outbox (game, recipient, notice) VALUES (?, ?, ?)", *owed)
        if table.status == "playing" and not table.paused and B in table.people:
            ctx = direct.call(B)
            ctx.loaded = table
            for page in (await plans.plan(ctx, "chicago", "this"), await personal.forget(ctx)):
                await explore(direct, table, B, await as_sent(page), samples)
    # The entries of More are posted under its own verb.
    if (
        unseen := set(VERBS)
        - {verb for verb, _ in samples}
        - {read("more", [n]).entry.name for n in range(10)}
    ):
        raise SystemExit(f"No sample of {unseen}")
    return {"messages": messages, "controls": list(samples.values()), "logs": logs}


async def make(path):
    async with opened(path) as shop:
        return await fill(shop)


if __name__ == "__main__":
    if STEM.with_suffix(".db").exists():
        raise SystemExit(f"{STEM}.db exists, and is never written again.")
    with TemporaryDirectory() as folder:
        seen = asyncio.run(make(path := Path(folder) / "pandemic.db"))
        sql(path, "VACUUM")
        back_up(path, STEM.with_suffix(".db"))
        STEM.with_suffix(".json").write_text(json.dumps(seen, ensure_ascii=False) + "\n", "utf-8")

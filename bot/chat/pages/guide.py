"""The guide's voice: what has just happened, and the next thing to do, with the control that does it."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from bot.chat.controls import verbs
from bot.chat.page import SUCCESS, Button, Menu, Page, embed
from bot.chat.scene import Scene
from bot.host.change import Entry
from bot.host.table import Table
from engine import facts, moves
from engine.advisor.guide.lessons import LESSONS, Lesson, learned, wasted
from engine.advisor.guide.opening import LEARNER, UNCURED
from engine.advisor.guide.tips import Tip, meeting_place, missing, tip
from engine.facts import Fact
from engine.infection import CITY_LIMIT
from engine.manners import could_cure
from engine.moves import Move
from engine.pieces import ACTIONS, HAND_LIMIT, LOSING_OUTBREAK
from engine.view import View, as_known
from engine.world import CITY_NAMES, City
from render.words import SHAPES, SHORT_DECK, counted, disease, listed, marked

LEARN = Button("Learn to play", verbs.Learn())
_SHAPE = SHAPES[UNCURED]
_INTRODUCTION = (
    "You are the Scientist, and your teammate is the Medic. Three diseases are already cured: cure "
    f"{disease(UNCURED)} and you both win. Follow me, or try anything you like."
)
_TOPICS: dict[Lesson, str] = {
    "move": "moving",
    "treat": "treating",
    "outbreak": "an outbreak",
    "build": "building",
    "share": "sharing a card",
    "epidemic": "an Epidemic",
    "event": "an Event",
    "cure": "curing",
}
_DEFEATS = {
    "outbreaks": "Too many outbreaks: treat the cities with 3 cubes first",
    "cubes": "One disease ran out of cubes: treating puts them back in the supply",
    "cards": f"Time ran out, since {SHORT_DECK}: go for the cure early",
}


def with_guide(scene: Scene, page: Page) -> Page:
    """In a guided game, the guide has the last word before a page's controls."""
    table = scene.table
    if not table.guided or table.status not in ("playing", "finished"):
        return page
    done = learned(_facts(scene.whole_log))
    if table.status == "finished":
        lines = _farewell(table.view(), done)
        _offer_a_full_game(page)
    else:
        lines = [*_news(table, scene.whole_log, done), f"👉 {_advice(table, done)}"]
    page.embed = page.embed or embed()
    page.embed.add_field(
        name=f"🎓 Guide · {len(done)} of {len(LESSONS)}", value="\n".join(lines), inline=False
    )
    if lines[0] == _INTRODUCTION:
        page.embed.set_footer(text="This game counts in no statistics. /pandemic abandon ends it.")
    return page


def _facts(entries: Iterable[Entry]) -> list[Fact]:
    return [fact for entry in entries if not entry.undone for fact in entry.facts]


def _news(table: Table, log: Sequence[Entry], done: dict[Lesson, Fact]) -> list[str]:
    """What is new since the learner's latest move, and about that move."""
    own = [number for number, entry in enumerate(log) if entry.move and entry.user and not entry.undone]
    if not own and table.turn == 1 and not table.this_turn.ended:
        return [_INTRODUCTION]
    latest, seen = own[-1] if own else 0, table.view()
    undoable = table.this_turn.checkpoints
    if undoable and missing(seen, LEARNER) and (cards := wasted(undoable[-1].facts)):
        return [f"That gave up {listed(map(marked, cards))}, which the cure needs. **Undo** takes it back."]
    before = learned(_facts(log[:latest]))
    lines = [
        line for lesson in done if lesson not in before and (line := _comment(table, seen, done[lesson]))
    ]
    return lines[-1:]


def _comment(table: Table, seen: View, fact: Fact) -> str | None:
    just_done = any(fact in checkpoint.facts for checkpoint in table.this_turn.checkpoints)
    match fact:
        case facts.Treated(_, city, color) if just_done and not seen.is_cured(color):
            short = missing(seen, LEARNER)
            need = f" You need {short} more {_SHAPE} {'card' if short == 1 else 'cards'} for it." * bool(
                short
            )
            return f"That buys {CITY_NAMES[city]} time, but only the cure wins.{need}"
        case facts.Shared() if just_done and not missing(seen, LEARNER):
            return f"Four {_SHAPE} cards are a cure for the Scientist! Other roles need five."
        case facts.Outbreak(city, color):
            return (
                f"💥 **An outbreak!** {CITY_NAMES[city]} had no room for a fourth {SHAPES[color]} cube, "
                f"so each city linked to it got one. {LOSING_OUTBREAK} outbreaks lose the game."
            )
        case facts.EpidemicStruck(_, city):
            return (
                f"☣️ **An Epidemic!** It filled {CITY_NAMES[city]} with cubes, and put the cities infected so "
                "far back on top of the Infection deck, to be hit again."
            )
        case facts.EventPlayed() if not seen.quiet_night:
            return "Your Event skipped a whole round of infections."
    return None


def _advice(table: Table, done: dict[Lesson, Fact]) -> str:
    seen = table.view()
    if table.paused:
        return "Press **Resume** when you are ready to go on."
    if table.consent:
        return "Sharing a card takes a yes from both players. The game goes on with the answer."
    wait = next((w for w in table.waits if w.kind.blocks and w.seat == LEARNER), None)
    if table.players[LEARNER].acting is None:
        return "I guide whoever plays the Scientist. `/pandemic join` takes that seat."
    if wait is None:
        return "Now the Medic plays. That role clears all of a city's cubes of one color in a single action."
    return _words(table, seen, tip(seen, LEARNER, done, window=wait.duty == "window"), done)


def _words(table: Table, seen: View, step: Tip, done: dict[Lesson, Fact]) -> str:
    match step.aim:
        case "discard":
            assert isinstance(step.move, moves.Discard)
            card = marked(step.move.card)
            return f"A hand holds {HAND_LIMIT} cards at most. Open **Discard…** and choose **{card}**."
        case "event":
            return (
                "An Event card costs no action, and works on anybody's turn. Press **Play One Quiet Night**, "
                f"and the next {seen.rate} cities are spared for now."
            )
        case "pass":
            return "Your Event does most just before cities are infected. Press **Pass** to keep it."
        case "end":
            return _ending(table, seen)
        case "treat" | "build" | "meet" | "cure":
            assert step.city is not None
            if step.move is None:
                return f"The Medic is coming here with a card for you. {_ending(table, seen)}"
            if isinstance(step.move, moves.Travel):
                return f"{_errand(seen, step, step.city, done)} {_travel(step.move)}"
            return _deed(seen, step.move, step.city)
        case _:
            assert_never(step.aim)


def _ending(table: Table, seen: View) -> str:
    warned = seen.actions_left or could_cure(as_known(seen)) or seen.deck_size < 2
    press = "Press **End turn**" + ", then **End turn anyway**" * bool(warned)
    spent = "" if seen.actions_left else f"That was all {ACTIONS} actions. "
    if table.turn == 1:
        return f"{spent}{press}: you draw 2 cards, {seen.rate} cities get a cube each, and the Medic plays."
    cure = "" if missing(seen, LEARNER) else " The cure can wait for your next turn."
    return f"{spent}{press}.{cure}"


def _errand(seen: View, step: Tip, city: City, done: dict[Lesson, Fact]) -> str:
    """Why to travel."""
    name, place = CITY_NAMES[city], meeting_place(seen)
    if step.aim == "treat":
        if not done:
            return f"A turn has {ACTIONS} actions, and moving along a line takes one. {name} needs help."
        wait = "While you wait for cards, " if "treat" in done else "To keep the disease down, "
        return f"{wait}head for the cubes in {name}."
    if step.aim == "meet":
        return f"The Medic holds {marked(city)}, and can hand it over only in {name} itself."
    if step.aim == "cure":
        return f"You hold the cure! Bring it to the research station in {name}."
    if place is None:
        return f"You hold the cure, and your {name} card can build the research station that it needs."
    if isinstance(step.move, moves.Drive) and step.move.to == city:
        return f"A cure needs a research station, and your {name} card can build one in that city."
    return f"The Medic will bring a {_SHAPE} card to {CITY_NAMES[place]}, so head that way."


def _travel(move: moves.Travel) -> str:
    to = f"**{marked(move.to)}**"
    if isinstance(move, moves.DirectFlight):
        return f"Spend a spare card to fly to its city: press **Fly or go far…** and choose {to}."
    if isinstance(move, moves.CharterFlight):
        return (
            f"The card of the city you are in flies you anywhere: press **Fly or go far…** and choose {to}."
        )
    shuttle = "A shuttle links any two stations. " * isinstance(move, moves.ShuttleFlight)
    return f"{shuttle}Open **Go to…** and choose {to}."


def _deed(seen: View, move: Move, city: City) -> str:
    name = CITY_NAMES[city]
    if isinstance(move, moves.Treat):
        press, cubes = f"Press **Treat {disease(move.color)}**", seen.count(city, move.color)
        if seen.is_cured(move.color):
            return f"{press}. That disease is cured, so one action clears all its cubes here."
        if not missing(seen, LEARNER):
            return f"The cure needs a research station, and more actions than are left. {press} meanwhile."
        if cubes == CITY_LIMIT:
            return f"{name} has {CITY_LIMIT} cubes, and one more would spill over. {press} to remove one."
        return f"{name} has {counted(cubes, 'cube')}. {press} to remove one."
    if isinstance(move, moves.Build):
        return f"Cures are made at research stations. Press **Build** to spend your {name} card on one here."
    if isinstance(move, moves.Take):
        return f"Together in {name}, you can pass its card. Press **Share…** and take **{marked(city)}**."
    return f"This is the moment! Press **Cure {disease(UNCURED)}**."


def _farewell(seen: View, done: dict[Lesson, Fact]) -> list[str]:
    if seen.ending in _DEFEATS:
        return [f"{_DEFEATS[seen.ending]}. Teams lose often, and **Learn again** sets up the same position."]
    unmet = [_TOPICS[lesson] for lesson in LESSONS if lesson not in done]
    own_way = f"You won your own way, without {listed(unmet, 'or')}." if unmet else "You know the game now!"
    return [
        f"{own_way} A full game starts with no cures: each of you collects a color, and treats on the way."
    ]


def _offer_a_full_game(page: Page) -> None:
    """In place of a rematch."""
    for row in page.rows:
        if not isinstance(row, Menu):
            row[:] = [b for b in row if not (isinstance(b, Button) and isinstance(b.verb, verbs.Rematch))]
    first = [Button("Play a full game", verbs.Rematch(), SUCCESS), LEARN._replace(label="Learn again")]
    page.rows = [[*first], *filter(None, page.rows)]

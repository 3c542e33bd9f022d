"""The next thing to do, and why. What is in bold is a control's label, or a choice that it leads to."""

from collections.abc import Collection
from typing import assert_never

from bot.host.play import end_warnings
from bot.host.table import Table
from bot.ui.questions import label_of
from engine import moves
from engine.advisor.guide.lessons import Lesson
from engine.advisor.guide.opening import LEARNER, UNCURED
from engine.advisor.guide.tips import Tip, meeting_place, missing, tip
from engine.infection import CITY_LIMIT
from engine.moves import Move
from engine.pieces import ACTIONS, HAND_LIMIT
from engine.view import View
from engine.world import CITY_NAMES, City
from render.words import SHAPES, counted, disease, marked


def advice(table: Table, done: Collection[Lesson]) -> str:
    seen = table.view()
    wait = next((w for w in table.waits if w.kind.blocks and w.seat == LEARNER), None)
    if table.paused:
        return "Press **Resume** when you are ready to go on."
    if table.players[LEARNER].acting is None:
        return "I guide whoever plays the Scientist. `/pandemic join` takes that seat."
    if table.consent:
        return "That takes a teammate's yes. The game goes on with the answer."
    if wait is None:
        return "Now the Medic plays. That role clears all of a city's cubes of one color in a single action."
    if wait.duty == "turn" and table.needs_goal and seen.actions_left == ACTIONS:
        return "This table wants to hear your aim first. Press **State your goal**."
    return _words(table, seen, tip(seen, LEARNER, done, window=wait.duty == "window"), done)


def _words(table: Table, seen: View, step: Tip, done: Collection[Lesson]) -> str:
    match step.aim:
        case "discard":
            assert isinstance(step.move, moves.Discard)
            card = marked(step.move.card)
            return f"A hand holds {HAND_LIMIT} cards at most. Open **Discard…** and choose **{card}**."
        case "event":
            return (
                "An Event card costs no action, and works on anybody's turn. Press **Play One Quiet Night** "
                f"to skip these {seen.rate} infections."
            )
        case "pass":
            return "Your Event does most just before a turn's first infection. Press **Pass** to keep it."
        case "end":
            return _ending(table, seen)
        case "treat" | "build" | "meet" | "cure":
            assert step.city is not None
            if step.move is None:
                return f"The Medic is coming here with a card for you. {_ending(table, seen)}"
            if isinstance(step.move, moves.Travel):
                return f"{_errand(seen, step, step.city, done)} {_travel(step.move, step.city)}"
            return _deed(seen, step.move, step.city)
        case _:
            assert_never(step.aim)


def _ending(table: Table, seen: View) -> str:
    press = "Press **End turn**" + ", then **End turn anyway**" * bool(end_warnings(table, [LEARNER]))
    spent = "" if seen.actions_left else f"That was all {ACTIONS} actions. "
    if table.turn == 1:
        return f"{spent}{press}: you draw 2 cards, {seen.rate} cities get a cube each, and the Medic plays."
    return (
        f"{spent}{press}." if missing(seen, LEARNER) else f"The cure must wait for your next turn. {press}."
    )


def _errand(seen: View, step: Tip, city: City, done: Collection[Lesson]) -> str:
    """Why to travel."""
    name, place = CITY_NAMES[city], meeting_place(seen)
    if step.aim == "treat":
        if not done:
            return f"A turn has {ACTIONS} actions, and a step along a line takes one. {name} needs help!"
        return f"While you wait for cards, help {name}." if "treat" in done else f"{name} needs help."
    if step.aim == "meet":
        return f"The Medic holds {marked(city)}, and can hand it over only in {name} itself."
    if step.aim == "cure":
        return f"You hold the cure! Bring it to the research station in {name}."
    if place is None:
        return f"You hold the cure, and your {name} card can build the research station that it needs."
    if isinstance(step.move, moves.Drive) and step.move.to == city:
        return f"A cure needs a research station, and your {name} card can build one in that city."
    return f"You can get a {SHAPES[UNCURED]} card from the Medic in {CITY_NAMES[place]}, so head that way."


def _travel(move: moves.Travel, goal: City) -> str:
    to = f"**{marked(move.to)}**"
    fly = f"press **Fly or go far…** and choose {to}."
    if isinstance(move, moves.DirectFlight):
        return f"Spend a spare card to fly to its city: {fly}"
    if isinstance(move, moves.CharterFlight):
        return f"The card of the city you are in flies you anywhere: {fly}"
    shuttle = "A shuttle links any two stations. " * isinstance(move, moves.ShuttleFlight)
    return f"{shuttle}Open **Go to…** and choose {to}{', which is on the way' * (move.to != goal)}."


def _deed(seen: View, move: Move, city: City) -> str:
    name = CITY_NAMES[city]
    if isinstance(move, moves.Treat):
        press, cubes = f"Press **Treat {disease(move.color)}**", seen.count(city, move.color)
        if seen.is_cured(move.color):
            return f"{press}. That disease is cured, so one action clears all its cubes here."
        if not missing(seen, LEARNER):
            return f"Too few actions are left to reach a station and cure. {press} meanwhile."
        spill = ", and one more would spill over" * (cubes == CITY_LIMIT)
        return f"{name} has {counted(cubes, 'disease cube')}{spill}. {press} to remove one."
    if isinstance(move, moves.Build):
        return f"Cures are made at research stations. Press **Build with {name}** to spend that card on one."
    if isinstance(move, moves.Take):
        return f"You are both in {name}, so its card can change hands. Press **{label_of(seen, move)}**."
    return f"This is the moment! Press **Cure {disease(UNCURED)}**."

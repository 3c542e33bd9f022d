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
from engine.language import _, card_name, city_name, ngettext, pgettext
from engine.moves import Move
from engine.pieces import ACTIONS, ONE_QUIET_NIGHT
from engine.view import View
from engine.world import City
from render.words import SHAPES, disease, marked


def advice(table: Table, done: Collection[Lesson]) -> str:
    seen = table.view()
    wait = next((w for w in table.waits if w.kind.blocks and w.seat == LEARNER), None)
    if table.paused:
        return _("Press **{button}** when you are ready to go on.", button=_("Resume"))
    if table.players[LEARNER].acting is None:
        return _("I guide whoever plays the Scientist. `/pandemic join` takes that seat.")
    if table.consent:
        return _("That takes a teammate's yes. The game goes on with the answer.")
    if wait is None:
        return _(
            "Now the Medic plays. That role clears all of a city's cubes of one color in a single action."
        )
    if wait.duty == "turn" and table.needs_goal and seen.actions_left == ACTIONS:
        return _("This table wants to hear your aim first. Press **{button}**.", button=_("State your goal"))
    return " ".join(_sentences(table, seen, tip(seen, LEARNER, done, window=wait.duty == "window"), done))


def press(button: str) -> str:
    return _("Press **{button}**.", button=button)


def choose(menu: str, choice: str) -> str:
    return _("Open **{menu}** and choose **{choice}**.", menu=menu, choice=choice)


def _sentences(table: Table, seen: View, step: Tip, done: Collection[Lesson]) -> list[str]:
    match step.aim:
        case "discard":
            assert isinstance(step.move, moves.Discard)
            return [_("A hand holds 7 cards at most."), choose(_("Discard…"), marked(step.move.card))]
        case "event":
            button = _("Play {card}", card=card_name(ONE_QUIET_NIGHT))
            return [
                _("An Event card costs no action, and works on anybody's turn."),
                ngettext(
                    "Press **{button}** to skip this infection.",
                    "Press **{button}** to skip these {n} infections.",
                    seen.rate,
                    button=button,
                ),
            ]
        case "pass":
            button = pgettext("button: let the moment go by", "Pass")
            return [
                _("Your Event does most just before a turn's first infection."),
                _("Press **{button}** to keep it.", button=button),
            ]
        case "end":
            return _ending(table, seen)
        case "treat" | "build" | "meet" | "cure":
            assert step.city is not None
            if step.move is None:
                # No promise that the Medic comes: a draw may make that needless, or a friend may play.
                wait = _(
                    "Wait here for the Medic's {card} card, or for a lucky draw.", card=marked(step.city)
                )
                return [wait, *_ending(table, seen)]
            if isinstance(step.move, moves.Travel):
                return [_errand(seen, step, step.city, done), *_travel(step.move, step.city)]
            return _deed(seen, step.move, step.city)
        case _:
            assert_never(step.aim)


def _ending(table: Table, seen: View) -> list[str]:
    ending = press(_("End turn"))
    if end_warnings(table, [LEARNER]):
        ending = _("Press **{first}**, then **{second}**.", first=_("End turn"), second=_("End turn anyway"))
    spent = [] if seen.actions_left else [_("That was all 4 actions.")]
    if seen.deck_size < 2:
        return [_("There are no more cards to draw, so this turn is the last."), ending]
    if table.turn == 1:
        return [*spent, ending, _("You then draw 2 cards, 2 cities get a cube each, and the Medic plays.")]
    return (
        [*spent, ending] if missing(seen, LEARNER) else [_("The cure must wait for your next turn."), ending]
    )


def _errand(seen: View, step: Tip, goal: City, done: Collection[Lesson]) -> str:
    """Why to travel."""
    city, place = city_name(goal), meeting_place(seen)
    if step.aim == "treat":
        if not done:
            return _("A turn has 4 actions, and a step along a line takes one. {city} needs help!", city=city)
        if "treat" in done:
            return _("While you wait for cards, help {city}.", city=city)
        return _("{city} needs help.", city=city)
    if step.aim == "meet":
        return _(
            "The Medic holds {card}, and can hand it over only in {city} itself.",
            card=marked(goal),
            city=city,
        )
    if step.aim == "cure":
        return _("You hold the cure! Bring it to the research station in {city}.", city=city)
    if place is None:
        return _(
            "You hold the cure, and your {city} card can build the research station that it needs.", city=city
        )
    if isinstance(step.move, moves.Drive) and step.move.to == goal:
        return _(
            "A cure needs a research station, and your {city} card can build one in that city.", city=city
        )
    return _(
        "You can get a {shape} card from the Medic in {city}, so head that way.",
        shape=SHAPES[UNCURED],
        city=city_name(place),
    )


def _travel(move: moves.Travel, goal: City) -> list[str]:
    to, fly, go = marked(move.to), _("Fly or go far…"), _("Go to…")
    if isinstance(move, moves.DirectFlight):
        return [
            _(
                "Spend a spare card to fly to its city: press **{button}** and choose **{city}**.",
                button=fly,
                city=to,
            )
        ]
    if isinstance(move, moves.CharterFlight):
        return [
            _(
                "The card of the city you are in flies you anywhere: "
                "press **{button}** and choose **{city}**.",
                button=fly,
                city=to,
            )
        ]
    shuttle = [_("A shuttle links any two stations.")] * isinstance(move, moves.ShuttleFlight)
    if move.to == goal:
        return [*shuttle, choose(go, to)]
    return [*shuttle, _("Open **{menu}** and choose **{city}**, which is on the way.", menu=go, city=to)]


def _deed(seen: View, move: Move, here: City) -> list[str]:
    city = city_name(here)
    if isinstance(move, moves.Treat):
        return _treating(seen, move, here)
    if isinstance(move, moves.Build):
        return [
            _(
                "Cures are made at research stations. Press **{button}** to spend that card on one.",
                button=_("Build with {card}", card=city),
            )
        ]
    if isinstance(move, moves.Take):
        return [
            _("You are both in {city}, so its card can change hands.", city=city),
            press(label_of(seen, move)),
        ]
    return [_("This is the moment!"), press(_("Cure {color}", color=disease(UNCURED)))]


def _treating(seen: View, move: moves.Treat, here: City) -> list[str]:
    button, cubes = _("Treat {color}", color=disease(move.color)), seen.count(here, move.color)
    if seen.is_cured(move.color):
        return [press(button), _("That disease is cured, so one action clears all its cubes here.")]
    if not missing(seen, LEARNER):
        return [
            _(
                "Too few actions are left to reach a station and cure. Press **{button}** meanwhile.",
                button=button,
            )
        ]
    city = city_name(here)
    state = ngettext("{city} has {n} disease cube.", "{city} has {n} disease cubes.", cubes, city=city)
    if cubes == CITY_LIMIT:
        state = _("{city} has 3 disease cubes, and one more would spill over.", city=city)
    return [state, _("Press **{button}** to remove one.", button=button)]

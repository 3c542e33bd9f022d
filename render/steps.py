"""Moves that have not been made yet, in words: the steps of a route, a plan or a request.

A step is worded as on a to-do list: "drive to Paris", which other languages say with an infinitive. It has no
subject, so it fits whoever makes it. Join steps with commas, or with `listed`. Give them a `capital` for a
label. In a sentence they follow a colon, or a verb that takes an infinitive: "may {who} {steps}?". Name that
place `{steps}`, and never add "to", "not" or an ending to a step itself.
"""

from collections.abc import Iterable

from engine import moves as m
from engine.language import _, card_name, city_name, listed, pgettext, role_name
from engine.moves import Move
from engine.state import Position
from engine.world import COLOR_OF, City
from render.words import disease, in_order, marked


def steps(position: Position, moves: Iterable[Move], *, name_cures: bool = True) -> list[str]:
    """A clause for each move. Without `name_cures`, a cure's cards stay unsaid."""
    pawns, clauses = list(position.pawns), []
    for move in moves:
        if isinstance(move, m.Travel):
            pawn = position.active if isinstance(move, m.OperationsFlight) else move.pawn
            if pawn == position.active:
                clauses.append(_journey(move, pawns[pawn]))
            else:
                clauses.append(_dispatched(move, pawns[pawn], role_name(position.roles[pawn])))
            pawns[pawn] = move.to
        elif isinstance(move, m.Cure):
            clauses.append(_cure(move, name_cures))
        else:
            clauses.append(_deed(position, move, pawns[position.active]))
            if isinstance(move, m.Airlift):
                pawns[move.pawn] = move.to
    return clauses


def _journey(move: m.Travel, origin: City) -> str:
    city = city_name(move.to)
    match move:
        case m.Drive():
            # Translators: a step is an item of a to-do list, or a label: an infinitive, with no capital.
            return pgettext("step", "drive to {city}", city=city)
        case m.ShuttleFlight():
            return pgettext("step", "shuttle to {city}", city=city)
        case m.Dispatch():
            return pgettext("step", "join a pawn in {city}", city=city)
    return pgettext("step", "fly to {city} ({fare})", city=city, fare=_fare(move, origin))


def _dispatched(move: m.Travel, origin: City, role: str) -> str:
    city = city_name(move.to)
    match move:
        case m.Drive():
            return pgettext("step", "drive {role:the} to {city}", role=role, city=city)
        case m.ShuttleFlight():
            return pgettext("step", "shuttle {role:the} to {city}", role=role, city=city)
        case m.Dispatch():
            return pgettext("step", "send {role:the} to {city}", role=role, city=city)
    fare = _fare(move, origin)
    # Translators: {fare} is such as "direct flight, spends Lima".
    return pgettext("step", "fly {role:the} to {city} ({fare})", role=role, city=city, fare=fare)


def _fare(move: m.Travel, origin: City) -> str:
    match move:
        case m.CharterFlight():
            return _("charter flight, spends {card}", card=marked(origin))
        case m.OperationsFlight():
            return _("Operations flight, spends {card}", card=marked(move.card))
    return _("direct flight, spends {card}", card=marked(move.to))


def _cure(move: m.Cure, name_cards: bool) -> str:
    color = disease(COLOR_OF[move.cards[0]])
    if not name_cards:
        return pgettext("step", "cure {color}", color=color)
    return pgettext(
        "step", "cure {color} with {cards}", color=color, cards=listed(map(card_name, in_order(move.cards)))
    )


def _moving(step: str, station: City | None) -> str:
    if station is None:
        return step
    # Translators: {step} is such as "build a station in Lima", and "the one" is another station.
    return pgettext("step", "{step}, moving the one in {city}", step=step, city=city_name(station))


def _deed(position: Position, move: Move, here: City) -> str:
    match move:
        case m.Build():
            return _moving(pgettext("step", "build a station in {city}", city=city_name(here)), move.moved)
        case m.Treat():
            return pgettext(
                "step", "treat {color} in {city}", color=disease(move.color), city=city_name(here)
            )
        case m.Give():
            role = role_name(position.roles[move.other])
            return pgettext("step", "give {card} to {role:the}", card=marked(move.card), role=role)
        case m.Take():
            role = role_name(position.roles[move.other])
            return pgettext("step", "take {card} from {role:the}", card=marked(move.card), role=role)
        case m.Retrieve():
            return pgettext("step", "store {card}", card=marked(move.card))
        case m.Discard():
            return pgettext("step", "discard {card}", card=marked(move.card))
        case m.Airlift():
            role = role_name(position.roles[move.pawn])
            return pgettext("step", "Airlift {role:the} to {city}", role=role, city=city_name(move.to))
        case m.GovernmentGrant():
            step = pgettext(
                "step", "play Government Grant for a station in {city}", city=city_name(move.city)
            )
            return _moving(step, move.moved)
        case m.OneQuietNight():
            return pgettext("step", "play One Quiet Night")
        case m.ResilientPopulation():
            return pgettext("step", "play Resilient Population on {card}", card=marked(move.city))
        case m.Forecast():
            return pgettext("step", "play Forecast")
        case m.Arrange():
            return pgettext(
                "step", "put the cards back as {cards}", cards=" → ".join(map(marked, move.order))
            )
    raise ValueError(f"No player makes the move {type(move).__name__}.")

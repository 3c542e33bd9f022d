"""The controls for a turn. They are worked out from an onlooker's View, so they give no card away."""

from collections.abc import Callable

from bot.chat.controls import verbs
from bot.chat.page import MOST_OPTIONS, PRIMARY, SUCCESS, Button, Menu, Option, Row, do
from bot.chat.pages.preview import AND_END
from bot.chat.pages.talk import need_button
from bot.host.play import rival_starter
from bot.host.table import Table
from engine import moves
from engine.advisor.rehearsal import maybe_held
from engine.advisor.routes import Route, reachable
from engine.legal import legal_actions
from engine.moves import Move
from engine.pieces import ACTIONS, CARD_NAMES, DISPATCHER, Seat, cards_to_cure
from engine.view import View, as_known
from engine.world import COLOR_OF, City
from render.words import counted, cubes_in, disease, listed, marked


def cost(route: Route) -> str:
    cards = f"spends {listed(CARD_NAMES[card] for card in route.cards)}" if route.cards else "no card"
    return f"{counted(len(route.moves), 'action')}, {cards}"


def sights(seen: View, city: City) -> str:
    """What a traveler finds in a city."""
    pawns = [str(role) for role, pawn in zip(seen.roles, seen.pawns, strict=True) if pawn == city]
    station = "station" if seen.has_station(city) else ""
    return " · ".join(filter(None, [cubes_in(seen, city), station, *pawns]))[:60]


def travel_options(seen: View, pawn: Seat, verb: Callable[[tuple[Move, ...]], verbs.Verb]) -> list[Option]:
    """The cities that need no card, nearest first."""
    ways = reachable(seen, pawn, with_cards=False)
    return [
        Option(f"{marked(city)} · {counted(len(way.moves), 'action')}", verb(way.moves), sights(seen, city))
        for city, way in sorted(ways.items(), key=lambda item: len(item[1].moves))
    ]


def _free_travel(seen: View) -> Menu:
    options = travel_options(seen, seen.active, verbs.Do)
    nearest = f"the nearest {MOST_OPTIONS}, " if len(options) > MOST_OPTIONS else ""
    return Menu(f"Go to… ({nearest}no card needed)", options[:MOST_OPTIONS])


def _action_buttons(seen: View) -> list[Button]:
    seat, city = seen.active, seen.pawns[seen.active]
    legal = legal_actions(as_known(seen))
    kinds, hidden = {type(move) for move in legal}, maybe_held(seen, seat)
    buttons = [do(f"Treat {disease(move.color)}", move) for move in legal if isinstance(move, moves.Treat)]
    buttons.append(Button("Fly or go far…", verbs.Go(seat)))
    if seen.roles[seat] is DISPATCHER:
        buttons.append(Button("Move a teammate…", verbs.Dispatch()))
    if moves.Build in kinds or (hidden >> city & 1 and not seen.has_station(city)):
        buttons.append(Button("Build", verbs.Build()))
    company = [other for other in seen.seats if seen.pawns[other] == city]
    if kinds & {moves.Give, moves.Take} or (len(company) > 1 and any(maybe_held(seen, s) for s in company)):
        buttons.append(Button("Share…", verbs.Share()))
    if colors := sorted({COLOR_OF[move.cards[0]] for move in legal if isinstance(move, moves.Cure)}):
        buttons += [Button(f"Cure {disease(color)}", verbs.Cure(color), SUCCESS) for color in colors]
    elif hidden and seen.has_station(city) and seen.hand_sizes[seat] >= cards_to_cure(seen.roles[seat]):
        buttons.append(Button("Cure", verbs.Cure()))
    if moves.Retrieve in kinds:
        buttons.append(Button("Retrieve…", verbs.Retrieve()))
    return buttons


def turn_controls(table: Table) -> tuple[list[Row], list[Button]]:
    """Whole rows, and buttons that may share one."""
    seen = table.view()
    rows: list[Row] = []
    buttons = []
    if table.needs_goal and seen.actions_left == ACTIONS:
        buttons.append(Button("State your goal", verbs.Goal(), style=PRIMARY))
    elif seen.actions_left:
        rows.append(_free_travel(seen))
        buttons += [
            *need_button(table),
            *_action_buttons(seen),
            *[Button("Draft…", verbs.Draft())] * (not table.guided),
        ]
    for suggestion in table.shown_suggestions:
        label = f"Adopt the {seen.roles[suggestion.seat]}'s plan"
        buttons.append(Button(label, verbs.Adopt(), style=PRIMARY, number=suggestion.number))
    if len(suggestions := table.shown_suggestions) == 1:  # With more, there is no room.
        buttons.append(Button(AND_END, verbs.Adopt(then_end=True), number=suggestions[0].number))
    if table.options.advice == "by-invitation" and not table.this_turn.advice_invited:
        buttons.append(Button("Ask for advice", verbs.InviteAdvice()))
    if (rival := rival_starter(table)) is not None:
        buttons.append(Button(f"Let the {seen.roles[rival]} start", verbs.YieldStart()))
    end = (
        Button("End turn", verbs.End())
        if seen.actions_left
        else Button("End turn", verbs.End(), style=SUCCESS)
    )
    return rows, [*buttons, end]


def undo_button(table: Table) -> list[Button]:
    checkpoints = table.this_turn.checkpoints
    return (
        [Button("Undo", verbs.Undo())]
        if checkpoints and not table.players[checkpoints[-1].seat].computer
        else []
    )


def end_early_button(table: Table) -> list[Button]:
    by_person = table.players[table.position.active].acting
    return [Button("End turn", verbs.End())] if table.may_end_early and by_person else []

"""The two decks of a cardboard position, which nobody at its table has seen."""

from random import Random

from msgspec.structs import replace

from engine.deal import pile_sizes, piles_left, turn_start
from engine.language import _, city_name
from engine.parsing.cardboard.checks import deck_size
from engine.parsing.cardboard.sheet import Sheet
from engine.parsing.cardboard.words import Heading
from engine.pieces import EPIDEMIC, Card
from engine.state import Knowledge, State
from engine.world import CITIES, COLOR_OF, City, bits


def dealt(sheet: Sheet, rng: Random) -> State:
    """For a sheet that has passed its checks."""
    roles, listed, layers = list(sheet.pawns), sheet.listed, _layers(sheet)
    piles = pile_sizes(len(roles), sheet.epidemics[0][1])
    state = turn_start(
        roles=roles,
        pawns=list(sheet.pawns.values()),
        hands=[bits(hand) for hand in sheet.hands.values()],
        stored=next(iter(listed[Heading.STORED]), None),
        active=roles.index(min(sheet.up)),
        cubes=sheet.cubes,
        stations=bits(set(listed[Heading.STATIONS])),
        cured=bits(sheet.cured),
        outbreaks=sheet.count(Heading.OUTBREAKS),
        epidemics=sheet.epidemics[0][0],
        player_deck=_player_deck(sheet, piles, rng),
        piles=piles,
        player_discard=bits(listed[Heading.PLAYER_DISCARDS]),
        infection_deck=[city for layer in layers for city in rng.sample(layer, len(layer))],
        infection_discard=listed[Heading.INFECTION_DISCARDS],
    )
    return replace(state, knowledge=(Knowledge(tuple(map(bits, layers))),) * len(state.knowledge))


def doubts(sheet: Sheet) -> list[str]:
    """What was guessed, and what is more likely a slip than true."""
    notes, [(drawn, total)] = [], sheet.epidemics
    if not any(sheet.cubes.values()):
        notes.append(
            _(
                "There are no cubes on the board. They go in a line such as “{example}”.",
                example="Cubes: Lagos 3, Delhi 2",
            )
        )
    elif not sheet.infection_cards:
        notes.append(
            _(
                "The Infection discard pile is empty. Its cards go under “{heading}”.",
                heading="Infection discards:",
            )
        )
    if (sum(pile_sizes(len(sheet.pawns), total)) - deck_size(sheet)) % 2:
        notes.append(
            _(
                "Player cards are drawn in pairs, and these come to an odd number. Is one missing from a "
                "hand or the discards? An Event that has left the game goes under “{heading}”.",
                heading="Removed:",
            )
        )
    cities = ", ".join(map(city_name, _infected_unseen(sheet)))
    if cities and drawn and not sheet.layers:
        notes.append(
            _(
                "These cities have cubes, so an Epidemic is taken to have put their Infection cards on top: "
                "{cities}. If you know better, add a line “{heading}”.",
                cities=cities,
                heading="On top:",
            )
        )
    elif cities and not drawn and not sheet.count(Heading.OUTBREAKS):
        notes.append(
            _("These cities have cubes, but are not among the Infection discards: {cities}.", cities=cities)
        )
    return notes


def _player_deck(sheet: Sheet, piles: tuple[int, ...], rng: Random) -> list[Card]:
    """The Epidemics that are still to come lie in the lowest piles, one in each."""
    unseen = [card for card in range(EPIDEMIC) if card not in sheet.player_cards]
    rng.shuffle(unseen)
    coming, deck = deck_size(sheet) - len(unseen), list[Card]()
    for height, size in enumerate(piles_left(piles, deck_size(sheet))):
        pile = [EPIDEMIC] if height < coming else []
        pile += [unseen.pop() for _card in range(size - len(pile))]
        deck[:0] = rng.sample(pile, size)
    return deck


def _infected_unseen(sheet: Sheet) -> list[City]:
    return [c for c in CITIES if sheet.cubes.get((c, COLOR_OF[c])) and c not in sheet.infection_cards]


def _layers(sheet: Sheet) -> list[list[City]]:
    guessed = _infected_unseen(sheet) if sheet.epidemics[0][0] and not sheet.layers else []
    rest = [city for city in CITIES if city not in sheet.infection_cards and city not in guessed]
    return [layer for layer in (*sheet.layers, guessed, rest) if layer]

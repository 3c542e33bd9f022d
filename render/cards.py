"""Hands and piles in words."""

from engine.pieces import ALL_EVENTS, CARD_NAMES, CONTINGENCY_PLANNER, Seat, cards_to_cure
from engine.view import View
from engine.world import ALL_CITIES, CITIES_OF, COLORS, Bits, bits, members
from render.words import EVENT_MARK, SHAPES, counted, marked


def _names(cards: Bits) -> str:
    return ", ".join(CARD_NAMES[card] for card in members(cards))


def by_color(cards: Bits) -> list[str]:
    groups = [*zip(SHAPES, CITIES_OF, strict=True), (EVENT_MARK, ALL_EVENTS)]
    return [f"{shape} {_names(cards & group)}" for shape, group in groups if cards & group]


def hand(view: View, seat: Seat) -> list[str]:
    """A line for each color with its progress toward the cure, as far as this View knows the hand."""
    cards, needed = view.hands[seat], cards_to_cure(view.roles[seat])
    hidden = view.hand_sizes[seat] - cards.bit_count()
    lines = []
    for color in COLORS:
        if held := cards & CITIES_OF[color]:
            progress = "cured" if view.is_cured(color) else f"{held.bit_count()}/{needed}"
            ready = " **✓ a cure**" if held.bit_count() >= needed and not view.is_cured(color) else ""
            lines.append(f"{SHAPES[color]} `{progress}` {_names(held)}{ready}")
    lines += by_color(cards & ALL_EVENTS)
    lines += _stored(view, seat)
    if hidden:
        lines.append(f"🔒 {counted(hidden, 'more card' if cards else 'card')}")
    return lines or ["No cards"]


def _stored(view: View, seat: Seat) -> list[str]:
    if view.stored is None or view.roles[seat] is not CONTINGENCY_PLANNER:
        return []
    return [f"{marked(view.stored)} (stored)"]


def every_hand(view: View) -> list[str]:
    """A line for each seat, for a View that knows them all."""
    held = (by_color(view.hands[seat]) + _stored(view, seat) for seat in view.seats)
    return [
        f"**{role}:** {' '.join(cards) or 'no cards'}" for role, cards in zip(view.roles, held, strict=True)
    ]


def piles(view: View) -> dict[str, list[str]]:
    """Both decks and both discard piles, under their headings."""
    coming = sum(epidemics for _, epidemics in view.piles)
    deck = [f"{counted(view.deck_size, 'card')}, with {counted(coming, 'Epidemic')}."]
    if view.piles:
        size, epidemics = view.piles[0]
        held = "its Epidemic is still in it" if epidemics else "its Epidemic has been drawn"
        deck.append(f"The top pile has {counted(size, 'card')} left, and {held}.")
    in_deck = sum(view.layers)
    removed = ALL_CITIES & ~in_deck & ~bits(view.infection_discard)
    sections = {
        "Player deck": deck,
        "Player discard pile": by_color(view.player_discard) or ["Empty"],
        "Infection deck, from the top": _infection_deck(view),
        "Infection discard pile": by_color(bits(view.infection_discard)) or ["Empty"],
    }
    return sections | ({"Infection cards out of the game": by_color(removed)} if removed else {})


def _infection_deck(view: View) -> list[str]:
    lines = []
    for layer in view.layers[:-1]:
        lines.append(_names(layer) if layer.bit_count() == 1 else f"In any order: {_names(layer)}")
    if view.layers:
        lines.append(f"The other {counted(view.layers[-1].bit_count(), 'card')}")
    numbered = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
    return numbered + [f"A Forecast has reordered cards {start + 1} to {stop}." for start, stop in view.mixed]

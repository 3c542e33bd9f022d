"""Hands and piles in words."""

from engine.language import _, card_name, ngettext, pgettext, role_name
from engine.pieces import ALL_EVENTS, CONTINGENCY_PLANNER, Seat, cards_to_cure
from engine.view import View
from engine.world import ALL_CITIES, CITIES_OF, COLORS, Bits, bits, members
from render.words import EVENT_MARK, SHAPES, in_order, marked


def _names(cards: Bits) -> str:
    return ", ".join(card_name(card) for card in in_order(members(cards)))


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
            progress = (
                pgettext("a disease", "cured") if view.is_cured(color) else f"{held.bit_count()}/{needed}"
            )
            line = f"{SHAPES[color]} `{progress}` {_names(held)}"
            ready = held.bit_count() >= needed and not view.is_cured(color)
            # Translators: these cards are enough for one.
            lines.append(_("{cards} **✓ a cure**", cards=line) if ready else line)
    lines += by_color(cards & ALL_EVENTS)
    lines += _stored(view, seat)
    if hidden and cards:
        lines.append(ngettext("🔒 {n} more card", "🔒 {n} more cards", hidden))
    elif hidden:
        lines.append("🔒 " + ngettext("{n} card", "{n} cards", hidden))
    return lines or [_("No cards")]


def _stored(view: View, seat: Seat) -> list[str]:
    if view.stored is None or view.roles[seat] is not CONTINGENCY_PLANNER:
        return []
    return [_("{card} (stored)", card=marked(view.stored))]


def every_hand(view: View) -> list[str]:
    """A line for each seat, for a View that knows them all."""
    held = (by_color(view.hands[seat]) + _stored(view, seat) for seat in view.seats)
    return [
        _("**{role}:** {cards}", role=role_name(role), cards=" ".join(cards) or _("no cards"))
        for role, cards in zip(view.roles, held, strict=True)
    ]


def piles(view: View) -> dict[str, list[str]]:
    """Both decks and both discard piles, under their headings."""
    coming = sum(epidemics for _size, epidemics in view.piles)
    epidemics = ngettext("{n} Epidemic", "{n} Epidemics", coming)
    deck = [
        ngettext(
            "{n} card, with {epidemics}.", "{n} cards, with {epidemics}.", view.deck_size, epidemics=epidemics
        )
    ]
    if view.piles:
        deck.append(_top_pile(*view.piles[0]))
    empty = [pgettext("a pile", "Empty")]
    in_deck = sum(view.layers)
    removed = ALL_CITIES & ~in_deck & ~bits(view.infection_discard)
    sections = {
        _("Player deck"): deck,
        _("Player discard pile"): by_color(view.player_discard) or empty,
        _("Infection deck, from the top"): _infection_deck(view),
        _("Infection discard pile"): by_color(bits(view.infection_discard)) or empty,
    }
    return sections | ({_("Infection cards out of the game"): by_color(removed)} if removed else {})


def _top_pile(size: int, epidemics: int) -> str:
    if epidemics:
        return ngettext(
            "The top pile has {n} card left, and its Epidemic is still in it.",
            "The top pile has {n} cards left, and its Epidemic is still in it.",
            size,
        )
    return ngettext(
        "The top pile has {n} card left, and its Epidemic has been drawn.",
        "The top pile has {n} cards left, and its Epidemic has been drawn.",
        size,
    )


def _infection_deck(view: View) -> list[str]:
    lines = []
    for layer in view.layers[:-1]:
        lines.append(
            _names(layer) if layer.bit_count() == 1 else _("In any order: {cards}", cards=_names(layer))
        )
    if view.layers:
        lines.append(ngettext("The other {n} card", "The other {n} cards", view.layers[-1].bit_count()))
    numbered = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
    return numbered + [
        _("A Forecast has reordered cards {first} to {last}.", first=start + 1, last=stop)
        for start, stop in view.mixed
    ]

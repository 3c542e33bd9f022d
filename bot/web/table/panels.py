"""What stands around the map: the tracks and the hands."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.features.tabletop.taps import show_card
from bot.host.player import User
from bot.host.table import Table
from bot.ui.page import Button
from engine.advisor.threats import threats
from engine.infection import CITY_LIMIT
from engine.language import _, ngettext, pgettext
from engine.pieces import LOSING_OUTBREAK, Role, Seat
from engine.view import View
from engine.world import COLORS, Color, members
from render.board.sprites import short_percent
from render.position import disease_in_words
from render.status import FEW_TURNS, LOW_SUPPLY, MANY_OUTBREAKS
from render.words import in_order, marked


class Track(NamedTuple):
    figure: str
    caption: str
    tone: str = ""
    color: Color | None = None
    checks: str = ""


class Hand(NamedTuple):
    role: Role
    player: str
    own: bool
    cards: list[Button]
    rest: str


def _supply(seen: View, color: Color) -> Track:
    """A cure has a check mark, and an eradication two."""
    left, checks = seen.supply[color], seen.is_cured(color) + seen.is_eradicated(color)
    tone = "good" if checks else "grave" * (left <= LOW_SUPPLY)
    return Track(str(left), disease_in_words(seen, color, CITY_LIMIT + 1), tone, color, "✓" * checks)


def tracks(seen: View) -> list[Track]:
    outbreaks, turns, chance = seen.outbreaks, seen.turns_left, threats(seen).epidemic
    return [
        Track(f"{outbreaks}/{LOSING_OUTBREAK}", _("outbreaks"), "grave" * (outbreaks >= MANY_OUTBREAKS)),
        Track("🌙" if seen.quiet_night else str(seen.rate), _("infection rate")),
        Track(str(turns), ngettext("turn left", "turns left", turns), "grave" * (turns <= FEW_TURNS)),
        Track(short_percent(chance), _("Epidemic"), "looming" * bool(chance)),
        *(_supply(seen, color) for color in COLORS),
    ]


def _hand(table: Table, seen: View, seat: Seat, user: User, names: Mapping[User, str]) -> Hand:
    held = in_order(members(seen.hands[seat] | seen.events(seat)))
    hidden, player = seen.hand_sizes[seat] - seen.hands[seat].bit_count(), table.players[seat]
    rest = (
        ngettext("{n} hidden card", "{n} hidden cards", hidden) if hidden else "" if held else _("No cards")
    )
    name = "🤖" if player.computer else names.get(player.acting or 0) or pgettext("a seat", "vacant")
    cards = [Button(marked(card), show_card.press(card)) for card in held]
    return Hand(seen.roles[seat], name, seat in table.seats_of(user), cards, rest)


def hands(table: Table, seen: View, user: User, names: Mapping[User, str]) -> list[Hand]:
    """The one that they play from comes first, and then any others of their own."""
    seats = sorted(seen.seats, key=lambda seat: (seat not in table.seats_of(user), seat != seen.seat))
    return [_hand(table, seen, seat, user, names) for seat in seats]

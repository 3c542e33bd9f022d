"""How far each seat is from one color's cure, and who could hand it cards."""

from engine.pieces import Card, Seat
from engine.world import Bits, members


class Collection:
    """One player's cards of one color."""

    def __init__(self, seat: Seat, missing: int, offers: list[tuple[Seat, Card]]) -> None:
        self.seat = seat
        self.missing = missing
        self.offers = offers
        """The cards that teammates could hand over."""


def collections(held: tuple[Bits, ...], needs: list[int]) -> list[Collection]:
    """By seat, given each seat's cards of the color."""
    cards = [(seat, card) for seat, hand in enumerate(held) for card in members(hand)]
    found = []
    for seat, hand in enumerate(held):
        missing = max(needs[seat] - hand.bit_count(), 0)
        found.append(Collection(seat, missing, [offer for offer in cards if missing and offer[0] != seat]))
    return found

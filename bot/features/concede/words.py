"""What a game is short of."""

from engine.advisor.hopeless import Shortage
from engine.world import COLOR_NAMES


def too_few(shortage: Shortage) -> str:
    if shortage.color is not None:
        return f"too few {COLOR_NAMES[shortage.color]} cards for a cure"
    return f"too few {shortage.of} for the cures"

"""What a game is short of."""

from engine.advisor.hopeless import Shortage
from engine.language import _, color_name, lazy

_TOO_FEW = {
    "cards": lazy("too few cards for the cures"),
    "draws": lazy("too few draws for the cures"),
    "actions": lazy("too few actions for the cures"),
}


def too_few(shortage: Shortage) -> str:
    if shortage.color is not None:
        return _("too few {color} cards for a cure", color=color_name(shortage.color))
    return _TOO_FEW[shortage.of]()

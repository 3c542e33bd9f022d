"""The computer player's reasons, in words."""

from engine.advisor.player import Advice, Reason
from engine.pieces import CARD_NAMES
from render.words import disease

_CLAUSES = {
    "win": "win{when}",
    "cure": "cure {color}",
    "collect": "bring the {role} closer to the {color} cure",
    "hand over": "get {card} to the {role}{when}",
    "reach station": "get the {role} to a station for the {color} cure",
    "keep": "keep the {color} cards together",
    "prevent outbreak": "keep {card} from breaking out",
    "treat": "thin out the cubes in {card}",
    "eradicate": "eradicate {color}",
    "guard": "shield {card}",
    "approach": "get within reach of {card}",
    "connect": "open shuttle flights to {card}",
    "retrieve": "have {card} ready again",
    "help": "set up the {role}’s turn",
    "spare": "spare {card} this Infect step",
    "remove": "keep {card} from being drawn again",
    "delay": "put off the worst infections",
}
_WHEN = {None: "", 0: "", 1: " next turn"}


def why(advice: Advice) -> str:
    """One short clause, such as "to cure 🔵 blue and keep Lagos from breaking out", or nothing."""
    clauses = " and ".join(map(_clause, advice.reasons))
    return f"to {clauses}" if clauses else ""


def _clause(reason: Reason) -> str:
    return _CLAUSES[reason.aim].format(
        color="" if reason.color is None else disease(reason.color),
        card="" if reason.card is None else CARD_NAMES[reason.card],
        role=reason.role,
        when=_WHEN.get(reason.turns, f" in {reason.turns} turns"),
    )

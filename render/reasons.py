"""The computer player's reasons, in words."""

from engine.advisor.player import Advice, Objection, Reason
from engine.advisor.player.intentions import Withdrawal
from engine.advisor.talk import Claim
from engine.pieces import CARD_NAMES
from engine.state import Position
from render.words import disease, listed

OBJECTIONS: dict[Objection, str] = {
    "lacks-card": "that card is not in the hand",
    "wastes-cure": "it breaks up a cure",
    "claimed": "a teammate asked to have that card kept",
}
_CLAUSES = {
    "win": "win{when}",
    "cure": "cure {color}",
    "collect": "bring the {role} closer to the {color} cure{s}",
    "hand over": "get the {card} card{s} to the {role}{when}",
    "reach station": "get the {role} to a station for the {color} cure{s}",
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
    "arrange": "make the coming infections do the least harm",
    "meet": "meet the {role} in {card}",
    "stand": "have the {role} well placed, in {card}",
    "stay": "stay in {card}, which no move improves on",
    "shed": "lose the card that will be missed least",
    "save": "save Events for when they do more",
    "draw": "get on to the draw, with no action left",
}
_CLAIMS = {
    "collect": "claim to {color}",
    "meet": "call to meet in {card}",
    "keep": "call to keep {card}",
    "leave": "claim to {card}",
}
_WHEN = {None: "", 0: "", 1: " next turn"}


def why(advice: Advice) -> str:
    """One short clause, such as "to cure 🔵 blue and keep Lagos from breaking out", or nothing."""
    alike: dict[object, list[Reason]] = {}
    for reason in advice.reasons:
        alike.setdefault((reason.aim, reason.role, reason.turns), []).append(reason)
    return f"to {listed(map(_clause, alike.values()))}" if alike else ""


def in_full(position: Position, advice: Advice) -> str:
    """The reasons, with the teammates' claims and the intentions that give way to them."""
    text = why(advice)
    if advice.against:
        text += f", despite {listed(_claim(position, claim) for claim in advice.against)}"
    if advice.withdrawn:
        dropped = dict.fromkeys(_withdrawal(position, each) for each in advice.withdrawn)
        text += f" ({'; '.join(dropped)})"
    return text


def why_not(own: Advice) -> str:
    """For a suggestion that is declined. `own` has the reasons that the suggestion lacks."""
    if own.reasons:
        return f"its own plan does more {why(own)}"
    return "its own plan leaves the team's cards and pawns better placed"


def _claim(position: Position, claim: Claim) -> str:
    subject = disease(claim.subject) if claim.kind == "collect" else CARD_NAMES[claim.subject]
    return f"the {position.roles[claim.seat]}’s {_CLAIMS[claim.kind].format(color=subject, card=subject)}"


def _withdrawal(position: Position, withdrawal: Withdrawal) -> str:
    intention, role = withdrawal.intention, position.roles[withdrawal.intention.seat]
    if intention.aim == "win":
        return "its earlier plan to win fell through"
    color, card = (intention.subject, None) if intention.aim == "reach station" else (None, intention.subject)
    plan = _clause([Reason(intention.aim, color, card, role)])
    return f"it drops its plan to {plan}" + ", since the card is gone" * withdrawal.impossible


def _clause(reasons: list[Reason]) -> str:
    """For reasons that differ only in their color or card."""
    first = reasons[0]
    return _CLAUSES[first.aim].format(
        color=" and ".join(disease(reason.color) for reason in reasons if reason.color is not None),
        card=" and ".join(CARD_NAMES[reason.card] for reason in reasons if reason.card is not None),
        role=first.role,
        s="s" * (len(reasons) > 1),
        when=_WHEN.get(first.turns, f" in {first.turns} turns"),
    )

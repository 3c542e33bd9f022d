"""The computer player's reasons, in words."""

from collections.abc import Iterable
from typing import assert_never

from engine.advisor.differences import Trait
from engine.advisor.talk import Claim
from engine.advisor.why import Aim, Reason, Why, Withdrawal
from engine.language import (
    Lazy,
    _,
    card_name,
    city_name,
    lazy_pgettext,
    listed,
    ngettext,
    pgettext,
    role_name,
)
from engine.state import Position
from render.words import disease, marked

_NOES = {
    "lacks-card": lazy_pgettext("why a computer says no", "that card is not in the hand"),
    "wastes-cure": lazy_pgettext("why a computer says no", "it breaks up a cure"),
    "claimed": lazy_pgettext("why a computer says no", "a teammate asked to have that card kept"),
    "unplayable": lazy_pgettext("why a computer says no", "it cannot be played"),
    "own-plan": lazy_pgettext(
        "why a computer says no", "its own plan leaves the team's cards and pawns better placed"
    ),
}
_AIMS: dict[Aim, Lazy] = {
    "cure": lazy_pgettext("aim, after “to”", "cure {colors}"),
    "keep": lazy_pgettext("aim, after “to”", "keep the {colors} cards together"),
    "prevent outbreak": lazy_pgettext("aim, after “to”", "keep {cities} from breaking out"),
    "treat": lazy_pgettext("aim, after “to”", "thin out the cubes in {cities}"),
    "eradicate": lazy_pgettext("aim, after “to”", "eradicate {colors}"),
    "guard": lazy_pgettext("aim, after “to”", "shield {cities}"),
    "approach": lazy_pgettext("aim, after “to”", "get within reach of {cities}"),
    "connect": lazy_pgettext("aim, after “to”", "open shuttle flights to {cities}"),
    "retrieve": lazy_pgettext("aim, after “to”", "have {event} ready again"),
    "help": lazy_pgettext("aim, after “to”", "set up the {role}’s turn"),
    "spare": lazy_pgettext("aim, after “to”", "spare {cities} this Infect step"),
    "remove": lazy_pgettext("aim, after “to”", "keep {cities} from being drawn again"),
    "arrange": lazy_pgettext("aim, after “to”", "make the coming infections do the least harm"),
    "meet": lazy_pgettext("aim, after “to”", "meet the {role} in {cities}"),
    "stand": lazy_pgettext("aim, after “to”", "have the {role} well placed, in {cities}"),
    "stay": lazy_pgettext("aim, after “to”", "stay in {cities}, which no move improves on"),
    "shed": lazy_pgettext("aim, after “to”", "lose the card that will be missed least"),
    "save": lazy_pgettext("aim, after “to”", "save Events for when they do more"),
    "draw": lazy_pgettext("aim, after “to”", "get on to the draw, with no action left"),
}
_CLAIMS = {
    "collect": lazy_pgettext("after “despite”", "the {role}’s claim to {color}"),
    "meet": lazy_pgettext("after “despite”", "the {role}’s call to meet in {city}"),
    "keep": lazy_pgettext("after “despite”", "the {role}’s call to keep {card}"),
    "leave": lazy_pgettext("after “despite”", "the {role}’s claim to {city}"),
}


def aims(reasons: Iterable[Reason]) -> str:
    """What follows "to", such as "cure 🔵 blue and keep Lagos from breaking out"."""
    alike: dict[object, list[Reason]] = {}
    for reason in reasons:
        alike.setdefault((reason.aim, reason.role, reason.turns), []).append(reason)
    return listed(map(_aim, alike.values()))


def purpose(reasons: Iterable[Reason]) -> str:
    """Empty without a reason."""
    # Translators: A purpose, "in order to". {aims} lists messages of the context "aim, after “to”".
    return _("to {aims}", aims=listing) if (listing := aims(reasons)) else ""


def explained(position: Position, why: Why | str) -> str:
    """One clause: the reasons, with the claims and intentions that give way to them, or why it says no."""
    if isinstance(why, str):
        return why
    if why.no == "own-plan" and why.reasons:
        return pgettext("why a computer says no", "its own plan does more to {aims}", aims=aims(why.reasons))
    if why.no:
        return _NOES[why.no]()
    text = purpose(why.reasons)
    if why.against:
        claims = listed(_claim(position, claim) for claim in why.against)
        text = _("{purpose}, despite {claims}", purpose=text, claims=claims)
    if why.withdrawn:
        dropped = dict.fromkeys(_withdrawal(position, each) for each in why.withdrawn)
        text = f"{text} ({'; '.join(dropped)})"
    if why.suggested_by is not None:
        role = role_name(position.roles[why.suggested_by])
        text = _("as the {role} suggested, {purpose}", role=role, purpose=text)
    return text


def _claim(position: Position, claim: Claim) -> str:
    subject = disease(claim.subject) if claim.kind == "collect" else card_name(claim.subject)
    role = role_name(position.roles[claim.seat])
    return _CLAIMS[claim.kind](role=role, color=subject, city=subject, card=subject)


def _withdrawal(position: Position, withdrawal: Withdrawal) -> str:
    intention, role = withdrawal.intention, position.roles[withdrawal.intention.seat]
    if intention.aim == "win":
        return _("its earlier plan to win fell through")
    color, card = (intention.subject, None) if intention.aim == "reach station" else (None, intention.subject)
    plan = aims([Reason(intention.aim, color, card, role)])
    if withdrawal.impossible:
        return _("it drops its plan to {aims}, since the card is gone", aims=plan)
    return _("it drops its plan to {aims}", aims=plan)


def _aim(reasons: list[Reason]) -> str:
    """For reasons that differ only in their color or card."""
    first, count = reasons[0], len(reasons)
    colors = listed(disease(reason.color) for reason in reasons if reason.color is not None)
    cards = listed(card_name(reason.card) for reason in reasons if reason.card is not None)
    role = role_name(first.role) if first.role else ""
    match first.aim:
        case "win":
            return _when(pgettext("aim, after “to”", "win"), first.turns)
        case "hand over":
            # Translators: An aim, after "to".
            aim = ngettext(
                "get the {cities} card to the {role}",
                "get the {cities} cards to the {role}",
                count,
                cities=cards,
                role=role,
            )
            return _when(aim, first.turns)
        case "collect":
            # Translators: An aim, after "to".
            return ngettext(
                "bring the {role} closer to the {colors} cure",
                "bring the {role} closer to the {colors} cures",
                count,
                role=role,
                colors=colors,
            )
        case "reach station":
            # Translators: An aim, after "to".
            return ngettext(
                "get the {role} to a station for the {colors} cure",
                "get the {role} to a station for the {colors} cures",
                count,
                role=role,
                colors=colors,
            )
    return _AIMS[first.aim](colors=colors, cities=cards, event=cards, role=role)


def _when(aim: str, turns: int | None) -> str:
    if not turns:
        return aim
    # Translators: {aim} is an aim after "to", such as "win". The result is one too.
    return ngettext("{aim} next turn", "{aim} in {n} turns", turns, aim=aim)


def set_apart(position: Position, trait: Trait) -> str:
    """A sentence on one of several hints."""
    subject, amount = trait.subject, trait.amount
    role = "" if trait.seat is None else role_name(position.roles[trait.seat])
    match trait.kind:
        case "cures":
            return pgettext("a hint", "It cures {color}.", color=disease(subject))
        case "builds":
            return pgettext("a hint", "It builds in {city}.", city=city_name(subject))
        case "does not build":
            return pgettext("a hint", "It builds no station in {city}.", city=city_name(subject))
        case "holds":
            return pgettext("a hint", "It leaves {card} with the {role}.", card=marked(subject), role=role)
        case "spends":
            return pgettext("a hint", "It spends {card}.", card=marked(subject))
        case "cubes" if not amount:
            return pgettext("a hint", "It clears {city}.", city=city_name(subject))
        case "cubes":
            # Translators: "It" is a hint.
            return ngettext(
                "It leaves {n} cube in {city}.",
                "It leaves {n} cubes in {city}.",
                amount,
                city=city_name(subject),
            )
        case "stands":
            return pgettext(
                "a hint", "It ends with the {role} in {city}.", role=role, city=city_name(subject)
            )
        case "cards left" if not amount:
            return pgettext("a hint", "It leaves you no {color} card.", color=disease(subject))
        case "cards left":
            # Translators: "It" is a hint.
            return ngettext(
                "It leaves you {n} {color} card.",
                "It leaves you {n} {color} cards.",
                amount,
                color=disease(subject),
            )
        case "flight" if not amount:
            return pgettext("a hint", "It gives up the charter flight from {city}.", city=city_name(subject))
        case "flight":
            # Translators: "It" is a hint.
            return ngettext(
                "It gives up the flight to {city}, {n} step away.",
                "It gives up the flight to {city}, {n} steps away.",
                amount,
                city=city_name(subject),
            )
        case "drawn next":
            return pgettext("a hint", "The next Infect step draws {city}.", city=city_name(subject))
        case _:
            assert_never(trait.kind)

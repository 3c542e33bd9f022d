"""A cardboard position as it was typed, read statement by statement."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from engine.language import _, card_name, lazy
from engine.names import fold
from engine.parsing.cardboard.cubes import cubes_in
from engine.parsing.cardboard.players import counted, named_apart, pawn_and_hand, uncolored
from engine.parsing.cardboard.statements import TITLES, Subject, check_words, statements
from engine.parsing.cardboard.words import BadPosition, Heading, Term, runs, shape, without
from engine.pieces import DIFFICULTIES, Card, Role
from engine.world import City, Color

_LISTS = {
    **dict.fromkeys((Heading.STATIONS, Heading.INFECTION_DISCARDS, Heading.ON_TOP), ("Cc", "Lagos, Delhi")),
    **dict.fromkeys((Heading.PLAYER_DISCARDS, Heading.REMOVED), ("CcE", "Forecast, Lima")),
    **dict.fromkeys((Heading.CURED, Heading.ERADICATED), ("K", "red, blue")),
    Heading.STORED: ("E", "Airlift"),
}
_ONLY_ONE = {
    "Player": lazy("There is only one Player card {card}, and it is in line {line} already."),
    "Infection": lazy("There is only one Infection card {card}, and it is in line {line} already."),
}


class Sheet:
    def __init__(self, terms: list[Term]) -> None:
        self.pawns: dict[Role, City] = {}  # In turn order.
        self.hands: dict[Role, list[Card]] = {}
        self.up: set[Role] = set()
        self.cubes: dict[tuple[City, Color], int] = {}
        self.listed: dict[Heading, list[int]] = {heading: [] for heading in Heading}
        self.layers: list[list[City]] = []  # One for each "On top", top first.
        self.lines: dict[Subject, int] = {}  # Where each first stands.
        self.player_cards: dict[Card, int] = {}  # Those that are named, each with its line.
        self.infection_cards: dict[City, int] = {}
        # Each number drawn, with the total, that agrees with all that is said.
        self.epidemics = [(drawn, total) for total in DIFFICULTIES.values() for drawn in range(total + 1)]
        self._people: dict[str, Role] = {}
        self._problems: list[tuple[int | None, str]] = []
        self._seat(said := statements(terms))
        for subject, statement in said:
            if not isinstance(subject, Role) and runs(statement, r"[^s\W]"):
                with self._noting():
                    self._read(subject, without(statement, r"^\W+|s"))
        if self._problems:
            raise BadPosition(sorted(self._problems))
        self.cured = {*self.listed[Heading.CURED], *self.listed[Heading.ERADICATED]}

    def count(self, heading: Heading) -> int:
        return next(iter(self.listed[heading]), 0)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except BadPosition as refusal:
            self._problems += refusal.problems

    def _seat(self, said: list[tuple[Subject, list[Term]]]) -> None:
        """All that is said of one role is read together, wherever it stands."""
        about, seats = dict[Role, list[Term]](), dict[Role, int]()
        for (above, before), (role, terms) in pairwise(said):
            if isinstance(role, Role):
                if above is Heading.PLAYERS and runs(before, "^s"):  # "Player 1: Ana", above her role.
                    terms = without(before, "[()]") + terms
                if any(run[-1].value is Heading.TURN for run in runs(terms, r"R.*H")):  # "(her turn)"
                    self.up.add(role)
                    terms = without(terms, r"\(?H\)?(?=\W*$)")
                with self._noting():
                    name, rest = named_apart([term for term in terms if term.value is not Heading.PLAYERS])
                    self._people |= {"".join(map(_person, person)): role for person in runs(name, "[ucCm]+")}
                    seats.update((role, int(seat.text[-2:])) for seat in without(name, "[^s]"))
                    if not runs(about.get(role, []), "[CcE]"):  # A bare mention settles no turn order.
                        about.pop(role, None)
                    about.setdefault(role, runs(name, "R")[0]).extend(rest)
        for role in sorted(about, key=lambda role: seats[role] if len(seats) == len(about) else 0):
            first, *terms = about[role]
            with self._noting():
                own = [it for it, _verb in runs(terms, "[cum][hi]") if self._people.get(_person(it)) is role]
                terms = [term for term in terms if all(term is not it for it in own)]  # "Jo has Lima"
                for person in (term for term in without(terms, "[^cum]") if _person(term) in self._people):
                    raise person.refused(
                        _("{word} is a person. Begin what is said of them with their role.", word=person.word)
                    )
                self.pawns[role], hand = pawn_and_hand(role, first, terms)
                self.hands[role], self.lines[role] = self._once(hand, "Player"), first.line

    def _read(self, heading: Heading | None, whole: list[Term]) -> None:
        self.lines.setdefault(heading, whole[0].line)
        drawn = Heading.EPIDEMICS if heading in (Heading.PLAYER_DISCARDS, Heading.REMOVED) else heading
        terms = [term for term in whole if term.kind != "H" or term.value not in (heading, drawn)]
        if heading is None:
            check_words(terms, r"\w", "")
            raise whole[0].refused(
                _(
                    "{word} needs a role or a heading before it, such as “{heading}”.",
                    word=whole[0].word,
                    heading="Cubes:",
                )
            )
        if heading in _LISTS:
            self._list(heading, whole, terms)
        elif heading is Heading.CUBES:
            cubes_in(terms, self.cubes)
        elif heading is Heading.EPIDEMICS:
            self._count_epidemics(terms)
        elif heading is Heading.TURN:
            for *_before, stray in runs(terms, "R.*\n[Cc]"):
                self._read(None, [stray])
            others = [term for term in terms if _person(term) not in self._people]
            check_words(without(others, r"^[t\W]*N"), "Rl", "Turn: Medic")
            self.up |= {self._people.get(_person(term), term.value) for term in without(terms, "[^RucCm]")}
        elif heading is not Heading.PLAYERS or not runs(whole, r"^(H\W*i\W*h|\W*[ucCm]*)\W*$"):
            check_words(terms, "Nnihodt" + "l" * (heading is not Heading.OUTBREAKS), f"{TITLES[heading]}: 2")
            self.listed[heading] += (term.value or 0 for term in without(terms, "oN|[^Nn]"))
            if len(set(self.listed[heading])) > 1:
                raise whole[0].refused(_("Give one number for “{heading}”.", heading=TITLES[heading]))

    def _list(self, heading: Heading, whole: list[Term], terms: list[Term]) -> None:
        kinds, example = _LISTS[heading]
        terms = uncolored(terms)
        if kinds == "K" and runs(without(terms, r"\W"), "^(K[yn])+$"):  # "red ✅ blue ❌"
            terms = without(without(terms, r"\W"), "Kn|y")
        check_words(terms, kinds + "Nnih", f"{TITLES[heading]}: {example}")
        two_sided = runs(whole, "[CcE][^H]*H(?=.*[CcE])|^[CcE][^H]*;[^H]*H")
        if any(run[-1].value is heading for run in two_sided) or runs(terms, "[Cc]:[CcE]"):
            raise whole[0].refused(
                _(
                    "It is not clear what this list holds. Begin it “{heading}”.",
                    heading=TITLES[heading] + ":",
                )
            )
        things = counted(terms, kinds)
        self.listed[heading] += (term.value for term in things)
        if heading in (Heading.PLAYER_DISCARDS, Heading.STORED, Heading.REMOVED):
            self._once(without(things, "[Cc]") if heading is Heading.REMOVED else things, "Player")
        if heading in (Heading.INFECTION_DISCARDS, Heading.ON_TOP, Heading.REMOVED):
            cities = self._once(without(things, "E"), "Infection")
            self.layers += [cities] * (heading is Heading.ON_TOP)

    def _count_epidemics(self, terms: list[Term]) -> None:
        """A number that is not marked as drawn, left or the total may be the first or the last of these."""
        check_words(terms, "NnDodltih", "Epidemics: 1 of 5")
        for said in runs(without(terms, "^t[-,]|[-:ih)]|(?<=:)\n|[(,](?=o)"), r"Dt?|[^D\W]+"):
            if not runs(said, "^(Dt?|([dlt]*[Nn]|[Nn][dlt]+)|[dl]?[Nn][dl]?oNt?[dl]?)$"):
                raise said[0].refused(
                    _("Write the Epidemics drawn, and their total: “{example}”.", example="Epidemics: 1 of 5")
                )
            (n, *of), kinds = (term.value or 0 for term in without(said, "[^NnD]")), shape(said)
            for drawn, total in self.epidemics[:]:
                meant = {"l": total - drawn, "d": drawn, "o": drawn, "t": total, "D": total}
                marked = [meant[kind] for kind in meant if kind in kinds]
                if n not in (marked[:1] or [drawn, total]) or of not in ([], [total]):
                    self.epidemics.remove((drawn, total))

    def _once(self, cards: list[Term], deck: str) -> list[Card]:
        seen = self.player_cards if deck == "Player" else self.infection_cards
        for card in cards:
            if card.value in seen:
                raise card.refused(_ONLY_ONE[deck](card=card_name(card.value), line=seen[card.value]))
            seen[card.value] = card.line
        return [card.value for card in cards]


def _person(term: Term) -> str:
    return "me" if term.kind == "m" else fold(term.text)

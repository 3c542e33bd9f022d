"""Cuts a typed position into statements, each about one role or one heading."""

import re
from typing import TypeAlias

from rapidfuzz import fuzz

from engine.language import _, card_name, lazy, listed
from engine.names import CARD, ROLE, Names, fold
from engine.parsing.cardboard.words import Heading, Term, runs, shape, without
from engine.pieces import Role

Subject: TypeAlias = Heading | Role | None
TITLES = {heading: heading.replace("_", " ").capitalize() for heading in Heading}
_KNOWN = Names("word", {name: name for name in (*TITLES.values(), *ROLE.things, *CARD.things)})
_TITLE = re.compile("pandemic|game|board|stat[eu]|position|session|save|table|setup|tracks|discards|day$")
_PIECE = r"[^,&;H]*(H:[^,&;H]+(?=H:)|H[^,&;H]*N-(?=.*H))|[^,&;(]+(?=\(NH|\(H:E\))|[^,&;]+.?|."
"""It ends with its mark, or where "Outbreaks: 1 Epidemics: 2" lacks one."""
_STRAY = r"([.\n][cu][,\n]|[;.][cC],|\.C\n|(?<=[^\n][CcE])\n+C\n)R\Z|([.\n][Cc][,&]?\n|;[Cc];)[Cc]\Z"
"""Before a role it may be a person, and before "Lima has a lab" the start of that list."""
_WHICH = {
    # Translators: The two headings in quotes are typed, and stay English.
    "discard": lazy("Which pile is {word}? Write “Player discards:” or “Infection discards:”."),
    # Translators: The two headings in quotes are typed, and stay English.
    "infection": lazy("Which does {word} mean: “Infection discards:”, or the cards “On top:” of the deck?"),
    "cured": lazy("List only the diseases that are cured, and leave the others out."),
    "order": lazy("Leave {word} out, and put the players' lines in turn order."),
}


def statements(terms: list[Term]) -> list[tuple[Subject, list[Term]]]:
    """A piece that names a subject begins one. All else goes on with the last, also in a new line."""
    said: list[tuple[Subject, list[Term]]] = [(None, [])]
    for sentence in runs(terms, r"[^.\n]*[.\n]"):
        waiting, fresh = list[Term](), True  # Its start belongs to its subject: "Lima and Paris have labs".
        for piece in runs(sentence, _PIECE):
            if (subject := _subject(piece, said[-1][0])) and _begins(subject, piece, *said[-1], fresh):
                for stray in runs(said[-1][1] + (waiting + piece)[:1], _STRAY):
                    term = without(stray, r"\W")[0]
                    raise term.refused(
                        _("Does {word} go with what is before it, or after it?", word=term.word)
                    )
                said.append((subject, []))
            waiting += piece
            if subject or not fresh:
                said[-1][1].extend(waiting)
                waiting, fresh = [], False
        titled = [_TITLE.search(fold(term.text)) for term in without(waiting, r"\W")]
        is_title = not runs(waiting, "[CEK]") and (any(titled) or not runs(waiting, "[Nih]|:\\w"))
        if titled and (all(titled) or (is_title and not any(subject for subject, _terms in said))):
            said.append((None, []))
        else:
            said[-1][1].extend(waiting)
    return said


def _subject(piece: list[Term], above: Subject) -> Subject:
    named: dict[str, Subject] = {term.kind: term.value for term in reversed(piece)}
    if (named.get("H") is Heading.TURN and not runs(piece, "R.*[CEih]")) or runs(piece, r"^Rl\W"):
        return Heading.TURN
    if named.get("H") is Heading.EPIDEMICS and above in (Heading.PLAYER_DISCARDS, Heading.REMOVED):
        return Heading.EPIDEMICS if runs(piece, "[NnD:]") else None  # At many tables, a drawn one lies there.
    if "R" in named or "H" in named or "D" in named:
        return named.get("R") or named.get("H") or Heading.EPIDEMICS
    if runs(piece, "^(s?K.*(N.*[Cc]|[Cc].*N)|[Cc].*(N-?K|K-?N)|NKi[Cc]|K:n?\n)"):
        return None if "n" in named and above is Heading.CURED else Heading.CUBES
    return Heading.PLAYERS if runs(piece, r"^s[-:(][ucCm]*\)?\n|^s\n") else None  # "Player 1: Ana"


def _begins(subject: Subject, piece: list[Term], above: Subject, before: list[Term], fresh: bool) -> bool:
    """Where it is unclear to which subject a name belongs, both get into one statement, which is refused."""
    kinds = shape(without(piece, r"\W"))
    if kinds == "R" and above is Heading.TURN:
        return fresh and not runs(before, r"^H:?\s*$")
    if subject is above:
        return fresh and (subject is not Heading.CUBES or kinds[0] == "H")
    unclear = (kinds in ("H", "R") or kinds[0] in "CE") and runs(before, "[CcE].*[,&]$")
    return fresh or not unclear or (subject, kinds) == (Heading.STORED, "EH")


def check_words(terms: list[Term], allowed: str, example: str) -> None:
    """Refuses the first term that is no mark and of none of these kinds, or is cut too short to be sure."""
    for run in sorted(runs(terms, "c?u|x"), key=lambda run: run[-1].text == "to"):  # "Los Angles" is one run.
        term = run[-1]._replace(text=" ".join(term.text for term in run))
        if (card := CARD.meant(typed := fold(term.text))) is not None:
            raise term.refused(
                _(
                    "{word} may be a person or a word. If it is {card}, write that.",
                    word=term.word,
                    card=card_name(card),
                )
            )
        for cause in (cause for word, cause in _WHICH.items() if word in typed):
            raise term.refused(cause(word=term.word))
        close = [it for it in _KNOWN.matching(typed) if fuzz.ratio(typed, fold(it)[: len(typed) + 1]) > 72]
        guess = (
            _("Did you mean {names}?", names=listed(close[:2], "or"))
            if close
            else _("Leave it out, or say it another way.")
        )
        raise term.refused(" ".join((_("{word} is nothing that I know here.", word=term.word), guess)))
    for (term,) in runs(terms, rf"[^{allowed}\W]"):
        if term.kind in "HR":
            raise term.refused(_("{word} needs a line of its own.", word=term.word))
        raise term.refused(_("{word} does not fit here. Write “{example}”.", word=term.word, example=example))
    for (term,) in runs(terms, "c(?=[CcE])|(?<=[CE])c"):
        raise term.refused(_("If {word} is short for a city, set it off with a comma.", word=term.word))

"""A typed position as terms. Each has a letter for its kind, so that a grammar is a regular expression.

H heading, R role, C city, c city cut short, E Event, K color, N number, D difficulty, u unknown; and _KINDS.
"""

import re
import unicodedata
from enum import StrEnum
from typing import Any, NamedTuple

from engine.language import _, pgettext
from engine.names import CARD, COLOR, ROLE, fold
from engine.parsing.tokens import DOT_COLORS, tokens
from engine.pieces import DIFFICULTIES, EVENTS
from engine.refusal import Refusal

Heading = StrEnum(
    "Heading",
    "TURN ACTIONS CUBES STATIONS CURED ERADICATED OUTBREAKS EPIDEMICS INFECTION_RATE PLAYER_DISCARDS "
    "INFECTION_DISCARDS ON_TOP STORED REMOVED CARDS_LEFT PLAYERS",
)
_PILE = "disc(ard(s|ed)?)?( piles?| cards)?"
_DISCARDS = rf"{{0}}( deck| cards?)? {_PILE}|{_PILE}( \(| -)? {{0}}( cards| \))?"
_HEADINGS = {
    Heading.TURN: "(whose |next )?turn|(active|next) player|(up )?next( up)?|up|starts|begins|now playing|go|"
    "current (turn|player|:)|active|(next )?to (move|play|act|start)|(goes|moves?)( first)?",
    Heading.ACTIONS: "actions?",
    Heading.CUBES: "(disease |infection )?cubes?|diseases|infections|infected( cities)?|board :",
    Heading.STATIONS: "(research )?(stations?|cent(er|re)s?|labs?)|rs",
    Heading.CURED: r"(diseases )?cure[sd]?( diseases)?( found| discovered)?( for)?|\( eradicated \)",
    Heading.ERADICATED: "(cured and |diseases )?eradicated( diseases)?",
    Heading.OUTBREAKS: "outbreaks?|obs?",
    Heading.EPIDEMICS: "epi(demic)?s?( cards?)?|difficulty",
    Heading.INFECTION_RATE: "(infection )?rate",
    Heading.PLAYER_DISCARDS: _DISCARDS.format("players?"),
    Heading.INFECTION_DISCARDS: _DISCARDS.format("inf(ection)?"),
    Heading.ON_TOP: "(on )?top( of( the)?( infection)? deck)?",
    Heading.STORED: "stored( event| card)?|on( his| her| their| my| the)? role card",
    Heading.REMOVED: "removed( from( the)? game)?|out of( the)? game",
    Heading.CARDS_LEFT: "cards (left|remaining)( in( the)?( player)? deck)?|(player |draw )?(deck|pile)",
    Heading.PLAYERS: "players?|roles?|pawns|locations|(player )?hands",
}
_KINDS = {
    "": "the|an?|is|are|it|we|s?he|they|her|his|our|there|been|so far|yet|now|currently|only|also|just|x|as|"
    r"pawn|disease|number of|count(er)?|track|marker|level|standing|built|found|plays?|playing|located|"
    r"stands|sits|contains|who|cities|about|on( the)? board|discovered|(others|rest)( are)? not|"
    r"\( (event|played|used|not eradicated) \)|no( (blue|yellow|black|red|or))+ cubes|its|their|any(thing)?|"
    "hey|hi|ok(ay)?|please|thanks|thank you|lol|set( this| it| us)? up",
    "i": "(still )?(in|at)|on|location|city|position|@|📍",
    "h": "has|have|holds?|holding|with|w /|got|(cards )?(in )?hand|(city )?cards?|events?",
    "l": "(left|remaining|remain|still|more)( in( the)? deck)?|to (go|come)",
    "x": "(turn |player )?order|infection (deck|pile|cards)|discard(s| pile)?|(not |un)cured :|[?~]",
    "d": "drawn|drew|had|happened|resolved|seen|done|hit|pulled",
    "t": "(in )?total|(in( the)? |pandemic )?game|pandemic|play(ing)? with",
    "y": "yes|[✅✔✓☑]",
    "n": "no|not|n / a|haven ['’] t|none|nothing|empty|[❌✖✗✘]",
    "s": r"(player|seat|p) \d\d?",
    "m": "i|me|my|i am",
}
_KINDS |= {"o": "(out )?of", "e": "each", "b": "played by", "&": r"and|but|plus|\+", "(": r"[(\[]"}
_KINDS |= {")": r"[)\]]", ",": "[,/·•]", ";": ";", ".": "[.!]", ":": "[:=]", "-": "[-|>\t]"}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_PHRASES: list[tuple[re.Pattern[str], str, Any]] = [
    *((re.compile(ways), "H", heading) for heading, ways in _HEADINGS.items()),
    *((re.compile(ways), kind, None) for kind, ways in _KINDS.items()),
    *((re.compile(word), "N", number) for number, word in enumerate(_NUMBERS)),
    *((re.compile(word), "D", total) for word, total in {**DIFFICULTIES, "normal": 5, "intro": 4}.items()),
]
_NO_CARD = re.compile(  # People and plain words that begin a name. The rarer ones count only with a capital.
    "(?i:lon|tai|kara?|chen?|mum|mia|mila|mani?|pari|riya|shan|santi|jaka|johan+e?s?|peter?s?|cal|sai|"
    "gran|joanna|sol|edo|kaira|riad|sidney|for|new|was)|Cai|Chi|Con|Del|Di|Grant|Jak|Kin|Lim|Mad|Seo|Syd"
)
_LONGEST_PHRASE, _MOST_PROBLEMS = 7, 6


class BadPosition(Refusal):
    """The message has a line for each problem, with the number of the typed line that it is in."""

    def __init__(self, problems: list[tuple[int | None, str]]) -> None:
        self.problems = problems
        shown = (
            _("Line {line}: {cause}", line=line, cause=cause) if line else cause
            for line, cause in problems[:_MOST_PROBLEMS]
        )
        super().__init__("\n".join(shown))


class Term(NamedTuple):
    kind: str
    value: Any
    text: str
    line: int

    @property
    def word(self) -> str:
        """As a message quotes it: letters and digits only, which cannot become markup."""
        if self.text.replace(" ", "").isalnum():
            return _("“{text}”", text=self.text[:30])
        return pgettext("a typed symbol, in the place {word}", "A sign")

    def refused(self, cause: str) -> BadPosition:
        return BadPosition([(self.line, cause)])


def shape(terms: list[Term]) -> str:
    return "".join(term.kind for term in terms)


def runs(terms: list[Term], pattern: str) -> list[list[Term]]:
    return [terms[slice(*found.span())] for found in re.finditer(pattern, shape(terms), re.DOTALL)]


def without(terms: list[Term], pattern: str) -> list[Term]:
    gone = {at for found in re.finditer(pattern, shape(terms)) for at in range(*found.span())}
    return [term for at, term in enumerate(terms) if at not in gone]


def terms_of(text: str, line: int) -> list[Term]:
    """Of one line, with its end, and without the words and signs that say nothing."""
    if re.search(r"[:=]\s*[-−]\d|\d\.\d(?![\d.])", text):
        raise BadPosition([(line, _("Numbers here are whole, and none is negative."))])
    text = re.sub(r"(?<=\d) ?/ ?(?=[4-8])", " of ", text)  # No city has that many cubes.
    text = re.sub(r"(?i)\b([dl])['’](?=\w)", r"\1", text)  # A French name may have an elision.
    typed = tokens(re.sub(r"^\W*(\d\d?)[.)]\s", r"seat \1 ", text))
    words = [fold(token) if token.isalnum() else DOT_COLORS.get(token, token) for token in typed]
    terms, at = list[Term](), 0
    while at < len(words):
        for end in range(min(len(words), at + _LONGEST_PHRASE), at, -1):
            if found := _meaning(typed[at], words[at:end], words[max(at - 2, 0) : at], words[end : end + 1]):
                break
        kind, value = found or ("" if unicodedata.category(typed[at][0])[0] in "PSC" else "u", None)
        terms += [Term(kind, value, " ".join(typed[at:end]), line)] if kind else []
        at = end
    return [*without(terms, "^[-,]+|-+$"), Term("\n", None, "", line)]


def _meaning(typed: str, words: list[str], last: list[str], coming: list[str]) -> tuple[str, Any] | None:
    phrase, before, after = " ".join(words), "".join(last[-1:]), "".join(coming)
    listed = phrase in ("at", "is", "grant") and before in (",", ":") and not after.isalpha()  # Cards.
    if not listed and (known := next((each for each in _PHRASES if each[0].fullmatch(phrase)), None)):
        return known[1:]
    if not phrase.replace(" ", "").isalpha() or phrase.endswith(" in"):  # "Cont in" begins no role.
        return ("N", int(phrase)) if phrase.isdecimal() and len(phrase) < 4 else None
    placed = listed or (before == "in" and after != "hand")  # "in lon" is London.
    if len(words) == 1 and _NO_CARD.fullmatch(typed) and not placed:
        return None
    card, role = CARD.meant(phrase), ROLE.exact(phrase.removesuffix("s")) or ROLE.meant(phrase)
    acts = "turn" in (*last, after) or (not before and after in ("in", "at", "is", "has"))  # "res" is both.
    if role and len(phrase) > 1 and (card is None or acts):
        return "R", role
    if card is None or COLOR.whole(phrase) is not None:
        return None if (color := COLOR.meant(phrase)) is None else ("K", color)
    cut = CARD.whole(phrase) is None
    if cut and not placed and phrase != "st" and len(phrase) < 3 + (before == "with" or not before + after):
        return None  # As likely a person: "Lima; Bo".
    return "E" if card in EVENTS else "c" if cut else "C", card

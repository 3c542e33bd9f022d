"""Where a pawn stands and what its player holds. Only a word or a mark tells the two apart."""

from engine.language import _, role_name
from engine.parsing.cardboard.statements import check_words
from engine.parsing.cardboard.words import Term, runs, without
from engine.pieces import Role
from engine.world import COLOR_OF, City

_NAMED = r"^[-:s\n]*[ucCm]{0,3}[-:,(\n]*R\)?(\([ucm]{1,2}(\)|,(?=i))|[,(]?b[ucCm]\)?|[-:,]?[um](?=.*i.*h))?"
_PLACES = (
    r"i[-:(]*[Cc]",  # "in Paris"
    r"^\(C(?=\))",  # "Medic (Paris): Lima"
    r"^[-:,\n]*C(?=[-:,;.(\n]*h)",  # "Medic: Paris, cards: Lima"
    r"^[-:]?C(?=(\n?[-:]|\()(n|[CcE]([,&]+[CcE])+)[).]*\n)",  # "Medic: Paris (Lima, Cairo)"
    r"^(-C(?=[-:][CcE]\n)|,?C(?=:))",  # "Medic - Paris - Lima"
)
_UNCLEAR = (
    r"@(&[CcE]|,c)|Ei"  # "in Los Angeles, Cali", "Airlift on the role"
    r"|^[^h]*[CcE].*h.*[CcE]|[CcE][h:][-:]*[CcE]"  # "Jo has Lima", "Jo: Lima"
    r"|[CcE].*@.*[CcE]|^\W*[Cc]\W*@"  # "Medic: Jo, in Paris"
    r"|^\(C\)|@\([Cc]\).*[CcE]|^\(@\)(\(|\W*[Cc][-:(])"  # "Medic (Sydney) - Paris - Lima"
)


def named_apart(terms: list[Term]) -> tuple[list[Term], list[Term]]:
    """The role with its person's name, as in "Jo (Medic)" or "Medic (Jo)", and what is said of it."""
    if not (named := runs(terms, _NAMED)):
        check_words(runs(terms, "^[^R]*")[0], r"\w", "")
        raise terms[0].refused(_("Begin a player's line with the role."))
    return named[0], terms[len(named[0]) :]


def pawn_and_hand(role: Role, first: Term, terms: list[Term]) -> tuple[City, list[Term]]:
    example, terms = f"{role} in Paris: Lima, Cairo", uncolored(without(terms, "s"))
    check_words(terms, "CcENihn", example)
    if not (place := next((place for place in _PLACES if runs(terms, place)), None)):
        raise first.refused(
            _(
                "Say where the {role} is, with “{keyword}”: “{example}”.",
                role=role_name(role),
                keyword="in",
                example=example,
            )
        )
    *_before, pawn = runs(terms, place)[0]
    rest = without([term._replace(kind="@") if term is pawn else term for term in terms], "i[-:(]*(?=@)")
    for *_before, again in runs(rest, _PLACES[0]):
        raise again.refused(
            _(
                "The {role} is in {city} already. Begin each player's line with a role.",
                role=role_name(role),
                city=pawn.text,
            )
        )
    twice = any(run[2].value == pawn.value for run in runs(rest, r"@(,C|\(C\))"))  # "in New York (NYC)"
    if twice or runs(rest, _UNCLEAR):
        raise pawn.refused(
            _(
                "It is not clear which of these are the {role}'s cards. Write “{example}”.",
                role=role_name(role),
                example=example,
            )
        )
    return pawn.value, counted(rest, "CcE")


def uncolored(terms: list[Term]) -> list[Term]:
    """Without the colors that only decorate a card: "🟡 Lima", "Lima (yellow)"."""
    for run in runs(terms, r"[Cc]\(K\)|K:?[Cc]|[Cc]K"):
        city, color = runs(run, "[Cc]")[0][0], runs(run, "K")[0][0]
        if COLOR_OF[city.value] == color.value:
            terms = [term for term in terms if term is city or all(term is not each for each in run)]
    return terms


def counted(terms: list[Term], kinds: str) -> list[Term]:
    """The things in a list that may say how long it is: "2 stations: Atlanta, Paris", "no cures"."""
    things = without(terms, f"[^{kinds}]")
    for *_before, term in runs(terms, r"[CcE](\(|[,&][CcE]+[-;.])[Cc](?=\W*$)"):  # "Lima, Cairo; Sydney"
        raise term.refused(
            _("{word} stands apart from its list. Join it with a comma, or leave it out.", word=term.word)
        )
    for *_before, term in runs(terms, f"[{kinds}].*?N|N(?=[,&;])"):
        raise term.refused(
            _("{word} does not fit in this list. Write out the names, or add a heading.", word=term.word)
        )
    for term in without(terms, "[^Nn]"):
        if (term.value or 0) != len(things):
            raise term.refused(
                _(
                    "This says {word}, and names {number}. The names alone will do.",
                    word=term.word,
                    number=len(things),
                )
            )
    return things

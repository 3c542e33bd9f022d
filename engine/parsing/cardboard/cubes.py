"""Lists of cubes: "Paris 3", "3 Paris", "Milan 2, 1 black" and "3 cubes in Paris and Lima"."""

import re

from engine.infection import CITY_LIMIT
from engine.language import _, city_name, color_name, ngettext
from engine.parsing.cardboard.statements import check_words
from engine.parsing.cardboard.words import BadPosition, Term, runs, shape, without
from engine.world import COLOR_OF, City, Color

_AMOUNTS = r"N(?:[-:(]?K)?(?:[,&]?NK)*|K[-:(]?N(?:[,&]?K:?N)*"
_PART = re.compile(
    rf"(?P<color>h?K(?:[-:i]+n?|n|(?<![^\n:]K)(?=\n)|(?=N?[-:i]*C)))"
    rf"|(?P<cities>C(?:[,&]+C)*(?=h|N?K?e|:NK?\n)|C)[-:(hi]*(?P<behind>{_AMOUNTS})e?(?=[,&;.\n]|(?<=N)C)"
    r"|h?(?P<ahead>NK?(?:&?NK)*)e?(?:(?P<all>[-:i]+n?|(?<=N)(?<![^\n]N)(?=\nC))|C(?=N|K:)|(?=C))"
    r"|(?P<city>C)(?=[,&;.\nCN])"
    r"|[-:,&;.\nn]"
)


def cubes_in(terms: list[Term], placed: dict[tuple[City, Color], int]) -> None:
    """A "Black:" or "3:" holds for the rest of its line. Alone on one, it holds until the next such."""
    check_words(terms, "CcKNihen", "Cubes: Lagos 3, Milan 1 black")
    terms = without(terms, r"\)")
    kinds, at = shape(terms).replace("c", "C") + "\n", 0
    color, color_ends, shared, shared_ends = None, 0, list[Term](), 0
    while at < len(kinds):
        part = _PART.match(kinds, at)
        if not part or (re.search("[,&]", part["behind"] or "") and re.match("[,&]N", kinds[part.end() :])):
            raise _unclear(terms[at])
        own, at = terms[slice(*part.span("behind"))], part.end()
        if part["color"]:
            color = terms[kinds.index("K", part.start())].value
            color_ends = _reach(kinds, at) if re.search("[-:i\n]", kinds[part.start() : at + 1]) else at + 2
        elif part["ahead"]:
            shared = terms[slice(*part.span("ahead"))]
            shared_ends = at + 1 if part["all"] is None else _reach(kinds, at)
        elif own and part.start() < shared_ends:
            if part["cities"] != "C" or runs(own, "^(N.?K|K.?N)$"):  # "2: Milan (1 black)"
                raise _unclear(own[0])
            shared_ends = 0
        for city in (term for term in terms[part.start() : at] if term.kind in "Cc"):
            name, usual = city_name(city.value), COLOR_OF[city.value]
            if not own and part.start() >= shared_ends:
                if kinds[at] in "NC":
                    raise _unclear(city)
                raise city.refused(_("Say how many cubes {city} has.", city=name))
            amounts = own or shared
            for amount in runs(amounts, "K[^N]*N" if amounts[0].kind == "K" else "N([-:(]?K)?"):
                said = {term.kind: term.value for term in amount}
                paint = said.get("K", usual if color is None or (city.value, color) in placed else color)
                if "K" not in said and paint != usual and at > color_ends:
                    raise city.refused(
                        _(
                            "Say whether {city} has {color} or {other_color} cubes.",
                            city=name,
                            color=color_name(usual),
                            other_color=color_name(paint),
                        )
                    )
                if (city.value, paint) in placed:
                    raise city.refused(
                        _(
                            "The {color} cubes of {city} are given twice. Name any other color.",
                            color=color_name(paint),
                            city=name,
                        )
                    )
                if said["N"] > CITY_LIMIT:
                    raise city.refused(
                        ngettext(
                            "{city} has {n} {color} cube, and a city holds at most 3.",
                            "{city} has {n} {color} cubes, and a city holds at most 3.",
                            said["N"],
                            city=name,
                            color=color_name(paint),
                        )
                    )
                placed[city.value, paint] = said["N"]


def _unclear(term: Term) -> BadPosition:
    example = "Lagos 3, Milan 2, Milan 1 black"
    return term.refused(
        _("It is not clear which cubes are whose. Write them like “{example}”.", example=example)
    )


def _reach(kinds: str, at: int) -> int:
    """Where a "Black:" that ends at this place stops holding."""
    end = re.compile(r"[;.]|(?<![,&])\n").search(kinds, at)
    return end.start() if end and kinds[at] != "\n" else len(kinds)

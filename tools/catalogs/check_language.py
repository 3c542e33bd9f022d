"""What is wrong with a language as a whole: its names, its board, its rules reference and its commands."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from babel.messages.catalog import Catalog
from msgspec.structs import replace

from bot.discord.command_mentions import CONTENT_LIMIT
from bot.discord.commands import translating
from bot.features.help.help import help_page
from engine.deal import deal
from engine.language import city_name, role_name, spoken
from engine.names import CARD, COLOR, ROLE, shown
from engine.pieces import Role
from engine.refusal import Refusal
from engine.view import view
from engine.world import ALL_CITIES, CITIES, CITY_NAMES, COLOR_OF, COLORS
from render import rulebook
from render.board import sprites
from render.board.layout import KEY_AREA, NOTICE_AREA, Box
from render.board.news import News
from render.board.pieces import arrange
from render.board.sketch import has_letter
from tools.catalogs.places import is_attested

COMMAND_LIMIT = 8000


def language_problems(catalog: Catalog) -> Iterator[str]:
    """Of the language being spoken."""
    yield from name_problems()
    yield from _letters(catalog)
    yield from collisions()
    for topic in map(rulebook.Topic.translated, rulebook.TOPICS):
        if rulebook.search(topic.title)[0] != topic:
            yield f"the rule {topic.title!r} is not found by its title"
    if (length := len(help_page(newcomer=True).text)) > CONTENT_LIMIT:
        yield f"`/pandemic help` has {length} characters, and Discord takes {CONTENT_LIMIT}"
    for command, length in translating.lengths().items():
        if length > COMMAND_LIMIT:
            yield f"/{command} has {length} characters, and Discord takes {COMMAND_LIMIT}"


def name_problems() -> Iterator[str]:
    for names in (CARD, COLOR, ROLE):
        for english, thing in names.things.items():
            try:
                if names.find(shown(english)) != thing:
                    yield f"typing {shown(english)!r} gives something other than {english}"
            except Refusal:
                yield f"typing {shown(english)!r} does not give {english}"
    for city, english in enumerate(CITY_NAMES):
        if not is_attested(city_name(city), english, spoken()):
            yield f"neither CLDR nor GeoNames calls {english} {city_name(city)!r}"
    for role in Role:
        if f"{role_name(role):the}" == f"the {role_name(role)}":
            yield f"{role} has the English form `the`"
    initials = [sprites.initials(role) for role in Role]
    if len(set(initials) - {""}) < len(initials):
        yield f"pawns cannot be told apart by {', '.join(initials)}: give a role the form `initials`"


def _letters(catalog: Catalog) -> Iterator[str]:
    drawn = ("render/board", "engine/language")
    used: set[str] = set()
    for message in filter(lambda each: each.id, catalog):
        on_the_board = any(file.startswith(drawn) for file, _ in message.locations)
        used.update(letter for letter in "".join(message.string or "") if on_the_board or letter.isalpha())
    if lacking := sorted(letter for letter in used if not has_letter(letter)):
        yield f"the board's font lacks {', '.join(map(ascii, lacking))}"


def _overlap(one: Box, other: Box) -> bool:
    return (
        one.left < other.right
        and other.left < one.right
        and one.top < other.bottom
        and other.top < one.bottom
    )


def collisions() -> list[str]:
    """On the whole board, where names have fixed places: with any number of cubes, and with a station."""
    opening, boxes = (
        view(deal(tuple(Role)[:2], 4, Random(0)), None),
        {("the key", KEY_AREA), ("a notice", NOTICE_AREA)},
    )
    for cubes, stations in product(range(4), (0, ALL_CITIES)):
        own = bytes(cubes * (COLOR_OF[city] == color) for color in COLORS for city in CITIES)
        for piece in arrange(replace(opening, cubes=own, stations=stations), News(), None):
            name = CITY_NAMES[piece.city]
            if piece.kind != "pawn":
                boxes.add((f"a signpost of {name}" if piece.kind == "signpost" else name, piece.box))
    pairs = {
        (one, other)
        for (one, box), (other, other_box) in combinations(sorted(boxes), 2)
        if one != other and _overlap(box, other_box)
    }
    return [
        f"on the board, {one} touches {other}: give a city the form `short`" for one, other in sorted(pairs)
    ]

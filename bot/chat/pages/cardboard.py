"""Entering a cardboard game: how to write it, what is wrong with it, and its board for checking."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from msgspec import structs

from bot.chat.controls import verbs
from bot.chat.files import board_file
from bot.chat.page import ACCENT, PRIMARY, SUCCESS, Button, Page
from engine.parsing.cardboard import TEXT_LIMIT
from engine.pieces import ALL_EVENTS, CARD_NAMES
from engine.view import View
from engine.world import ALL_CITIES, CITIES, CITY_NAMES, COLOR_NAMES, COLORS, Bits, Color, bits, members
from render import cards, status

EXAMPLE = """\
Medic in Paris: Lima, Cairo, Airlift
Scientist in Atlanta: Tokyo, Osaka, Seoul, Milan, Essen
Turn: Scientist
Cubes: Lagos 3, Delhi 2, Milan 1 black
Stations: Atlanta, Paris
Cured: none
Outbreaks: 1
Epidemics: 1 of 5
Player discards: Paris, Miami, Forecast
Infection discards: Lagos, Delhi"""
_BLANK = """\
Medic in Atlanta:
Scientist in Atlanta:
Turn:
Cubes:
Stations: Atlanta
Cured:
Outbreaks: 0
Epidemics: 0 of 4
Player discards:
Infection discards:"""
_FENCE = "```"


def invitation_page() -> Page:
    lines = [
        "**Bring a game from your table.** Write what you see as a turn begins, with a line for each "
        "player in turn order. The beginning of a name will do.",
        f"{_FENCE}\n{EXAMPLE}\n{_FENCE}",
        "-# If they apply, add `Stored:` for the Contingency Planner's Event, and `Removed:` for cards that "
        "have left the game.",
    ]
    return Page("\n".join(lines), [[Button("Enter the position", verbs.Cardboard("form"), PRIMARY)]])


def text_box(text: str) -> discord.ui.TextInput[discord.ui.Modal]:
    return discord.ui.TextInput(
        custom_id="position",
        style=discord.TextStyle.paragraph,
        default=text or _BLANK,
        max_length=TEXT_LIMIT,
    )


def keeping(page: Page, text: str, verb: verbs.Cardboard) -> Page:
    """With the typed text, in which nothing is markup, and the button that opens it again."""
    plain = "\n".join(text.replace("`", "'").splitlines())[:TEXT_LIMIT]
    card = discord.Embed(title="Your text", description=f"{_FENCE}\n{plain}\n{_FENCE}", color=ACCENT)
    correct = Button("Correct it", structs.replace(verb, step="form"))
    buttons = [button for row in page.rows if isinstance(row, list) for button in row]
    return replace(page, embed=card, rows=[[*buttons, correct]])


def kept_text(message: discord.Message | None) -> str:
    kept = (message.embeds[0].description or "") if message and message.embeds else ""
    return kept.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}")[:TEXT_LIMIT]


def problems_page(problems: str, text: str, verb: verbs.Cardboard) -> Page:
    return keeping(Page(f"**That position needs another look.**\n{problems}"), text, verb)


def check_page(seen: View, doubts: Sequence[str], text: str, verb: verbs.Cardboard) -> Page:
    lines = [f"**Is this your table?** The {seen.roles[seen.active]} is up.", status.tracks(seen)]
    for seat, role in enumerate(seen.roles):
        lines.append(f"**{role}**, in {CITY_NAMES[seen.pawns[seat]]}: {' · '.join(cards.hand(seen, seat))}")
    lines += [f"⚠️ {doubt}" for doubt in doubts]
    go_on = Button("Open a lobby", structs.replace(verb, step="lobby"), SUCCESS)
    board = board_file(seen)
    page = keeping(Page("\n".join(lines), [[go_on]], file=board), text, verb)
    assert page.embed
    for name, value in _board_in_words(seen).items():
        page.embed.add_field(name=name, value=value or "None", inline=False)
    return page


def _board_in_words(seen: View) -> dict[str, str]:
    def names(listed: Bits) -> str:
        return ", ".join(CARD_NAMES[card] for card in members(listed))

    def cubes(color: Color) -> str:
        return ", ".join(f"{CITY_NAMES[city]} {n}" for city in CITIES if (n := seen.count(city, color)))

    held = sum(seen.hands[seat] | seen.events(seat) for seat in seen.seats)
    gone = ALL_EVENTS & ~(held | seen.unseen | seen.player_discard)
    gone |= ALL_CITIES & ~(sum(seen.layers) | bits(seen.infection_discard))
    return {
        **{f"{COLOR_NAMES[color].capitalize()} cubes": cubes(color) for color in COLORS},
        "Research stations": names(seen.stations),
        "Player discards": names(seen.player_discard),
        "Infection discards": names(bits(seen.infection_discard)),
        "On top of the Infection deck": "; then ".join(map(names, seen.layers[:-1])),
        "Out of the game": names(gone),
    }

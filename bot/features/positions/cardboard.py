"""Entering a cardboard game: how to write it, what is wrong with it, and its board for checking."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from bot.features.threads.placement import options_of, place
from bot.host.lobby import NewLobby
from bot.host.player import Player
from bot.host.positions import from_cardboard, is_record
from bot.host.scenario import Scenario
from bot.ui.arguments import Flag, OneOf, Settings
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import PRIMARY, SUCCESS, Button, Embed, Form, Page, Section
from bot.ui.pictures import board_file
from bot.ui.words import hand_line
from engine.language import _, card_name, city_name, color_name, pgettext, role_name
from engine.parsing.cardboard import TEXT_LIMIT
from engine.pieces import ALL_EVENTS
from engine.record import unfenced
from engine.refusal import Refusal
from engine.view import View
from engine.world import ALL_CITIES, CITIES, COLORS, Bits, Color, bits, members
from render import status
from render.words import in_order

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


@control("cardboard")
async def cardboard(
    ctx: Context,
    step: Annotated[Literal["form", "lobby"], OneOf.in_order("form", "lobby")],
    in_thread: Flag = False,
    settings: Settings = (),
) -> Outcome:
    """The text is kept in the private message that these controls stand on, and nowhere else."""
    ctx.place()
    if ctx.written is not None:
        return await checked(ctx, unfenced(ctx.written), in_thread, settings)
    kept = ctx.source.quote if ctx.source else ""
    text = kept.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}")[:TEXT_LIMIT]
    if step == "form" or not text:
        press = cardboard.press(step, in_thread, settings)
        title, question = _("A cardboard game"), _("The table as a turn begins")
        return Form(title, question, "position", press, TEXT_LIMIT, text or _BLANK)
    scenario, _doubts = await _read(ctx, text)
    lobby = NewLobby(options_of(settings), [Player(ctx.user)], scenario=scenario)
    outcome = await place(ctx, lobby, in_thread or None, cardboard.press(step, True, settings))
    return (
        _keeping(outcome, text, cardboard.press("form", in_thread, settings))
        if isinstance(outcome, Page)
        else outcome
    )


async def checked(ctx: Context, text: str, in_thread: bool, settings: tuple[int, ...]) -> Page:
    try:
        scenario, doubts = await _read(ctx, text)
        page = _check_page(scenario.seen, doubts, cardboard.press("lobby", in_thread, settings))
    except Refusal as refusal:
        page = Page(_("**That position needs another look.**") + f"\n{refusal}")
    return _keeping(page, text, cardboard.press("form", in_thread, settings))


async def _read(ctx: Context, text: str) -> tuple[Scenario, list[str]]:
    if is_record(text):
        return await ctx.service.scenario_of_record(ctx.place()[0], ctx.user, text, None), []
    return await asyncio.to_thread(from_cardboard, text, ctx.service.rng)


def _keeping(page: Page, text: str, form: Press) -> Page:
    """With the typed text, in which nothing is markup, and the button that opens it again."""
    plain = "\n".join(text.replace("`", "'").splitlines())[:TEXT_LIMIT]
    card = Embed(f"{_FENCE}\n{plain}\n{_FENCE}", _("Your text"), page.embed.sections if page.embed else [])
    buttons = [button for row in page.rows if isinstance(row, list) for button in row]
    return replace(
        page,
        embed=card,
        rows=[[*buttons, Button(pgettext("button: the typed position", "Correct it"), form)]],
    )


def invitation_page() -> Page:
    lines = [
        _(
            "**Bring a game from your table.** Write what you see as a turn begins, with a line for each "
            "player in turn order. The beginning of a name will do."
        ),
        f"{_FENCE}\n{EXAMPLE}\n{_FENCE}",
        _(
            "-# If they apply, add `Stored:` for the Contingency Planner's Event, and `Removed:` for cards "
            "that have left the game."
        ),
    ]
    return Page("\n".join(lines), [[Button(_("Enter the position"), cardboard.press("form"), PRIMARY)]])


def _check_page(seen: View, doubts: Sequence[str], go_on: Press) -> Page:
    question = _("**Is this your table?** {role:The} is up.", role=role_name(seen.roles[seen.active]))
    lines = [question, status.tracks(seen), *(hand_line(seen, seat) for seat in seen.seats)]
    lines += [f"⚠️ {doubt}" for doubt in doubts]
    none = pgettext("an empty list of cities or cards", "None")
    card = Embed(sections=[Section(name, value or none) for name, value in _board_in_words(seen)])
    return Page(
        "\n".join(lines), [[Button(_("Open a lobby"), go_on, SUCCESS)]], embed=card, file=board_file(seen)
    )


def _board_in_words(seen: View) -> list[tuple[str, str]]:
    def names(listed: Bits) -> str:
        return ", ".join(map(card_name, in_order(members(listed))))

    def cubes(color: Color) -> str:
        return ", ".join(f"{city_name(city)} {n}" for city in CITIES if (n := seen.count(city, color)))

    held = sum(seen.hands[seat] | seen.events(seat) for seat in seen.seats)
    gone = ALL_EVENTS & ~(held | seen.unseen | seen.player_discard)
    gone |= ALL_CITIES & ~(sum(seen.layers) | bits(seen.infection_discard))
    return [
        *((_("{color:Plain} cubes", color=color_name(color)), cubes(color)) for color in COLORS),
        (_("Research stations"), names(seen.stations)),
        (_("Player discards"), names(seen.player_discard)),
        (_("Infection discards"), names(bits(seen.infection_discard))),
        (_("On top of the Infection deck"), " → ".join(map(names, seen.layers[:-1]))),
        (_("Out of the game"), names(gone)),
    ]

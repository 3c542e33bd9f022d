"""Reviewing a finished game, and stepping through it."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.features.deals.spoilers import revisited
from bot.features.positions.second_try import play_from
from bot.host.history import played_turns
from bot.ui.arguments import Large, Small
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.log import latest
from bot.ui.page import (
    MOST_OPTIONS,
    PRIMARY,
    SUCCESS,
    Button,
    Embed,
    Menu,
    OnAMap,
    Option,
    Page,
    Row,
    Section,
    Slider,
    in_lines,
)
from bot.ui.pictures import board_file, made_in_a_thread
from bot.ui.words import COMPILING
from engine.advisor.review import Review
from engine.advisor.review.turns import PlayedTurn
from engine.language import _, ngettext, pgettext, role_name
from engine.refusal import Refusal
from render import review as words
from render.board.graph import draw_review
from render.cards import every_hand
from render.recap import recap


async def _turns(ctx: Context, game: int, again: Press) -> list[PlayedTurn]:
    table = await revisited(ctx, game, again)
    return played_turns(table, await ctx.service.games.log(table))


async def review_latest(ctx: Context) -> Outcome:
    game = await ctx.service.games.in_channel(ctx.place()[1], "finished")
    if game is None:
        raise Refusal(
            _(
                "No game has been finished here, and a review comes only after the end. "
                "`/pandemic history` has this server's others."
            )
        )
    return await open_review(ctx, game)


@control("review")
async def open_review(ctx: Context, game: Large) -> Outcome:
    turns = await _turns(ctx, game, open_review.press(game))
    if kept := await ctx.service.reviews.kept(game):
        return review_page(game, kept)

    page = working_page(game, len(turns))
    if await ctx.worker.is_compiling():
        page.text += "\n" + COMPILING()
    page.successor = partial(_when_made, game, await ctx.reviewer.ask(game))
    return page


async def _when_made(game: int, work: asyncio.Task[Review | None]) -> Page | None:
    await asyncio.wait([work])
    if work.cancelled():  # The bot is stopping. The next process makes it, and Check again shows it.
        return None
    return review_page(game, made) if (made := work.result()) else failed_page(game)


@control("pastturn")
async def past_turn(ctx: Context, game: Large, turn: Small) -> Outcome:
    turns = await _turns(ctx, game, past_turn.press(game, turn))
    return turn_page(game, turns, turn, await ctx.service.reviews.kept(game))


def _step_through(game: int) -> Button:
    return Button(_("Step through"), past_turn.press(game, 1))


def working_page(game: int, turns: int) -> Page:
    title = ngettext("🔍 **Reviewing the game's {n} turn…**", "🔍 **Reviewing the game's {n} turns…**", turns)
    text = " ".join(
        [title, _("The review takes this message's place, usually within seconds. Running games go first.")]
    )
    return Page(text, [[Button(_("Check again"), open_review.press(game))]])


def failed_page(game: int) -> Page:
    text = _("The review could not be made, and that has been logged. You can still step through the game.")
    return Page(text, [[_step_through(game), Button(_("Try again"), open_review.press(game))]])


def review_page(game: int, review: Review) -> Page:
    card = Embed("\n".join(words.luck(review)))
    card.footer = words.LEVEL()
    card.sections.append(Section(_("Turning points"), "\n".join(words.turning_points(review))))
    buttons = [
        Button(_("Turn {turn}", turn=t.number), past_turn.press(game, t.number), PRIMARY)
        for t in review.turning_points
    ]
    if best := review.best_turn:
        card.sections.append(Section(_("The best turn"), words.headline(best)))
        buttons.append(Button(_("Best turn"), past_turn.press(game, best.number), SUCCESS))
    course = words.course(review, "\N{NO-BREAK SPACE}")
    card.sections.append(Section(_("The chance as each turn began"), course))
    picture = made_in_a_thread("review.png", lambda: draw_review(review), words.alt_text(review))
    rows = in_lines([*buttons, _step_through(game)], 2)
    if review.won:
        title = _("**Review:** won in turn {turn}.", turn=len(review.turns))
    else:
        title = _("**Review:** lost in turn {turn}.", turn=len(review.turns))
    text = f"{title}\n-# " + _("Open a turn to see it or play it again.")
    return Page(text, rows, embed=card, file=picture)


def turn_page(game: int, turns: Sequence[PlayedTurn], number: int, review: Review | None) -> Page:
    """The board as a turn began, and what came of it. The number after the last turn's gives the end."""
    end = len(turns) + 1
    number = min(max(number, 1), end)
    news = turns[number - 2].facts if number > 1 else []
    seen = turns[-1].last_view if number == end else turns[number - 1].first_view
    card, lines = Embed(), [_("**The end of the game**")]
    if number < end:
        played = turns[number - 1]
        lines = [
            _(
                "**Turn {turn} of {turns} · {role}**",
                turn=number,
                turns=len(turns),
                role=role_name(played.role),
            )
        ]
        lines += words.comment(review, played) if review else []
        lines.append("-# " + _("Board and hands are as the turn began."))
        card.text = latest(recap(played.facts, seen.roles), 2500)
    card.sections.append(Section(_("The hands"), "\n".join(every_hand(seen))))
    board = board_file(seen, news)
    stepping = [
        Button(label, past_turn.press(game, to))
        for label, to in ((_("◀ Earlier"), number - 1), (_("Later ▶"), number + 1))
        if 1 <= to <= end
    ]
    leaving = [Button(_("Play from here"), play_from.press(game, number), SUCCESS)] * (number < end)
    stops = _stops(game, turns, review)
    first = max(min(number - MOST_OPTIONS // 2, len(stops) - MOST_OPTIONS), 0)
    rows: list[Row] = [
        Menu(_("Jump to…"), stops[first : first + MOST_OPTIONS], shared=1),
        [*stepping],
        [
            *leaving,
            Button(pgettext("button: the review of a finished game", "Review"), open_review.press(game)),
        ],
    ]
    return Page(
        "\n".join(lines), rows, embed=card, file=board, on_a_map=OnAMap(slider=Slider(stops, number - 1))
    )


def _stops(game: int, turns: Sequence[PlayedTurn], review: Review | None) -> list[Option]:
    marks = words.marks(review) if review else {}
    options = [
        Option(
            _("Turn {turn} · {role}", turn=turn.number, role=role_name(turn.role)),
            past_turn.press(game, turn.number),
            marks.get(turn.number, ""),
        )
        for turn in turns
    ]
    return [*options, Option(_("The end"), past_turn.press(game, len(turns) + 1))]

"""A finished game's review, and its turns one by one."""

from collections.abc import Sequence

from bot.chat.controls import verbs
from bot.chat.files import board_file, made_in_a_thread
from bot.chat.page import (
    MOST_OPTIONS,
    PRIMARY,
    SUCCESS,
    Button,
    Menu,
    Option,
    Page,
    Row,
    embed,
    in_lines,
)
from bot.chat.pages.log import latest
from engine.advisor.review import Review
from engine.advisor.review.turns import PlayedTurn
from render import review as words
from render.board.graph import draw_review
from render.cards import every_hand
from render.recap import recap
from render.words import counted


def _step_through(game: int) -> Button:
    return Button("Step through", verbs.PastTurn(game, 1))


def working_page(game: int, turns: int) -> Page:
    text = (
        f"🔍 **Reviewing the game's {counted(turns, 'turn')}…** The review takes this message's place, "
        "usually within seconds. Running games go first."
    )
    return Page(text, [[Button("Check again", verbs.Review(game))]])


def failed_page(game: int) -> Page:
    text = "The review could not be made, and that has been logged. You can still step through the game."
    return Page(text, [[_step_through(game), Button("Try again", verbs.Review(game))]])


def review_page(game: int, review: Review) -> Page:
    card = embed("\n".join(words.luck(review))).set_footer(text=words.LEVEL)
    card.add_field(name="Turning points", value="\n".join(words.turning_points(review)), inline=False)
    buttons = [
        Button(f"Turn {t.number}", verbs.PastTurn(game, t.number), PRIMARY) for t in review.turning_points
    ]
    if best := review.best_turn:
        card.add_field(name="The best turn", value=words.headline(best), inline=False)
        buttons.append(Button("Best turn", verbs.PastTurn(game, best.number), SUCCESS))
    course = words.course(review, "\N{NO-BREAK SPACE}")
    card.add_field(name="The chance as each turn began", value=course, inline=False)
    picture = made_in_a_thread("review.png", lambda: draw_review(review), words.alt_text(review))
    rows = in_lines([*buttons, _step_through(game)], 2)
    text = f"**Review:** {words.result(review).lower()}.\n-# Open a turn to see it or play it again."
    return Page(text, rows, embed=card, file=picture)


def turn_page(game: int, turns: Sequence[PlayedTurn], number: int, review: Review | None) -> Page:
    """The board as a turn began, and what came of it. The number after the last turn's gives the end."""
    end = len(turns) + 1
    number = min(max(number, 1), end)
    news = turns[number - 2].facts if number > 1 else []
    seen = turns[-1].last_view if number == end else turns[number - 1].first_view
    card, lines = embed(), ["**The end of the game**"]
    if number < end:
        played = turns[number - 1]
        lines = [f"**Turn {number} of {len(turns)} · {seen.roles[seen.active]}**"]
        lines += words.comment(review, played) if review else []
        lines.append("-# Board and hands are as the turn began.")
        card.description = latest(recap(played.facts, seen.roles), 2500)
    card.add_field(name="The hands", value="\n".join(every_hand(seen)), inline=False)
    board = board_file(seen, news)
    stepping = [
        Button(label, verbs.PastTurn(game, to))
        for label, to in (("◀ Earlier", number - 1), ("Later ▶", number + 1))
        if 1 <= to <= end
    ]
    leaving = [Button("Play from here", verbs.PlayFrom(game, number), SUCCESS)] * (number < end)
    rows: list[Row] = [
        _turn_menu(game, turns, number, review),
        [*stepping],
        [*leaving, Button("Review", verbs.Review(game))],
    ]
    return Page("\n".join(lines), rows, embed=card, file=board)


def _turn_menu(game: int, turns: Sequence[PlayedTurn], near: int, review: Review | None) -> Menu:
    marks = words.marks(review) if review else {}
    options = [
        Option(
            f"Turn {turn.number} · {turn.role}", verbs.PastTurn(game, turn.number), marks.get(turn.number, "")
        )
        for turn in turns
    ]
    options.append(Option("The end", verbs.PastTurn(game, len(turns) + 1)))
    first = max(min(near - MOST_OPTIONS // 2, len(options) - MOST_OPTIONS), 0)
    return Menu("Jump to…", options[first : first + MOST_OPTIONS], shared=1)

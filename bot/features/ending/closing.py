"""The closing message of a game, and the rematch."""

from bot.features.deals.lines import closing_lines
from bot.features.deals.playing import retry_game
from bot.features.deals.standings import show_standings
from bot.features.history.export import export_record
from bot.features.history.stats import show_stats
from bot.features.looks.log import read_log
from bot.features.review.review import open_review
from bot.host import lobby
from bot.host.lobby import NewLobby
from bot.ui import log
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, SUCCESS, Button, Embed, Page, Row, Section
from bot.ui.scene import Scene
from bot.ui.words import count_words, roster
from engine.facts import Ended
from render.cards import every_hand
from render.recap import ending
from render.words import counted

MOST_WORDS = 140


@control("rematch")
async def rematch(ctx: Context, same_roles: Flag = False) -> Outcome:
    ctx.place()
    ctx.front_end.check_can_host()
    table = await ctx.table()
    if table.status == "abandoned" and not table.begun:
        # A lobby that closed unplayed does not hide the game before it.
        game = await ctx.service.games.last_played(table.channel)
        if game and (played := await ctx.service.load(game)).seats_of(ctx.user):
            table = played
    options, team = lobby.rematch(table, ctx.user, same_roles)
    return NewLobby(options, team.players, invited=team.invited, language=table.language)


def closing_page(scene: Scene) -> Page:
    table, seen = scene.table, scene.table.view()
    ends = [fact for fact in scene.news() if isinstance(fact, Ended)]
    card = Embed(f"{table.options.difficulty.title()}, {counted(table.turn, 'turn')}")
    buttons = [
        Button("Rematch", rematch.press(), SUCCESS),
        Button("Rematch, same roles", rematch.press(same_roles=True)),
    ]
    text = ending(ends[0]) if ends else "🏳️ **The game was abandoned.** No result is recorded."
    text += " The team conceded, and the last turns were played out with no actions." * table.conceded
    text = "\n".join([text, f"-# {' · '.join(roster(table))}", *closing_lines(scene)])
    looks = [Button("Log", read_log.press())]
    if table.status == "finished":
        card.sections.append(Section("The final hands", "\n".join(every_hand(table.final_view()))))
        review = Button("Review", open_review.press(table.id), PRIMARY)
        looks[:0] = [
            review,
            Button("Export", export_record.press(table.id)),
            Button("Stats", show_stats.press()),
        ]
    rows: list[Row] = [[*looks], [*buttons]]
    if table.deal:
        rows.append(
            [
                Button("Retry this deal", retry_game.press()),
                Button("Standings", show_standings.press(table.deal.code)),
            ]
        )
    last_turn = log.brief((log.without_spread(e) for e in scene.recent if e.turn == table.turn), seen)
    room = MOST_WORDS - count_words(
        text, card.text, *(f"{each.heading} {each.text}" for each in card.sections)
    )
    told = log.latest_words([line for line in last_turn if line not in map(ending, ends)], room)
    return Page("\n".join([text, *told]), rows, table, card, scene.board())

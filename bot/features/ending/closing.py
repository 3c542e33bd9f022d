"""The closing message of a game, and the rematch."""

from msgspec.structs import replace

from bot.features.deals.lines import closing_lines
from bot.features.deals.playing import retry_game
from bot.features.deals.standings import show_standings
from bot.features.history.export import export_record
from bot.features.history.stats import show_stats
from bot.features.looks.log import read_log
from bot.features.review.review import open_review
from bot.host import lobby
from bot.host.lobby import NewLobby
from bot.host.log import Entry
from bot.ui import log
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, SUCCESS, Button, Embed, Page, Row, Section
from bot.ui.scene import Scene
from bot.ui.words import DIFFICULTY_NAMES, count_words, roster
from engine.facts import Ended
from engine.language import _, ngettext, pgettext
from render.cards import every_hand
from render.recap import ending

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


def _untold(entry: Entry) -> Entry:
    """Without what the page's heading and its board tell."""
    return log.without_spread(replace(entry, facts=[f for f in entry.facts if not isinstance(f, Ended)]))


def closing_page(scene: Scene) -> Page:
    table, seen = scene.table, scene.table.view()
    ends = [fact for fact in scene.news() if isinstance(fact, Ended)]
    turns = ngettext("{n} turn", "{n} turns", table.turn)
    card = Embed(f"{DIFFICULTY_NAMES[table.options.difficulty]()}, {turns}")
    buttons = [
        Button(_("Rematch"), rematch.press(), SUCCESS),
        Button(_("Rematch, same roles"), rematch.press(same_roles=True)),
    ]
    text = ending(ends[0]) if ends else _("🏳️ **The game was abandoned.** No result is recorded.")
    if table.conceded:
        text += " " + _("The team conceded, and the last turns were played out with no actions.")
    text = "\n".join([text, f"-# {' · '.join(roster(table))}", *closing_lines(scene)])
    looks = [Button(_("Log"), read_log.press())]
    if table.status == "finished":
        card.sections.append(Section(_("The final hands"), "\n".join(every_hand(table.final_view()))))
        review = Button(
            pgettext("button: the review of a finished game", "Review"), open_review.press(table.id), PRIMARY
        )
        looks[:0] = [
            review,
            Button(_("Export"), export_record.press(table.id)),
            Button(_("Stats"), show_stats.press()),
        ]
    rows: list[Row] = [[*looks], [*buttons]]
    if table.deal:
        rows.append(
            [
                Button(_("Retry this deal"), retry_game.press()),
                Button(_("Standings"), show_standings.press(table.deal.code)),
            ]
        )
    last_turn = log.brief((_untold(e) for e in scene.recent if e.turn == table.turn), seen)
    room = MOST_WORDS - count_words(
        text, card.text, *(f"{each.heading} {each.text}" for each in card.sections)
    )
    told = log.latest_words(last_turn, room)
    return Page("\n".join([text, *told]), rows, table, card, scene.board())

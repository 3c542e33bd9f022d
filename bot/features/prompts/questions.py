"""The questions that stop the game: Event windows, consent, discards and Forecast."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import assert_never

from bot.features.consent.asking import answer_buttons, asker_buttons, request_text, whole_plan
from bot.features.events.forecast import arrange, forecast_page
from bot.features.events.passing import cancel_pass_button, window_rows, window_text
from bot.features.prepared.summary import prepared_lines
from bot.features.talk.computers import plan_buttons, plan_text
from bot.features.turn.discarding import discard_rows
from bot.host.choices import choices
from bot.host.duties import Duty, Wait
from bot.host.player import User
from bot.host.table import Table
from bot.host.windows import has_passed
from bot.ui import log
from bot.ui.page import HAND, PRIMARY, Button, Embed, Link, Page, Row, Section, in_rows
from bot.ui.scene import Scene
from bot.ui.words import link_to
from engine.language import _, role_name
from engine.pieces import HAND_LIMIT
from render import cards

DM_LIMIT = 1700
"""Of Discord's 2000; the rest is for a reminder."""


def stands_on_the_table(table: Table, wait: Wait) -> bool:
    """Whether the table message has the controls that answer this wait."""
    match wait.duty:
        case (
            "turn"
            | "consent"
            | "go-ahead"
            | "vote"
            | "away-vote"
            | "seat-offer"
            | "begin"
            | "invitation"
            | "last-call"
            | "look"
        ):
            return True
        case "window" | "discard":
            return table.options.open_hands
        case "forecast":
            return False
        case _:
            assert_never(wait.duty)


def _by_duty(waits: Iterable[Wait]) -> Iterator[tuple[Duty, list[Wait]]]:
    return ((duty, list(group)) for duty, group in groupby(waits, lambda wait: wait.duty))


def public_rows(scene: Scene) -> tuple[list[Row], list[Button]]:
    """The controls for every wait but the turn: whole rows, and buttons that may share one."""
    table, can = scene.table, choices(scene.table, None)
    seen = can.seen
    rows: list[Row] = []
    buttons: list[Button] = []
    for duty, waits in _by_duty(wait for wait in table.waits if not table.players[wait.seat].computer):
        match duty:
            case "window":
                rows += window_rows(scene, can, waits) if seen.open_hands else []
            case "discard" if seen.open_hands:
                rows += [row for wait in waits for row in discard_rows(can, wait.seat)]
            case "discard":
                buttons.append(Button(_("Discard…"), HAND, PRIMARY))
            case "forecast":
                buttons.append(Button(_("Order the Forecast"), arrange.press(), style=PRIMARY))
            case "consent":
                buttons += answer_buttons(table)
            case "go-ahead":
                assert table.this_window.plan
                buttons += plan_buttons(table.this_window.plan)
            case "turn" | "vote" | "away-vote" | "seat-offer" | "begin" | "invitation" | "last-call" | "look":
                pass
            case _:
                assert_never(duty)
    if table.consent and table.consent.user:
        buttons += asker_buttons(table)
    if seen.open_hands and has_passed(table, [seat for seat in seen.seats if table.players[seat].acting]):
        buttons.append(cancel_pass_button())
    return rows, buttons


def own_prompt(scene: Scene, user: User) -> Page | None:
    """Everything that the game is asking of this person, for their eyes only. A turn has the table."""
    table = scene.table
    if table.status != "playing" or table.paused:
        return None
    seen, can, page, lines = table.view_for(user), choices(table, user), Page(table=table), []
    if table.consent and table.consent.asker in table.seats_of(user):
        lines.append(_("Your request is waiting:") + "\n" + request_text(table, table.consent))
        page.rows += in_rows(asker_buttons(table))
    for duty, waits in _by_duty(table.waits_on(user)):
        match duty:
            case "forecast":
                return forecast_page(table, waits[0].seat)
            case "consent":
                assert table.consent
                lines[:0] = [request_text(table, table.consent), *whole_plan(table)]
                page.rows[:0] = in_rows(answer_buttons(table))
            case "go-ahead":
                if (plan := table.this_window.plan) and not plan.may_change:
                    lines.append(plan_text(table, waits[0].seat))
                    page.rows += in_rows(plan_buttons(plan))
            case "window":
                lines += window_text(scene, seen, can, waits)
                page.rows += window_rows(scene, can, waits)
            case "discard":
                for wait in waits:
                    role = role_name(seen.roles[wait.seat])
                    lines.append(
                        _("🗑️ **{role:The} must get down to {limit} cards.**", role=role, limit=HAND_LIMIT)
                    )
                    page.rows += discard_rows(can, wait.seat)
            case "turn" | "vote" | "away-vote" | "seat-offer" | "begin" | "invitation" | "last-call" | "look":
                pass
            case _:
                assert_never(duty)
    page.text = "\n".join(lines)
    return page if lines else None


def dm_prompt(scene: Scene, user: User) -> Page:
    """A person's prompt or turn, with the board, since they are not at the table."""
    table = scene.table
    page = own_prompt(scene, user)
    if page is None:
        recap = log.catch_up(table, scene.recent, user, table.view_for(user))
        turn = _(
            "It is your turn as {role:the}.", role=role_name(table.position.roles[table.position.active])
        )
        page = Page("\n".join([turn, *prepared_lines(table, user)]))
    else:
        recap = log.brief((entry for entry in scene.recent if entry.turn == table.turn), table.view_for(user))
    page.embed = page.embed or Embed()
    for seat in table.seats_of(user):
        hand = "\n".join(cards.hand(table.view(seat), seat))
        page.embed.sections.append(Section(role_name(table.position.roles[seat]), hand, inline=True))
    page.text = _("In {channel}: {text}", channel=f"<#{table.channel}>", text=page.text)
    page.text = f"{page.text}\n\n{log.latest(recap, DM_LIMIT - len(page.text))}".rstrip()
    page.rows.append([Link(_("Open the table"), link_to(table))])
    page.file = scene.board()
    return page

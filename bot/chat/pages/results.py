"""What a person is told when their request has been committed."""

from bot.chat.page import mention
from bot.chat.pages import log
from bot.chat.pages.hand import ORDERS, PASSING
from bot.chat.pages.lobby import options_text
from bot.host import requests as r
from bot.host.change import Change
from bot.host.status import votes_needed
from bot.host.table import Table
from engine import facts
from render.words import listed, marked

PRIVATE = (r.Pass, r.CancelPass, r.Order, r.Suggest, r.ForThisGame, r.Departures)
"""Their results are for the asker alone, and the table message may not show them."""
LINE_LIMIT = 600


def result(change: Change, request: r.Request) -> str:
    """One line. Unless the request is PRIVATE, the whole channel may read it."""
    return _set_phrase(change, request) or _logged(change) or "Done."


def _set_phrase(change: Change, request: r.Request) -> str | None:
    table, user = change.table, mention(change.asker.user or 0)
    match request:
        case r.Play() | r.Adopt() | r.Undo() if table.consent and table.consent.user == change.asker.user:
            return f"The {table.position.roles[table.consent.asker]} is asking {_awaited(table)} first."
        case r.Answer(yes=True) if table.consent and table.consent.number == request.number:
            return f"You said yes. The request still waits for {_awaited(table)}."
        case r.EndAfter():
            return "Their yes will end your turn."
        case r.ForThisGame(agrees=None):
            return f"Your cards are {'' if request.shows_cards else 'no longer '}shown as you draw them."
        case r.ForThisGame():
            windows = ", and at every Event window" * (request.prompts == "every")
            return (
                "You have given a standing yes."
                if request.agrees
                else f"In this game you are asked first{windows}."
            )
        case r.EndTurn() if table.this_turn.ends:
            return f"{user} ends their turn once the discard is done."
        case r.EndTurn():
            return f"{user} ended their turn."
        case r.Pass("window", False):
            return "You pass."
        case r.Pass():
            return f"You pass{PASSING[request.until]}."
        case r.CancelPass():
            return "Your pass is canceled."
        case r.Order():
            return f"You will {'' if request.standing else 'not '}{ORDERS[request.card]}."
        case r.AnswerPlan(yes=True) if table.consent:
            return f"The {table.position.roles[table.consent.asker]} is asking {_awaited(table)} first."
        case r.AnswerPlan(yes=True):
            return "The computer goes ahead."
        case r.Suggest() if table.this_window.plan:
            return "The computer will answer on the table."
        case r.Suggest():
            held = not table.shown_suggestions
            return "Your plan is held until they ask for advice." if held else "Your plan is on the table."
        case r.Invite():
            return f"{user} invited {mention(request.user)}."
        case r.Drop():
            return f"{user} dropped {mention(request.user)} from the lobby."
        case r.Begin():
            return f"{user} began the game."
        case r.Learn():
            return f"{user} began a guided game."
        case r.Configure():
            return f"{user} changed the settings: {options_text(table)}"
        case r.Abandon() if table.status == "abandoned":
            return f"{user} closed the table. No result is recorded."
        case r.Abandon():
            votes = f"{len(table.abandon_votes)} of the {votes_needed(table, change.now)} needed"
            return f"{user} voted to abandon the game ({votes})."
        case r.Departures():
            gone = listed(mention(each) for each, there in change.asker.in_server.items() if not there)
            return f"The lobby has dropped {gone}, who left the server. Press **Begin** when you are ready."
        case r.Leave() if table.begun and table.status == "abandoned":
            return f"{user} left, which closed the table. No result is recorded."
        case r.Join() | r.Leave() if not table.begun:
            return f"{user} {'joined' if isinstance(request, r.Join) else 'left'} the lobby."
    return None


def _awaited(table: Table) -> str:
    assert table.consent
    return listed(f"the {table.position.roles[seat]}" for seat in table.consent.awaited)


def _logged(change: Change) -> str:
    """The asker's own doing, without what the game then did by itself."""
    entries = change.entries
    automatic = next(
        (n for n, entry in enumerate(entries) if entry.move and entry.user is None), len(entries)
    )
    return " ".join(log.lines(entries[:automatic], change.table.view()))[:LINE_LIMIT] if entries else ""


def drawn(change: Change) -> list[str]:
    """The cards that the asker has just drawn in private."""
    seats = [] if change.table.options.open_hands or change.began else change.seats
    return [
        f"You drew {listed(map(marked, fact.cards))}."
        for entry in change.entries
        for fact in entry.facts
        if isinstance(fact, facts.Drew) and fact.seat in seats and fact.cards
    ]

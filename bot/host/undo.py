"""Going back to the latest checkpoint."""

from bot.host.change import Change
from bot.host.log import Note
from bot.host.moves import set_state, settle_questions
from bot.host.player import User
from engine.state_edits import taken_back
from engine.world import members


def take_back(change: Change, user: User | None) -> None:
    table = change.table
    checkpoint = table.this_turn.checkpoints.pop()
    settle_questions(change)
    set_state(table, taken_back(table.state, checkpoint.state))
    table.this_turn.rest, table.this_turn.ends = [], None
    for seat, player in enumerate(table.players):
        held = members(table.state.hands[seat] | table.state.events_in(seat, 0))
        player.orders |= {card: at for card, at in checkpoint.orders.items() if card in held}
        player.offers |= {card: taker for card, taker in checkpoint.offers.items() if card in held}
        said = {claim.kind for claim in player.claims}
        player.claims += [
            claim for claim in checkpoint.claims if claim.seat == seat and claim.kind not in said
        ]
    change.undone_from = checkpoint.entries
    change.note(Note("undo", checkpoint.seat, facts=tuple(checkpoint.facts)), user)

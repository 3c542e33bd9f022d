from bot.host.log import Entry, Note
from bot.ui.log import lines
from engine.view import view
from tests.positions import player, position

SEEN = view(position(player("Medic"), player("Operations Expert")), None)


def told(remark, *seats, users=(None, None, None)):
    return lines(
        [Entry(1, user, note=Note(remark, seat)) for seat, user in zip(seats, users, strict=False)], SEEN
    )


def test_a_run_of_standing_passes_is_one_line():
    both = "⏩ A standing pass was used by the Medic and the Operations Expert."
    assert told("standing-pass", 0, 1, users=(1, 2)) == [both]
    assert told("standing-pass", 0, 1, 0) == [f"{both} (×3)"]
    assert told("standing-pass", None, None) == ["⏩ A standing pass was used. (×2)"]


def test_seats_are_told_together_only_if_one_person_takes_them():
    assert told("seat-taken", 0, 1, users=(1, 1)) == ["<@1> now plays the Medic and the Operations Expert."]
    assert told("seat-taken", 0, 1, users=(1, 2)) == [
        "<@1> now plays the Medic.",
        "<@2> now plays the Operations Expert.",
    ]

"""Through Discord: what everybody sees is in the table's language, and the rest in its reader's."""

import discord
import pytest

from bot.host.preferences import Preferences
from tests.language.pseudo import PSEUDO, english_in, is_pseudo
from tests.positions import player, position
from tests.simulated import dealing, labels, last, words


@pytest.fixture
def room(pseudo, room, monkeypatch):
    """Ana's app is set to the pseudo-language, and Ben's to one that we lack."""
    read, locales = discord.Interaction._from_data, {}

    def with_a_locale(interaction, data):
        read(
            interaction, data | {"locale": locales.get(int((data.get("member") or data)["user"]["id"]), "ko")}
        )

    monkeypatch.setattr(discord.Interaction, "_from_data", with_a_locale)
    locales[room.people[0].id] = PSEUDO
    return room


def is_english(text):
    return english_in(text) and not any("\uff21" <= letter <= "\uff5a" for letter in text)


async def begin(room, opener, other, **options):
    state = position(player("Medic", hand=["Lima"]), player("Scientist", hand=["Paris"]), open_hands=False)
    with dealing(state):
        await room.slash(opener, "pandemic start", hands="private", **options)
        await room.slash(other, "pandemic join")
        await room.slash(opener, "pandemic begin")


def live(room):
    return next(message for message in reversed(room.public()) if message.attachments)


async def test_a_table_speaks_its_openers_language_and_a_private_page_its_readers(room):
    ana, ben, *_ = room.people
    await begin(room, ana, ben)
    assert all(is_pseudo(words(message)) for message in room.public())
    assert is_pseudo(" ".join(labels(live(room))))
    assert is_pseudo(words(room.dms(ana)[-1])) and is_english(words(room.dms(ben)[-1]))
    for command in ("hand", "undo"):
        assert is_pseudo(await room.say(ana, command)) and is_english(await room.say(ben, command))
    assert is_pseudo(await room.say(ben, "pandemic stats"))


async def test_a_typed_move_is_announced_in_the_tables_language(room):
    ana, ben, *_ = room.people
    await begin(room, ben, ana)
    await room.slash(ana, "pandemic pause")
    assert all(is_english(words(message)) for message in room.public())
    assert is_pseudo(words(room.dms(ana)[-1]))


async def test_a_table_and_a_person_can_choose(room):
    ana, ben, *_ = room.people
    await begin(room, ana, ben)
    await room.slash(ben, "pandemic configure", language="en")
    assert is_english(words(live(room))) and is_pseudo(await room.say(ana, "hand"))
    assert is_english(await room.say(ana, "preferences", language="en"))
    assert is_english(await room.say(ana, "hand"))
    await room.slash(ana, "preferences", language="discord")
    assert is_pseudo(await room.say(ana, "hand"))


async def test_autocomplete_shows_their_names_and_sends_the_english_ones(room):
    ana, ben, *_ = room.people
    await begin(room, ana, ben)
    first, *_ = await ana.autocomplete(room.channel, "move", "city", "chic")
    assert is_pseudo(first["name"]) and first["value"] == "Chicago"


async def test_a_language_is_stored_only_of_those_who_play_and_until_they_are_forgotten(room):
    ana, ben, *_ = room.people
    await room.slash(ana, "pandemic help")
    assert await room.service.people.language(ana.id) == "en"
    await begin(room, ben, ana)
    await room.restart()
    assert await room.service.people.language(ana.id) == PSEUDO
    question = last(await room.slash(ana, "pandemic forget-me"))
    await ana.click(question, label=labels(question)[0])
    assert (await room.service.people.preferences([ana.id]))[ana.id] == Preferences()

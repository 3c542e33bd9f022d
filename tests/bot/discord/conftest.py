import discord
import pytest

from tests.bot.discord.places import Place


@pytest.fixture
def moderator(room):
    role = room.guild.create_role("moderators", permissions=discord.Permissions(manage_messages=True))
    return room.guild.add_member(room.env.create_user("moderator"), roles=[role])


@pytest.fixture
def here(room):
    return Place(room, room.channel)


@pytest.fixture
def there(room):
    return Place(room, room.guild.create_text_channel("other"))

"""The commands' descriptions and choices, in the language that each person's Discord is set to."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from discord import Locale
from discord.app_commands import (
    Choice,
    Command,
    Group,
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from bot.discord.commands.declaring import COMMANDS
from engine.language import ENGLISH, LANGUAGES, Lazy, closest, language_name, speaking

LANGUAGE_CHOICES = [Choice(name=language_name(each), value=each) for each in LANGUAGES]
CHOICE = "a command's choice"
"""The context of a choice's name."""
_DESCRIPTIONS = (
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
)


class CatalogTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        language, choice = closest(locale.value), context.location is TranslationContextLocation.choice_name
        if language == ENGLISH or not (choice or context.location in _DESCRIPTIONS):
            return None
        return _in(language, Lazy(string.message, CHOICE if choice else ""))


def messages() -> Iterator[tuple[str, Lazy]]:
    """For the catalogs, each with where it stands."""
    for top in COMMANDS:
        every: list[Command[Any, ..., Any] | Group] = [top, *(top.commands if isinstance(top, Group) else [])]
        for command in every:
            yield f"/{command.qualified_name}", Lazy(command.description)
            for option in command.parameters if isinstance(command, Command) else []:
                where = f"/{command.qualified_name} {option.display_name}:"
                yield where, Lazy(option.description)
                named = (c for c in option.choices if isinstance(c.value, str) and c not in LANGUAGE_CHOICES)
                yield from ((where, Lazy(choice.name, CHOICE)) for choice in named)


def lengths() -> Counter[str]:
    """No less than Discord counts for each command: names, values and each text's longest translation."""
    counts = Counter[str]()
    for where, text in messages():
        own = where.split()[-1] if not text.context else text.message
        counts[where[1:].split()[0]] += len(own) + max(len(_in(each, text)) for each in LANGUAGES)
    for command in counts:
        counts[command] += sum(len(each.name + each.value) for each in LANGUAGE_CHOICES)
    return counts


def _in(language: str, text: Lazy) -> str:
    with speaking(language):
        return str(text)

"""What is wrong with a catalog, message by message."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from string import Formatter

from babel.messages.catalog import Catalog, Message

from engine.language import LANGUAGES, speaking
from engine.language.messages import forms
from tools.catalogs.check_language import language_problems
from tools.catalogs.extract import BUTTON, Found, places
from tools.catalogs.update import read

_CHOICE = re.compile(r"\w+=[^/]*(/\w+=[^/]*)*")
_COMMAND = re.compile(r"`(/[^`]*|[a-z_]+:[^`]*)`")
_BOLD = re.compile(r"\*\*([^*]+?)…?\*\*")


def _texts(value: object) -> list[str]:
    return [str(each) for each in value] if isinstance(value, tuple | list) else [str(value or "")]


def problems(language: str, found: list[Found]) -> list[str]:
    if language not in LANGUAGES[1:]:
        return [f"there is no such catalog: `update {language}` makes it"]
    catalog = read(language)
    result = list(message_problems(catalog, found))
    try:
        with speaking(language):
            return result + list(language_problems(catalog))
    except (KeyError, ValueError, IndexError):
        if not result:
            raise
        return result  # One of those messages cannot be filled in.


def message_problems(catalog: Catalog, found: list[Found]) -> Iterator[str]:
    wanted = {
        (each.context, _texts(each.id)[0]): each for each in sorted(found, key=lambda f: -(f.limit or 9999))
    }
    messages = {(each.context, _texts(each.id)[0]): each for each in catalog if each.id}
    known_forms = {"plain", "long"}.union(
        *(forms(text) for each in messages.values() for text in _texts(each.string))
    )
    buttons = defaultdict(set)
    for each in found:
        if (
            each.limit == BUTTON
            and (label := messages.get((each.context, _texts(each.id)[0])))
            and label.string
        ):
            buttons[_texts(each.id)[0].rstrip("…")].add(forms(_texts(label.string)[0])[""].rstrip("…"))
    for key in {**wanted, **messages}:
        if key not in wanted or key not in messages or _texts(wanted[key].id) != _texts(messages[key].id):
            its = ["the catalog is out of step with the code: run `update`"]
        else:
            its = [*_problems(messages[key], wanted[key], known_forms, buttons)]
        for problem in dict.fromkeys(its):
            yield f"{f'[{key[0]}] ' if key[0] else ''}{key[1][:90]!r}: {problem}"


def _problems(
    message: Message, source: Found, known_forms: set[str], buttons: Mapping[str, set[str]]
) -> Iterator[str]:
    english, translated = _texts(message.id), _texts(message.string)
    if message.fuzzy or not all(translated):
        yield "it is fuzzy" if message.fuzzy else "it is not translated"
        return
    for index, translation in enumerate(translated):
        original = english[min(index, len(english) - 1)]
        try:
            yield from _place_problems(english, original, translation, known_forms)
        except ValueError as error:
            yield f"its braces are wrong ({error})"
            continue
        plain = forms(translation)[""]
        length = sum(len(literal) + 3 * bool(name) for literal, name, _, _ in Formatter().parse(plain))
        if source.limit and length > source.limit:
            yield f"Discord takes {source.limit} characters there, and it has {length}"
        if (
            plain.count("**") % 2 != original.count("**") % 2
            or plain.count("`") % 2 != original.count("`") % 2
        ):
            yield "a ** or a ` is not closed"
        for command in _COMMAND.findall(original):
            if f"`{command}`" not in plain:
                yield f"`{command}` must stay as it is"
        for label in _BOLD.findall(original) if not source.file.endswith(".toml") else ():
            if label in buttons and not buttons[label] & {*_BOLD.findall(plain)}:
                yield f"it must name the button **{label}** as **{min(buttons[label])}**"


def _place_problems(
    english: list[str], original: str, translation: str, known_forms: set[str]
) -> Iterator[str]:
    """A translation may write a count out, as in "one card", and name it where English does not."""
    count = {"n"} if english[1:] else set()
    if missing := places(forms(original)[""]) - places(forms(translation)[""]) - count:
        yield f"it lacks {', '.join(sorted(missing))}"
    if unknown := places(translation) - count.union(*map(places, english)):
        yield f"there is no place {', '.join(map(repr, sorted(unknown)))}"
    own = {(name, spec) for text in english for _, name, spec, _ in Formatter().parse(text)}
    for _, name, spec, conversion in Formatter().parse(translation):
        is_form = spec and name != "n" and (spec.lower() in known_forms or _CHOICE.fullmatch(spec))
        if conversion or (spec and not is_form and (name, spec) not in own):
            yield f"{{{name}}} has no form {spec or conversion!r}"

"""Discord's limits on what a bot sends. Each check raises the error that names the field."""

import re
from collections.abc import Sequence, Sized

from benchmarks.loopback.errors import ApiError
from benchmarks.loopback.model import BUTTON, COMPONENTS_V2, MENU, ROW, Json, Version, embed_texts, walk

FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 25 * 2**20


def require(holds: object, problem: str) -> None:
    if not holds:
        raise ApiError(400, 50035, f"Invalid Form Body: {problem}", "size")


def within(field: str, value: Sized | None, most: int, least: int = 0) -> None:
    size = len(value or ())
    require(least <= size <= most, f"{field} has length {size}, not {least} to {most}")


def _distinct(field: str, values: Sequence[str]) -> None:
    require(len(set(values)) == len(values), f"{field} is duplicated")


def check_uploads(sizes: Sequence[int]) -> None:
    if max(sizes, default=0) > FILE_BYTES or sum(sizes) > REQUEST_BYTES:
        raise ApiError(413, 40005, "Request entity too large", "size")


def check_message(version: Version) -> None:
    if not (version.content.strip() or version.embeds or version.components or version.attachments):
        raise ApiError(400, 50006, "Cannot send an empty message", "size")
    within("content", version.content, 2000)
    within("attachments", version.attachments, 10)
    for file in version.attachments:
        within("attachment description", file.description, 1024)
    _check_embeds(version.embeds)
    if version.flags & COMPONENTS_V2:
        require(not version.content and not version.embeds, "content and embeds do not go with components v2")
        within("components", list(walk(version.components)), 40)
        within("text displays", "".join(version.displayed), 4000)
    else:
        within("rows", version.components, 5)
        require(all(each["type"] == ROW for each in version.components), "components must stand in rows")
    _check_components(version.components)


def _check_embeds(embeds: Sequence[Json]) -> None:
    within("embeds", embeds, 10)
    for embed in embeds:
        within("embed title", embed.get("title"), 256)
        within("embed description", embed.get("description"), 4096)
        within("embed author", embed.get("author", {}).get("name"), 256)
        within("embed footer", embed.get("footer", {}).get("text"), 2048)
        within("embed fields", embed.get("fields"), 25)
        for field in embed.get("fields", ()):
            within("embed field name", field.get("name"), 256)
            within("embed field value", field.get("value"), 1024)
    within("embed text", "".join(text for embed in embeds for text in embed_texts(embed)), 6000)


def _check_components(components: Sequence[Json]) -> None:
    for component in walk(components):
        if "custom_id" in component:
            within("custom_id", component["custom_id"], 100, 1)
        if component["type"] == ROW:
            children = component["components"]
            within("row", children, 5 if all(child["type"] == BUTTON for child in children) else 1, 1)
        elif component["type"] == BUTTON:
            within("button label", component.get("label"), 80, 0 if component.get("emoji") else 1)
        elif component["type"] == MENU:
            _check_menu(component)
    _distinct("custom_id", [each["custom_id"] for each in walk(components) if "custom_id" in each])


def _check_menu(menu: Json) -> None:
    options = menu.get("options", [])
    within("menu options", options, 25, 1)
    within("menu placeholder", menu.get("placeholder"), 150)
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    require(
        0 <= least <= most <= len(options), f"a menu of {len(options)} cannot take {least} to {most} values"
    )
    require(sum(bool(option.get("default")) for option in options) <= most, "too many default options")
    for option in options:
        within("option label", option.get("label"), 100, 1)
        within("option value", option.get("value"), 100, 1)
        within("option description", option.get("description"), 100)
    _distinct("option value", [option["value"] for option in options])


def check_choices(choices: Sequence[Json]) -> None:
    within("choices", choices, 25)
    for choice in choices:
        within("choice name", choice["name"], 100, 1)
        within("choice value", str(choice["value"]), 100)


def check_modal(modal: Json) -> None:
    within("modal custom_id", modal.get("custom_id"), 100, 1)
    within("modal title", modal.get("title"), 45, 1)
    within("modal components", modal.get("components"), 5, 1)
    _check_components(modal["components"])


def check_commands(commands: Sequence[Json]) -> None:
    within("commands", commands, 100)
    _distinct("command name", [command["name"] for command in commands])
    for command in commands:
        within(f"all text of /{command['name']}", _command_text(command), 8000)


def _command_text(command: Json) -> str:
    """Checks a command or one of its options, and gives the text that counts toward its total."""
    name, options, choices = command["name"], command.get("options", []), command.get("choices", [])
    require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"{name} is not a valid name")
    within(f"description of {name}", command.get("description"), 100, 1)
    within(f"options of {name}", options, 25)
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"required options of {name} must come first")
    require(not (choices and command.get("autocomplete")), f"{name} has both choices and autocomplete")
    check_choices(choices)
    texts = [name, command["description"], *(f"{choice['name']}{choice['value']}" for choice in choices)]
    return "".join([*texts, *map(_command_text, options)])

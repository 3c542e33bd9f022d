"""An interaction's life, and the routes that answer it. They are outside the global limit."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from benchmarks.loopback import payloads, posting, sizes
from benchmarks.loopback.errors import ApiError
from benchmarks.loopback.http_request import HttpRequest
from benchmarks.loopback.model import EPHEMERAL, LOADING, PATIENCE, Channel, Json, Message, User, Version
from benchmarks.loopback.world import World

ACK_SECONDS, TOKEN_SECONDS = 3, 15 * 60
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = range(4, 10)
CALLBACK_ROUTE = "POST /interactions/{interaction}/{token}/callback"
_CALLBACKS = {
    COMMAND: (REPLY, DEFER_REPLY, MODAL),
    COMPONENT: (REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, MODAL),
    AUTOCOMPLETE: (CHOICES,),
}


@dataclass(frozen=True)
class Answer:
    """Something the bot wrote with an interaction's token, and how long after the user's tap."""

    message: Message
    version: Version
    seconds: float


@dataclass(eq=False)
class Interaction:
    user: User
    channel: Channel
    payload: Json = field(repr=False)
    clicked: Message | None
    sent_at: float = field(default_factory=monotonic)
    callback: int | None = None
    """The type of the callback that acknowledged it."""
    ack_seconds: float | None = None
    original: Message | None = None
    answers: list[Answer] = field(default_factory=list)
    """Replies, follow-ups and edits in order, without the "thinking" placeholder."""
    choices: list[Json] = field(default_factory=list)
    modal: Json | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def age(self) -> float:
        return monotonic() - self.sent_at

    @property
    def missed(self) -> bool:
        return self.callback is None and self.age > ACK_SECONDS

    def backdate(self, seconds: float) -> None:
        """Brings its deadline and the end of its token nearer."""
        self.sent_at -= seconds

    async def acknowledged(self) -> bool:
        """Waits for the acknowledgment, or until it is too late for one."""
        with suppress(TimeoutError):
            await self._until(lambda: self.callback is not None, ACK_SECONDS - self.age)
        return self.callback is not None

    async def answer(self, index: int = 0) -> Answer:
        """Waits for the first answer, or a later one. Raises TimeoutError."""
        await self._until(lambda: len(self.answers) > index, PATIENCE)
        return self.answers[index]

    async def _until(self, holds: Callable[[], bool], seconds: float) -> None:
        async with asyncio.timeout(seconds):
            while not holds():
                self.changed.clear()
                await self.changed.wait()

    def note_answer(self, message: Message) -> None:
        self.answers.append(Answer(message, message.now, self.age))
        self.changed.set()


class InteractionRoutes:
    def __init__(self, world: World) -> None:
        self.by_token: dict[str, Interaction] = {}
        self._world = world
        self.handlers: dict[str, Callable[[HttpRequest], object]] = {
            CALLBACK_ROUTE: self._callback,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "GET /webhooks/{application}/{token}/messages/{message}": self._fetch,
            "PATCH /webhooks/{application}/{token}/messages/{message}": self._edit,
            "DELETE /webhooks/{application}/{token}/messages/{message}": self._delete,
        }

    def _callback(self, request: HttpRequest) -> Json | None:
        interaction = self.by_token.get(request.path["token"])
        if interaction is None or interaction.payload["id"] != request.path["interaction"]:
            raise ApiError(404, 10062, "Unknown interaction")
        if interaction.callback is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.", "acknowledgment")
        if interaction.missed:
            raise ApiError(404, 10062, "Unknown interaction", "deadline")
        kind = request.body["type"]
        sizes.require(kind in _CALLBACKS[interaction.payload["type"]], f"callback type {kind} does not fit")
        interaction.original = self._carry_out(
            interaction, kind, request.body.get("data") or {}, request.uploads
        )
        interaction.callback, interaction.ack_seconds = kind, interaction.age
        interaction.changed.set()
        return self._receipt(interaction) if request.query.get("with_response") in ("1", "true") else None

    def _carry_out(
        self, interaction: Interaction, kind: int, data: Json, uploads: posting.Uploads
    ) -> Message | None:
        """Gives the message that `@original` means from now on."""
        if kind == REPLY:
            return self._reply(interaction, data, uploads)
        if kind == DEFER_REPLY:
            placeholder = Version(monotonic(), flags=LOADING | data.get("flags", 0) & EPHEMERAL)
            return posting.post(self._world, interaction.channel, placeholder, interaction.user)
        if kind == UPDATE:
            assert interaction.clicked
            self._rewrite(interaction, interaction.clicked, data, uploads)
        elif kind == CHOICES:
            sizes.check_choices(data["choices"])
            interaction.choices = data["choices"]
        elif kind == MODAL:
            sizes.check_modal(data)
            interaction.modal = data
        return interaction.clicked if kind in (DEFER_UPDATE, UPDATE) else None

    def _receipt(self, interaction: Interaction) -> Json:
        about: Json = {"id": interaction.payload["id"], "type": interaction.payload["type"]}
        resource: Json = {"type": interaction.callback}
        if message := interaction.original:
            about |= {
                "response_message_id": str(message.id),
                "response_message_loading": bool(message.now.flags & LOADING),
                "response_message_ephemeral": message.only_for is not None,
            }
            if interaction.callback in (REPLY, UPDATE):
                resource["message"] = payloads.message(message, self._world.bot)
        return {"interaction": about, "resource": resource}

    def _reply(self, interaction: Interaction, body: Json, uploads: posting.Uploads) -> Message:
        version = posting.compose(self._world, body, uploads)
        message = posting.post(self._world, interaction.channel, version, interaction.user)
        interaction.note_answer(message)
        return message

    def _rewrite(
        self, interaction: Interaction, message: Message, body: Json, uploads: posting.Uploads
    ) -> Message:
        posting.edit(self._world, message, body, uploads)
        interaction.note_answer(message)
        return message

    def _acknowledged(self, request: HttpRequest) -> Interaction:
        interaction = self.by_token.get(request.path["token"])
        if interaction is None or interaction.callback is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if interaction.age > TOKEN_SECONDS:
            raise ApiError(401, 50027, "Invalid Webhook Token", "token")
        return interaction

    def _message(self, request: HttpRequest) -> Message:
        interaction = self._acknowledged(request)
        own = {str(answer.message.id): answer.message for answer in interaction.answers}
        if interaction.original:
            own |= dict.fromkeys(("@original", str(interaction.original.id)), interaction.original)
        message = own.get(request.path["message"])
        if message is None or message.deleted or message.channel.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        return message

    def _follow_up(self, request: HttpRequest) -> Json:
        interaction = self._acknowledged(request)
        original = interaction.original
        if original and original.now.flags & LOADING and not original.deleted:
            # It only fills in the placeholder: its own `ephemeral` is ignored, and it pings nobody.
            message = self._rewrite(interaction, original, request.body, request.uploads)
        else:
            message = self._reply(interaction, request.body, request.uploads)
        return payloads.message(message, self._world.bot)

    def _fetch(self, request: HttpRequest) -> Json:
        return payloads.message(self._message(request), self._world.bot)

    def _edit(self, request: HttpRequest) -> Json:
        message = self._rewrite(
            self._acknowledged(request), self._message(request), request.body, request.uploads
        )
        return payloads.message(message, self._world.bot)

    def _delete(self, request: HttpRequest) -> None:
        message = self._message(request)
        posting.check_editable(message)
        self._world.delete_message(message)

"""A REST request, read whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from aiohttp import BodyPartReader, web


class Upload(NamedTuple):
    name: str
    size: int
    text: bytes | None
    """Of a JSON file. A picture's bytes are not kept."""


@dataclass
class HttpRequest:
    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any = field(default_factory=dict)
    uploads: list[Upload] = field(default_factory=list)

    def id(self, name: str) -> int:
        """A snowflake from the path; 0, which names nothing, if it is not a number."""
        return int(self.path[name]) if self.path[name].isdecimal() else 0


async def read_request(raw: web.Request) -> HttpRequest:
    request = HttpRequest(raw.match_info, raw.query)
    if raw.content_type == "multipart/form-data":
        async for part in await raw.multipart():
            assert isinstance(part, BodyPartReader)
            if part.name == "payload_json":
                request.body = msgspec.json.decode(await part.read())
            else:
                name, chunks = part.filename or "", []
                while not part.at_eof():
                    chunks.append(await part.read_chunk(2**18))
                text = b"".join(chunks) if name.endswith(".json") else None
                request.uploads.append(Upload(name, sum(map(len, chunks)), text))
    elif data := await raw.read():
        request.body = msgspec.json.decode(data)
    return request

"""A REST request, read whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from aiohttp import BodyPartReader, web


@dataclass
class Call:
    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any = field(default_factory=dict)
    uploads: list[tuple[str, int]] = field(default_factory=list)
    """The name and size of each file. Its bytes are not kept."""

    def id(self, name: str) -> int:
        """A snowflake from the path; 0, which names nothing, if it is not a number."""
        return int(self.path[name]) if self.path[name].isdecimal() else 0


async def read_call(request: web.Request) -> Call:
    call = Call(request.match_info, request.query)
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            if part.name == "payload_json":
                call.body = msgspec.json.decode(await part.read())
            else:
                size = 0
                while not part.at_eof():
                    size += len(await part.read_chunk(2**18))
                call.uploads.append((part.filename or "", size))
    elif data := await request.read():
        call.body = msgspec.json.decode(data)
    return call

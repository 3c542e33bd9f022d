"""The files in `static/`, held in memory. An address with a file's hash is cached for good."""

import gzip
import mimetypes
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from bot.web.problems import NotFound

FOLDER = Path(__file__).with_name("static")
_TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".woff2": "font/woff2"}
"""Python's own, since the system's may be wrong."""


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    hash: str


def takes_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


class StaticFiles:
    def __init__(self) -> None:
        self._files: dict[str, _File] = {}
        for path in filter(Path.is_file, FOLDER.rglob("*")):
            self.add(path.relative_to(FOLDER).as_posix(), path.read_bytes())

    def add(self, name: str, content: bytes) -> None:
        self._files[name] = _File(content, gzip.compress(content, mtime=0), sha256(content).hexdigest()[:12])

    def url(self, name: str) -> str:
        return f"/static/{name}?v={self._files[name].hash}"

    def response(self, request: web.Request, name: str) -> web.Response:
        if (file := self._files.get(name)) is None:
            raise NotFound
        caching = "max-age=31536000, immutable" if request.query.get("v") == file.hash else "no-cache"
        headers = {"Cache-Control": caching, "ETag": f'W/"{file.hash}"', "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = _TYPES.get(Path(name).suffix, "text/plain")
        if takes_gzip(request) and len(file.packed) < len(file.plain):
            return web.Response(body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.plain, headers=headers)

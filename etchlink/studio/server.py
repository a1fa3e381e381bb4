"""The server: it hands out the page, and passes its requests to the lanes."""

from __future__ import annotations

import asyncio
import errno
import json
import secrets
import socket
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from importlib.resources import files as package_files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from etchlink.base import artwork
from etchlink.errors import EtchlinkError, InputError, UnmetError
from etchlink.studio import files, preview
from etchlink.studio.drafts import Asked, Reply, json_reply
from etchlink.studio.form import form
from etchlink.studio.lanes import Job, Lane

T = TypeVar("T")

HOST = "127.0.0.1"
MAX_REQUEST = 8_000_000

_JOBS: dict[str, tuple[Job, str]] = {
    "/preview": (preview.preview, "preview"),
    "/picture": (preview.picture, "pictures"),
    "/save": (files.save, "files"),
    "/download": (files.download, "files"),
    "/open": (files.open_upload, "files"),
    "/read": (files.read_upload, "files"),
    "/puzzle": (files.read_puzzle, "files"),
}
"""For each path that the page posts to, its job and the name of the lane that does it."""
_NICENESS = {"preview": 0, "files": 0, "pictures": 15}
"""The lanes, each with how far it gives way. Neither a download nor the small pictures hold up the preview."""
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def serve(file: Path | None, port: int, announce: Callable[[str], None]) -> None:
    """Run the studio until Ctrl-C, with ``file`` open. ``announce`` is given the address once the server answers."""
    with ExitStack() as stack:
        listener = stack.enter_context(_listening(port))
        _, port = listener.getsockname()
        start = {"form": form(), "opened": files.open_file(file) if file else None, "run": secrets.token_hex(8)}
        scratch = stack.enter_context(TemporaryDirectory(prefix="etchlink-"))
        lanes = {name: stack.enter_context(closing(Lane(scratch, nice))) for name, nice in _NICENESS.items()}
        lanes["preview"].warm()
        closed = asyncio.Event()
        app = _app(json_reply(start), lanes, port, closed)

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                announce(f"http://{HOST}:{port}/")

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                closed.set()
                await super().shutdown(sockets)

        Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none", proxy_headers=False)).run([listener])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = "is in use, perhaps by another studio" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise UnmetError(f"Port {port} {cause}. Choose another with --port, or any free one with --port 0.") from None


def _app(start: Reply, lanes: Mapping[str, Lane], port: int, closed: asyncio.Event) -> Starlette:
    """The web application: the page's files, ``start`` at /start, and the jobs. ``closed`` ends the jobs that run."""
    fixed = {"/start": start}
    for file in package_files(__package__).joinpath("page").iterdir():
        if media_type := _MEDIA_TYPES.get(Path(file.name).suffix):
            fixed["/" + file.name.removesuffix("index.html")] = Reply(file.read_bytes(), media_type)
    routes = [Route(path, _response(reply), methods=["GET"]) for path, reply in fixed.items()]
    for path, (job, lane) in _JOBS.items():
        routes.append(Route(path, partial(_work, job, lanes[lane], closed), methods=["POST"]))
    return Starlette(routes=routes, middleware=[Middleware(_only_our_page, port)])


def _only_our_page(app: ASGIApp, port: int) -> ASGIApp:
    """Wrap the application so that it refuses requests from any page but ours, except for a link to that.

    Any site can have a browser call this address, or point a name of its own at it.
    """
    hosts = {name if port == 80 else f"{name}:{port}" for name in (HOST, "localhost")}

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_ours = host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        is_from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = (scope["method"], scope["path"], headers.get("sec-fetch-dest")) == ("GET", "/", "document")
        if is_ours and (is_link or not is_from_elsewhere):
            await app(scope, receive, send)
        else:
            await _refusal(403, f"The studio answers only its own page, http://{HOST}:{port}/.")(scope, receive, send)

    return guarded


async def _work(job: Job, lane: Lane, closed: asyncio.Event, request: Request) -> Response:
    """Answer a request by running its job in its lane. If the page hangs up, the job is stopped."""

    async def answer() -> Response:
        body, size = bytearray(), 0
        # A photograph is large, but what is read from it is small.
        limit = artwork.MAX_BYTES if job is files.read_upload else MAX_REQUEST
        # Read to its end, since a browser takes no reply to a request that it is still sending.
        async for chunk in request.stream():
            size += len(chunk)
            if size <= limit:
                body += chunk
        if size > limit:
            return _refusal(413, f"The studio takes {limit // 10**6} MB at a time. Use simpler or fewer logos.")
        asked = Asked(bytes(body), dict(request.query_params))
        # The body has been read, so all that can still be received is that the page has hung up.
        reply, seconds = await _unless(request.receive(), lane.run(job, asked))
        return _response(reply, {"Server-Timing": f"cpu;dur={1000 * seconds:.1f}"})

    try:
        return await _unless(closed.wait(), answer())
    except ClientDisconnect:
        return _refusal(503, "The studio has stopped. Start it again with `etchlink studio`.")
    except EtchlinkError as error:
        return _refusal(400 if isinstance(error, InputError) else 422, str(error))
    except Exception as error:
        return _refusal(500, f"A fault in Etchlink ({type(error).__name__}: {str(error)[:200]}).")


async def _unless(ending: Awaitable[Any], work: Awaitable[T]) -> T:
    """The result of ``work``. If ``ending`` comes first, the work is cancelled and ``ClientDisconnect`` is raised."""
    task, end = asyncio.ensure_future(work), asyncio.ensure_future(ending)
    try:
        await asyncio.wait((task, end), return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise ClientDisconnect
        return task.result()
    finally:
        end.cancel()
        task.cancel()


def _response(reply: Reply, more: Mapping[str, str] = {}) -> Response:
    headers = {**_HEADERS, **more}
    if reply.file_name:
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(reply.file_name)}"
        headers["Etchlink-Notes"] = quote(json.dumps(reply.notes))
    return Response(reply.body, headers=headers, media_type=reply.media_type)


def _refusal(status: int, message: str) -> Response:
    return Response(json_reply({"refusal": message}).body, status, _HEADERS, "application/json")

"""Serves the workbench's page on 127.0.0.1, and to nothing but that page.

Any site that the user visits can send requests to a local port. So every address holds a secret
token, the Host must be this server, which stops a name that is rebound to it, and so must the
Origin.
"""

from __future__ import annotations

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from tornado import web, websocket
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from ...models.errors import InputError, from_pydantic
from ...view import page, workbench
from ...view.sharing import sites
from .bench import Workbench
from .session import Session
from .starters import blank_boards, example_texts

_ADDRESS = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def serve(
    session: Session, port: int, timeout: float | None, announce: Callable[[str], object]
) -> None:
    """Serve until this is cancelled. `announce` is given the page's address. Port 0 is any."""
    try:
        sockets = bind_sockets(port, _ADDRESS)
    except OSError as error:
        raise InputError(f"port {port}: {error.strerror}; choose another with --port") from None
    port, token = sockets[0].getsockname()[1], secrets.token_urlsafe(24)
    bench = Workbench(session, timeout)
    own, shared = (Path(package.__path__[0], "assets") for package in (workbench, page))
    routes: list[Any] = [
        (r"/[^/]*/socket", _Socket, {"bench": bench}),
        (r"/[^/]*/(dom\.js)", _Asset, {"path": shared}),
        (r"/[^/]*/([\w.]*)", _Asset, {"path": own, "default_filename": "index.html"}),
    ]
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_ADDRESS, "localhost")}
    server = HTTPServer(web.Application(routes, token=token, hosts=hosts))
    logging.getLogger("tornado.access").disabled = True
    server.add_sockets(sockets)
    try:
        announce(f"http://{_ADDRESS}:{port}/{token}/")
        await bench.run()
    finally:
        server.stop()
        for each in list(bench.pages):
            each.close()


class _Guarded(web.RequestHandler):
    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        request, own = self.request, f"http://{self.request.host}"
        is_own = (
            request.host in self.settings["hosts"]
            and request.headers.get("Origin", own) == own
            and secrets.compare_digest(
                request.path.split("/")[1].encode(), self.settings["token"].encode()
            )
        )
        if not is_own:
            self.set_status(403)
            self.finish("Open the address that <code>kenzan edit</code> printed.")


class _Asset(_Guarded, web.StaticFileHandler):
    pass


class _Request(BaseModel):
    command: str
    arguments: dict[str, Any] = {}


class _Socket(_Guarded, websocket.WebSocketHandler):
    """A page's line. Each request is answered with `done`, after the changes that it led to."""

    def initialize(self, bench: Workbench) -> None:
        self._bench = bench

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._bench.pages.add(self)
        starters = {"blanks": blank_boards(), "examples": example_texts()}
        offers = {name: each.kind for name, each in sites().items()}
        self.show({"starters": starters, "sites": offers} | self._bench.shown)

    def on_close(self) -> None:
        self._bench.pages.discard(self)

    async def on_message(self, message: str | bytes) -> None:
        refusal = None
        try:
            request = _Request.model_validate_json(message)
            await self._bench.obey(request.command, request.arguments)
        except ValidationError as error:
            refusal = str(from_pydantic(error))
        except InputError as error:
            refusal = str(error)
        except Exception as crash:  # One tool's failure must not cut the page off.
            refusal = f"{type(crash).__name__}: {crash}"
        self.show({"done": {"refusal": refusal}})

    def show(self, changes: dict[str, Any]) -> None:
        with suppress(websocket.WebSocketClosedError):
            sent = self.write_message(json.dumps(changes))
            sent.add_done_callback(asyncio.Future.exception)  # A page may close at any moment.

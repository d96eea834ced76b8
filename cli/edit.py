"""`kenzan edit`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from ..data import examples
from ..models.files.hints import NO_HINTS, Hints
from ..view.terminal import plain
from . import options
from .output import complain, show

_File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A puzzle file, a new one, or an example to copy to NAME.yaml."
    ),
]
_Port = Annotated[
    int, typer.Option("--port", min=0, max=65535, help="On 127.0.0.1. By default, any free one.")
]
_Open = Annotated[bool, typer.Option("--open/--no-open", help="Open the page in a browser.")]


@options.with_hints
def command(
    file: _File,
    port: _Port = 0,
    opens: _Open = True,
    timeout: options.Timeout = 60,
    hints: Hints = NO_HINTS,
) -> None:
    import asyncio
    import threading

    from ..compare.workbench.disk import TextFile
    from ..compare.workbench.server import serve
    from ..compare.workbench.session import Session
    from ..view.page import open_in_browser

    first_text = ""
    if not file.exists() and (example := examples().get(str(file))):
        file, first_text = Path(example.name), example.read_text(encoding="utf-8")
    session = Session(TextFile(file, hints.encoding), hints, first_text)

    def announce(address: str) -> None:
        print(address, flush=True)
        show(plain(f"Editing {file}. Ctrl-C stops.", "dim"))
        if opens:  # Some browsers' commands return only when the window is closed.
            threading.Thread(target=open_in_browser, args=[address], daemon=True).start()

    try:
        asyncio.run(serve(session, port, timeout, announce))
    finally:
        if session.text not in (session.file.text, first_text):
            complain(f"{file}: this text was not saved:")
            print(session.text)

"""A group of commands to which the kinds add their own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup


def extended_by(
    add_more: Callable[[typer.Typer], None],
    fallback: Callable[[], Callable[..., None]] | None = None,
) -> type[TyperGroup]:
    """Asking every kind takes time, so `add_more` is called only for help or an unknown name.

    `fallback` gives the command for any name that is still unknown.
    """

    class Extended(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            add_more(extra := typer.Typer())
            for name, command in typer.main.get_group(extra).commands.items():
                self.commands.setdefault(name, command)
            return super().list_commands(ctx)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in self.commands:
                self.list_commands(ctx)
            if cmd_name not in self.commands and fallback:
                (one := typer.Typer(add_completion=False)).command(cmd_name)(fallback())
                return typer.main.get_command(one)
            return super().get_command(ctx, cmd_name)

    return Extended

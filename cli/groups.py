"""A group of commands to which the kinds add their own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import typer
from typer.core import TyperGroup


def extended_by(more: Callable[[], Mapping[str, Callable[..., None]]]) -> type[TyperGroup]:
    """Asking every kind takes time, so `more` is called only for help or for an unknown name."""

    class Extended(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            extra = typer.Typer()
            for name, command in more().items():
                if name not in self.commands:
                    extra.command(name)(command)
            self.commands.update(typer.main.get_group(extra).commands)
            return super().list_commands(ctx)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in self.commands:
                self.list_commands(ctx)
            return super().get_command(ctx, cmd_name)

    return Extended

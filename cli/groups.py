"""A group whose commands are made when they are asked for, so that one does not wait for all."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup


def lazy_group(
    own: Mapping[str, str],
    add_more: Callable[[typer.Typer], None],
    fallback: Callable[[], Callable[..., None]] | None = None,
) -> type[TyperGroup]:
    """`own` says where each command's function or group is, as `module:name`.

    Asking every kind takes time, so `add_more` is called only for help or an unknown name.
    `fallback` gives the command for any name that is still unknown.
    """

    class Lazy(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            for name in own:
                self.get_command(ctx, name)
            add_more(extra := typer.Typer())
            for name, command in typer.main.get_group(extra).commands.items():
                self.commands.setdefault(name, command)
            return super().list_commands(ctx)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in self.commands:
                if cmd_name in own:
                    self.commands[cmd_name] = _command(cmd_name, resolve_name(own[cmd_name]))
                elif cmd_name not in self.list_commands(ctx) and fallback:
                    return _command(cmd_name, fallback())
            return super().get_command(ctx, cmd_name)

    return Lazy


def _command(name: str, source: Callable[..., None] | typer.Typer) -> Any:
    holder = typer.Typer(add_completion=False)
    if isinstance(source, typer.Typer):
        holder.add_typer(source, name=name)
    else:
        holder.command(name)(source)
    return typer.main.get_group(holder).commands[name]

"""A group whose commands are made when they are asked for, so that one does not wait for all."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup


class Command(NamedTuple):
    where: str  # its function or group, as `module:name`
    summary: str  # its help, before any docstring; the group shows it without importing anything


def lazy_group(
    own: Mapping[str, Command],
    add_more: Callable[[typer.Typer], None],
    fallback: Callable[[], Callable[..., None]] | None = None,
) -> type[TyperGroup]:
    """Asking every kind takes time, so `add_more` is called only for help or an unknown name.

    `fallback` gives the command for any name that is still unknown.
    """

    class Lazy(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            for name, command in own.items():
                self.commands.setdefault(name, TyperCommand(name, help=command.summary))
            add_more(extra := typer.Typer())
            for name, command in typer.main.get_group(extra).commands.items():
                self.commands.setdefault(name, command)
            return super().list_commands(ctx)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name in own:
                command = _command(cmd_name, resolve_name(own[cmd_name].where))
                command.help = f"{own[cmd_name].summary}\n\n{command.help or ''}".strip()
                return command
            if cmd_name not in self.list_commands(ctx) and fallback:
                return _command(cmd_name, fallback())
            return super().get_command(ctx, cmd_name)

        def format_help(self, ctx: Any, formatter: Any) -> None:
            self.list_commands(ctx)
            summaries = TyperGroup(
                name=self.name, commands=dict(self.commands), params=self.params, help=self.help
            )
            summaries.format_help(ctx, formatter)

    return Lazy


def _command(name: str, source: Callable[..., None] | typer.Typer) -> Any:
    holder = typer.Typer(add_completion=False)
    if isinstance(source, typer.Typer):
        holder.add_typer(source, name=name)
    else:
        holder.command(name)(source)
    return typer.main.get_group(holder).commands[name]

"""`kenzan generate KIND`, for a bundled kind or a file that declares one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from ...data import kinds
from ...generate import Order
from ...models import load, load_kind
from ...models.declared.puzzle import CustomPuzzle
from ...models.errors import InputError, brief
from ...models.files.documents import only_document
from .. import options
from ..generate import shape
from ..inputs import read_rules

_USUAL_SIZE = "7"


def names() -> Iterator[str]:
    """The bundled kinds that have a generator."""
    return (name for name in kinds() if any(p.blank for p in load_kind(name).parameters.values()))


def order(
    context: typer.Context,
    size: Annotated[
        str | None, typer.Option(metavar="N or ROWSxCOLUMNS", help=f"{_USUAL_SIZE} by default.")
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Take all but the clues from this puzzle of the kind."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Give another of the kind's parameters."),
    ] = None,
    rule: options.Rules = None,
) -> Order:
    """Puzzles with one solution and few clues. A kind's file may stand for the name."""
    from ...generate.declared import DeclaredOrder

    if context.info_name == "model":
        raise InputError("in place of 'model', name a bundled kind or a file that declares one")
    kind, rules = load_kind(str(context.info_name)), read_rules(rule)
    values = dict(map(_setting, settings or ()))
    if like is None:
        return DeclaredOrder.of_size(kind, shape(size or _USUAL_SIZE), values | {"rules": rules})
    if size:
        raise InputError("--like sets the size, so leave out --size")
    template = load(like)
    if not isinstance(template, CustomPuzzle) or template.parameters != kind.parameters:
        raise InputError(f"--like: {like} is not a puzzle of the kind {kind.name}")
    return DeclaredOrder.like(template.replace(**values).with_rules(*rules))


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set: expected a parameter's NAME=VALUE, not {brief(text)}")
    return name.strip(), only_document(value, "--set").data

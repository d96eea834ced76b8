"""Two operations on lists whose usual spelling does not compile."""

from typing import Any


def truncate(items: list[int], length: int) -> None:
    del items[length:]


def append_empty(lists: list[list[Any]]) -> None:
    lists.append([])

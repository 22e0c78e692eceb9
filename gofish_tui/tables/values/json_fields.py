"""Reading stored JSON. A wrong shape raises Damaged, so that a bug is never taken for damage."""

import json
from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import TypeVar, overload

from .errors import Damaged

T = TypeVar("T")
Default = TypeVar("Default")


def parse(text: object) -> object:
    try:
        return json.loads(text if isinstance(text, str | bytes) else "")
    except (ValueError, RecursionError):
        raise Damaged("it is not JSON") from None


@overload
def field(data: object, key: str, kind: type[T]) -> T: ...
@overload
def field(data: object, key: str, kind: type[T], default: Default) -> T | Default: ...
def field(data: object, key: str, kind: type[T], default: object = Parameter.empty) -> object:
    if not isinstance(data, dict):
        raise Damaged(f"it has no {key!r}")
    value = data.get(key)
    if value is None and default is not Parameter.empty:
        return default
    if not isinstance(value, kind):
        raise Damaged(f"its {key!r} is of the wrong kind" if key in data else f"it has no {key!r}")
    return value


def list_of(data: object, key: str, kind: type[T]) -> list[T]:
    """A missing list is an empty one."""
    values: list[T] = field(data, key, list, [])
    if not all(isinstance(value, kind) for value in values):
        raise Damaged(f"its {key!r} is of the wrong kind")
    return values


def build(kind: Callable[..., T], data: object) -> T:
    """A dataclass or named tuple whose fields are all text, numbers or None."""
    return kind(*(field(data, *each) for each in _fields(kind)))


@cache
def _fields(kind: Callable[..., object]) -> list[tuple[str, type, object]]:
    parameters = signature(kind).parameters.values()
    return [(each.name, each.annotation, each.default) for each in parameters]

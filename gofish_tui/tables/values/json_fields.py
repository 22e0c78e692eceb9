"""Reading stored JSON. A wrong shape raises Damaged, so that a bug is never taken for damage."""

import json
from dataclasses import MISSING, fields
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from .errors import Damaged

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
Default = TypeVar("Default")
Flat = TypeVar("Flat", bound="DataclassInstance")


def parse(text: object) -> object:
    try:
        return json.loads(text if isinstance(text, str | bytes) else "")
    except (ValueError, RecursionError):
        raise Damaged("it is not JSON") from None


@overload
def field(data: object, key: str, kind: type[T]) -> T: ...
@overload
def field(data: object, key: str, kind: type[T], default: Default) -> T | Default: ...
def field(data: object, key: str, kind: type[T], default: object = MISSING) -> object:
    if not isinstance(data, dict):
        raise Damaged(f"it has no {key!r}")
    value = data.get(key)
    if value is None and default is not MISSING:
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


def flat(value: "DataclassInstance") -> dict[str, Any]:
    """Like ``asdict``, without the deep copy that makes that ten times as slow."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def build(kind: type[Flat], data: object) -> Flat:
    """A dataclass whose fields are all text, numbers or None."""
    values: dict[str, Any] = {}
    for item in fields(kind):
        values[item.name] = field(data, item.name, cast(type, item.type), item.default)
    return kind(**values)

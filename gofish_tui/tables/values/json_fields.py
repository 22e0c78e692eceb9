"""Reads stored JSON with type checks.

Data of the wrong shape raises ``Damaged``, so callers need not catch ``TypeError`` or ``KeyError``,
which would also hide bugs. No library is used, because cattrs makes start-up 10% slower and msgspec
has no wheel for 32-bit Windows.
"""

import json
from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import TypeVar, overload

from .errors import Damaged

T = TypeVar("T")
Default = TypeVar("Default")


def parse_json(text: object) -> object:
    try:
        return json.loads(text if isinstance(text, str | bytes) else "")
    except (ValueError, RecursionError):
        raise Damaged("it is not JSON") from None


@overload
def read_field(data: object, key: str, kind: type[T]) -> T: ...
@overload
def read_field(data: object, key: str, kind: type[T], default: Default) -> T | Default: ...
def read_field(data: object, key: str, kind: type[T], default: object = Parameter.empty) -> object:
    if not isinstance(data, dict):
        raise Damaged(f"it has no {key!r}")
    value = data.get(key)
    if value is None and default is not Parameter.empty:
        return default
    if not isinstance(value, kind):
        raise Damaged(f"its {key!r} is of the wrong kind" if key in data else f"it has no {key!r}")
    return value


def read_list(data: object, key: str, kind: type[T]) -> list[T]:
    """Return ``data[key]`` as a list of ``kind``. A missing list is read as empty."""
    values: list[T] = read_field(data, key, list, [])
    if not all(isinstance(value, kind) for value in values):
        raise Damaged(f"its {key!r} is of the wrong kind")
    return values


def read_object(kind: Callable[..., T], data: object) -> T:
    """Build a dataclass or named tuple from a dict. Its fields must be text, numbers or None."""
    return kind(*(read_field(data, *each) for each in _field_specs(kind)))


@cache
def _field_specs(kind: Callable[..., object]) -> list[tuple[str, type, object]]:
    """Return the name, type and default of each field."""
    parameters = signature(kind).parameters.values()
    return [(each.name, each.annotation, each.default) for each in parameters]

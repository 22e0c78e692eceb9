"""Which tasks a busy server may put off: those that work for one client alone."""

import asyncio
from collections.abc import Coroutine
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

T = TypeVar("T")

#: Set for a client's front end. The tasks that a task starts inherit it.
may_wait: ContextVar[bool] = ContextVar("may_wait", default=False)


def start_shared_task(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """For work that others may be waiting on, such as a table's. It is never put off."""
    context = copy_context()
    context.run(may_wait.set, False)
    return asyncio.create_task(work, context=context)

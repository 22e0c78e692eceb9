"""Marks the tasks that a busy server may delay: those that serve only one client."""

import asyncio
from collections.abc import Coroutine
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

T = TypeVar("T")

#: Whether the current task may be delayed. It is True in a client's front end, and in the tasks
#: that it starts.
may_be_delayed: ContextVar[bool] = ContextVar("may_wait", default=False)


def start_shared_task(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """Start a task that is never delayed, for work that several clients wait on."""
    context = copy_context()
    context.run(may_be_delayed.set, False)
    return asyncio.create_task(work, context=context)

"""Sending whatever waits as soon as a connection is free, and trying again what is safe to.

Nothing here waits. The blocking and the asynchronous client each do that in their own way.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import random
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, Protocol

import psycopg
from psycopg_pool import PoolClosed

from .calls import Call, outcomes
from .errors import Fault
from .queue import Queue

# Two transactions that wait for each other's characters must not do so for ever.
BUSY_SECONDS = 5


class Timer(Protocol):
    def cancel(self) -> None: ...


@dataclass
class Pending:
    future: asyncio.Future[Any] | concurrent.futures.Future[Any]
    deadline: float
    alone: bool
    tries: int = 0
    in_doubt: bool = False  # One of its tries may have been carried out.


@dataclass
class Try:
    """One use of a connection, as far as it got."""

    calls: list[Call] | None = None
    sent: bool = False
    rows: list[tuple[Any, ...]] | None = None


def pause_after(tries: int) -> float:
    """In seconds. It doubles up to one, and chance keeps callers out of step."""
    return min(1, 0.01 * 2.0 ** min(tries, 10)) * random.uniform(0.5, 1)


class Dispatcher:
    def __init__(
        self,
        retry_for: float,
        reply_timeout: float,
        start_try: Callable[[], None],
        later: Callable[[float, Callable[[], None]], Timer],
    ) -> None:
        if not (retry_for >= 0 and reply_timeout > 0):
            raise ValueError("retry_for must be 0 or more, and reply_timeout above 0")
        self.reply_timeout = min(reply_timeout, threading.TIMEOUT_MAX / 2)
        self._retry_for = retry_for
        self._start_try = start_try
        self._later = later
        self._lock = threading.Lock()
        self._queue = Queue()
        self._pending: dict[Call, Pending] = {}
        self._connecting = False

    def submit(
        self, call: Call, future: asyncio.Future[Any] | concurrent.futures.Future[Any]
    ) -> None:
        with self._lock:
            deadline = time.monotonic() + self._retry_for
            self._pending[call] = Pending(future, deadline, alone=not call.is_action)
            self._queue.add(call)
            self._dispatch()

    def take(self) -> list[Call]:
        """The calls for the connection that has come, or none if all have been cancelled."""
        calls: list[Call] = []
        with self._lock:
            while self._queue.has_ready and not calls:
                for call in self._queue.take():
                    if self._pending[call].future.cancelled():
                        self._settle(call, None)
                    else:
                        calls.append(call)
            self._connecting = False
            self._dispatch()
            return calls

    @contextmanager
    def attempt(self) -> Iterator[Try]:
        """Around each try. Gives its calls their results, or deals with its error."""
        attempt = Try()
        fault = None
        try:
            yield attempt
            found = outcomes(attempt.calls, attempt.rows or []) if attempt.calls else []
        except Exception as error:
            shared = attempt.sent and len(attempt.calls or []) > 1
            fault = replace(Fault.of(error), unsent=not attempt.sent, shared=shared)

        with self._lock:
            if fault and attempt.calls is None:  # No connection came, for any of them.
                while self._queue.has_ready:
                    for call in self._queue.take():
                        self._fail(call, fault)
                self._connecting = False
            for place, call in enumerate(attempt.calls or []):
                outcome = fault or found[place]
                if isinstance(outcome, Fault):
                    self._fail(call, outcome)
                else:
                    self._settle(call, outcome)
            self._dispatch()

    @contextmanager
    def watching(self, connection: psycopg.BaseConnection[Any]) -> Iterator[None]:
        """Break a connection that does not answer in time. A cancel would need a live server."""

        def break_off() -> None:
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

        with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line:
            deadline = time.monotonic() + self.reply_timeout
            timer = self._later(self.reply_timeout, break_off)
            try:
                yield
            except psycopg.errors.QueryCanceled as error:
                if time.monotonic() < deadline:
                    raise
                raise TimeoutError("the database did not answer in time") from error
            finally:
                timer.cancel()

    def _dispatch(self) -> None:
        """Ask for one connection at a time. What goes on it is decided when it comes."""
        if self._queue.has_ready and not self._connecting:
            self._start_try()
            self._connecting = True

    def _settle(self, call: Call, outcome: Any) -> None:
        future = self._pending.pop(call).future
        self._queue.remove(call)

        # Its caller may have cancelled it.
        with suppress(asyncio.InvalidStateError, concurrent.futures.InvalidStateError):
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)

    def _fail(self, call: Call, fault: Fault) -> None:
        pending = self._pending[call]
        pending.tries += 1
        pending.in_doubt |= call.writes and fault.leaves_doubt
        pause = pause_after(pending.tries)

        again = time.monotonic() + pause < pending.deadline if fault.is_transient else fault.shared
        if isinstance(fault.cause, PoolClosed) or pending.in_doubt and not call.repeatable:
            again = False
        if not again:
            self._settle(call, fault.final_error(pending.in_doubt, call.request_id))
            return

        def resume() -> None:
            with self._lock:
                self._queue.resume(call, "alone" if pending.alone else "deferred")
                self._dispatch()

        # On its own, the call that made a batch fail takes no other with it.
        pending.alone |= fault.shared
        self._later(pause, resume)


class InTransaction:
    """The tries of a call in its caller's transaction, where only a busy character is retried."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.result: Any = None
        self._tries = 0
        self._deadline = time.monotonic() + BUSY_SECONDS

    @contextmanager
    def typed_refusals(self) -> Iterator[None]:
        """The driver's other errors are for whoever retries the transaction."""
        try:
            yield
        except psycopg.Error as error:
            if Fault.of(error).is_refusal:
                raise Fault.of(error).final_error(False, self.call.request_id) from error
            raise

    def pause_after(self, rows: list[tuple[Any, ...]]) -> float:
        """How long to wait before the next try, or 0 if there is a result."""
        [self.result] = outcomes([self.call], rows)
        if not isinstance(self.result, Fault):
            return 0
        if self.result.reason != "busy" or time.monotonic() > self._deadline:
            raise self.result.final_error(self.result.leaves_doubt, self.call.request_id)
        self._tries += 1
        return pause_after(self._tries)

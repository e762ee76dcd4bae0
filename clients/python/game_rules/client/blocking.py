"""The clients whose methods block."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from psycopg import ClientCursor, Connection
from psycopg.rows import tuple_row
from psycopg_pool import ConnectionPool

from .calls import Call, limited_statement, statement
from .catalogue import Methods
from .dispatcher import Dispatcher, InTransaction
from .methods import Blocking


def fetch(connection: Connection[Any], sql: str, values: list[str]) -> list[tuple[Any, ...]]:
    """The rows of one statement, or of the second of two."""
    # Only this cursor sends two at once. A prepared statement would not follow us through a pooler.
    with ClientCursor(connection, row_factory=tuple_row) as cursor:
        cursor.execute(sql, values, prepare=False).nextset()
        return cursor.fetchall()


def later(seconds: float, work: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, work)
    timer.daemon = True
    timer.start()
    return timer


class Client(Methods, Blocking):
    """Batches and retries the calls of all the threads that share it. Each commits by itself.

    No call is tried again once it is retry_for seconds old. A try waits reply_timeout seconds
    for a connection, and as long for its reply.
    """

    def __init__(
        self, pool: ConnectionPool, *, retry_for: float = 30, reply_timeout: float = 15
    ) -> None:
        self._pool = pool
        self._dispatcher = Dispatcher(retry_for, reply_timeout, self._start_try, later)

    def _call(self, name: str, values: tuple[Any, ...], named: dict[str, Any]) -> Any:
        future: Future[Any] = Future()
        self._dispatcher.submit(Call(name, values, named), future)
        try:
            return future.result()
        finally:
            future.cancel()  # The handler of a signal may have raised an exception.

    def _start_try(self) -> None:
        threading.Thread(target=self._try, daemon=True).start()

    def _try(self) -> None:
        dispatcher = self._dispatcher
        with dispatcher.attempt() as attempt:
            with self._pool.connection(dispatcher.reply_timeout) as connection:
                attempt.calls = dispatcher.take()
                if not attempt.calls:
                    return
                query = limited_statement(attempt.calls, dispatcher.reply_timeout)
                with dispatcher.watching(connection):
                    # The pool does not notice that an idle connection has broken.
                    if not attempt.calls[0].repeatable:
                        fetch(connection, "SELECT", [])
                    attempt.sent = True
                    attempt.rows = fetch(connection, *query)
                    connection.commit()


class TransactionClient(Methods, Blocking):
    """Its calls join the transaction of a connection, which it never commits."""

    def __init__(self, connection: Connection[Any]) -> None:
        self._connection = connection

    def _call(self, name: str, values: tuple[Any, ...], named: dict[str, Any]) -> Any:
        tries = InTransaction(Call(name, values, named))
        with tries.typed_refusals():
            while pause := tries.pause_after(fetch(self._connection, *statement([tries.call]))):
                time.sleep(pause)
        return tries.result

"""The clients whose methods are coroutines, for asyncio."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from psycopg import AsyncClientCursor, AsyncConnection
from psycopg.rows import tuple_row
from psycopg_pool import AsyncConnectionPool

from .calls import Call, limited_statement, statement
from .catalogue import Methods
from .dispatcher import Dispatcher, InTransaction
from .methods import Awaited


async def fetch(
    connection: AsyncConnection[Any], sql: str, values: list[str]
) -> list[tuple[Any, ...]]:
    async with AsyncClientCursor(connection, row_factory=tuple_row) as cursor:
        await cursor.execute(sql, values, prepare=False)
        cursor.nextset()
        return await cursor.fetchall()


def later(seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, work)


class AsyncClient(Methods, Awaited):
    """Client, for the tasks of one event loop. A cancelled call is not sent or retried."""

    def __init__(
        self, pool: AsyncConnectionPool, *, retry_for: float = 30, reply_timeout: float = 15
    ) -> None:
        self._pool = pool
        self._dispatcher = Dispatcher(retry_for, reply_timeout, self._start_try, later)
        self._tasks: set[asyncio.Task[None]] = set()  # The loop alone would not keep them.

    async def _call(self, name: str, values: tuple[Any, ...], named: dict[str, Any]) -> Any:
        future = asyncio.get_running_loop().create_future()
        self._dispatcher.submit(Call(name, values, named), future)
        return await future

    def _start_try(self) -> None:
        task = asyncio.create_task(self._try())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _try(self) -> None:
        dispatcher = self._dispatcher
        with dispatcher.attempt() as attempt:
            async with self._pool.connection(dispatcher.reply_timeout) as connection:
                attempt.calls = dispatcher.take()
                if not attempt.calls:
                    return
                query = limited_statement(attempt.calls, dispatcher.reply_timeout)
                with dispatcher.watching(connection):
                    if not attempt.calls[0].repeatable:
                        await fetch(connection, "SELECT", [])
                    attempt.sent = True
                    attempt.rows = await fetch(connection, *query)
                    await connection.commit()


class AsyncTransactionClient(Methods, Awaited):
    """TransactionClient, whose calls are made one after another."""

    def __init__(self, connection: AsyncConnection[Any]) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    async def _call(self, name: str, values: tuple[Any, ...], named: dict[str, Any]) -> Any:
        async with self._turn:
            tries = InTransaction(Call(name, values, named))
            query = statement([tries.call])
            with tries.typed_refusals():
                while pause := tries.pause_after(await fetch(self._connection, *query)):
                    await asyncio.sleep(pause)
            return tries.result

"""../clients.pl runs this against the installed package, and sets up its servers."""

import asyncio
import logging
import os
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from uuid import UUID, uuid4

from game_rules.client import (
    AsyncClient,
    AsyncTransactionClient,
    CallFailed,
    Client,
    OutcomeUnknown,
    Refusal,
    TransactionClient,
)
from game_rules.client.catalogue import CharacterChange
from psycopg import AsyncConnection, Connection
from psycopg.types.json import Jsonb
from psycopg_pool import AsyncConnectionPool, ConnectionPool

ONE = {"gold": 1}
THREADS = ThreadPoolExecutor(200)

# A pool warns of each connection that breaks.
logging.disable(logging.WARNING)


class InThreads:
    """A blocking client, each of whose calls is made by a thread."""

    def __init__(self, client):
        self.client = client

    def __getattr__(self, name):
        method = getattr(self.client, name)

        async def call(*values, **named):
            return await asyncio.wrap_future(THREADS.submit(method, *values, **named))

        return call


class EitherClient:
    async def asyncSetUp(self):
        asyncio.get_running_loop().set_debug(False)
        self.game = await self.connect()

    async def heroes(self, count, game=None):
        ids = [f"""o'neil "%s" \\ é😀 {uuid4()}""" for _ in range(count)]
        created = await asyncio.gather(*map((game or self.game).create_character, ids))
        self.assertTrue(all(created))
        return ids

    async def refused(self, reason, call, error=Refusal):
        with self.assertRaises(error) as raised:
            await call
        self.assertEqual(raised.exception.reason, reason)
        return raised.exception

    async def test_results_are_typed_and_exact(self):
        game, hero, most = self.game, uuid4(), 2**63 - 1
        await game.create_character(hero)
        gift = await game.grant_resources(hero, {"gold": most, "uncommon_shard": "20"})
        self.assertEqual(gift.changed[str(hero)].balances["gold"], most)

        await game.grant_item(hero, "warden_plate", item_id=7)
        result = await game.enhance_item(hero, 7)
        self.assertEqual((result.new_enhancement_level, result.cost["gold"]), (1, 500))
        self.assertEqual(result.changed[str(hero)].items["7"].enhancement_level, 1)
        self.assertIsInstance(result.chance, Decimal)
        self.assertEqual(await game.balance(hero, "gold"), most - 500)

        [member] = await game.award_kill([hero], 1, 10.0, gold_chance=0.5)
        self.assertEqual(member.changed[str(hero)].last_seq, 4)

        since = datetime.now(timezone.utc) - timedelta(minutes=1)
        [entry] = await game.journal_entries(hero, since=since, max_rows=1)
        self.assertGreater(entry.recorded_at, since)
        self.assertEqual(UUID(entry.request_id).version, 7)
        self.assertEqual([await game.jobs(hero), await game.rules_version()], [[], 2])

    async def test_a_refusal_is_typed_and_that_of_one_call_alone(self):
        game, [hero] = self.game, await self.heroes(1)
        reader = await self.connect("user=reader")
        unpaid, unknown, *_ = await asyncio.gather(
            self.refused("cannot_pay", game.spend_resources(hero, {"rare_core": 5})),
            self.refused("no_such_character", game.balance("nobody", "gold")),
            self.refused(
                "invalid_argument", game.grant_resources(hero, {"gold": 1e17})
            ),
            self.refused("invalid_argument", game.buy(hero, "\0")),
            self.refused("invalid_argument", game.history(hero, max_rows=2**40)),
            self.refused("invalid_argument", game.history(hero, since=datetime.now())),
            self.refused(
                "not_permitted", reader.grant_resources(hero, ONE), CallFailed
            ),
            game.grant_resources(hero, ONE),
        )
        self.assertEqual(
            (unpaid.code, unpaid.http_status), ("insufficient_resources", 422)
        )
        self.assertEqual(unpaid.details["missing"], {"rare_core": 5})
        self.assertEqual(unknown.details, {"character_id": "nobody"})
        self.assertTrue(unpaid.hint)
        self.assertRegex(repr(unknown), r"^Refusal\('.*', reason='no_such_character', ")

        with self.assertRaises(TypeError):
            await game.grant_resources(hero, ONE, requestid="a")
        with self.assertRaises(TypeError):
            await game.grant_resources(hero, ONE, "a request id by position")
        self.assertEqual(await game.balance(hero, "gold"), 1)

    async def test_concurrent_calls_share_statements(self):
        ids = await self.heroes(100)
        game = await self.connect(size=1)
        await asyncio.gather(*(game.grant_resources(id, ONE) for id in ids))
        with Connection.connect() as connection:
            [(entries, commits)] = connection.execute(
                "SELECT count(*), count(DISTINCT xmin::text)"
                " FROM game_rules_data.journal WHERE character_id = ANY (%s)",
                [ids],
            )
        self.assertEqual(entries, 100)
        self.assertLess(commits, 50)

    async def test_a_locked_character_holds_up_only_the_calls_after_its_own(self):
        game, (locked, partner, other) = self.game, await self.heroes(3)
        inside, roll_back = await self.transaction()
        await inside.grant_resources(locked, ONE)
        await self.refused("cannot_pay", inside.spend_resources(locked, {"gold": 2}))
        self.assertEqual(await inside.balance(locked, "gold"), 1)

        waiting = []
        for call in (
            game.grant_resources(locked, ONE),
            game.transfer_resources(locked, partner, ONE),
            game.spend_resources(partner, ONE),
        ):
            waiting.append(asyncio.create_task(call))
            await asyncio.sleep(0.2)
            await game.grant_resources(other, ONE)
        hasty = await self.connect(retry_for=0)
        await self.refused("busy", hasty.grant_resources(locked, ONE), CallFailed)

        await roll_back()
        self.assertEqual([r.seq for r in await asyncio.gather(*waiting)], [1, 2, 2])

    async def test_a_call_that_makes_its_batch_fail_takes_no_other_with_it(self):
        game, (culprit, *others) = self.game, await self.heroes(20)
        failure, *results = await asyncio.gather(
            game.grant_resources(culprit, ONE, reason="fault: error"),
            *(game.grant_resources(id, ONE) for id in [culprit, *others]),
            return_exceptions=True,
        )
        self.assertIsInstance(failure, CallFailed)
        self.assertEqual([result.seq for result in results], [1] * 20)

        await game.grant_resources(culprit, ONE, reason="fault: conflict twice")
        await game.grant_resources(culprit, ONE, reason="fault: disconnect twice")
        self.assertEqual(await game.balance(culprit, "gold"), 3)

    async def test_a_call_without_a_reply_is_told_from_one_never_sent(self):
        [hero] = await self.heroes(1)
        hasty = await self.connect(retry_for=0, reply_timeout=1)
        with self.assertRaises(OutcomeUnknown) as raised:
            await hasty.grant_resources(hero, ONE, reason="fault: slow")
        again = await self.game.grant_resources(
            hero, ONE, reason="fault: slow", request_id=raised.exception.request_id
        )
        self.assertTrue(again.replayed)

        away = await self.connect("port=1", retry_for=0.3, reply_timeout=0.1)
        with self.assertRaises(CallFailed):
            await away.grant_resources(hero, ONE)

    async def test_tries_that_time_out_do_not_stay_on_the_server(self):
        for way, locked in ("", ""), ("dbname=router", "dbname=shard0"):
            ids = await self.heroes(20, await self.connect(way))
            hasty = await self.connect(way, reply_timeout=0.2, retry_for=1)
            with Connection.connect(locked) as connection:
                connection.execute("LOCK game_rules_data.characters")
                calls = (hasty.grant_resources(id, ONE) for id in ids)
                ends = await asyncio.gather(*calls, return_exceptions=True)
                self.assertIn(OutcomeUnknown, map(type, ends))
                await asyncio.sleep(1)
                waiting = connection.execute("SELECT FROM pg_locks WHERE NOT granted")
                self.assertEqual(waiting.rowcount, 0)

    async def test_every_call_is_applied_once_across_restarts_by_every_way_in(self):
        async def restart():
            for mode in "immediate", "fast":
                await asyncio.sleep(1)
                command = [os.environ["RESTART"], mode]
                await asyncio.to_thread(subprocess.run, command, check=True)

        async def play(game, hero):
            made, last = 0, False
            while not last:
                last = restarts.done()
                calls = (game.grant_resources(hero, ONE) for _ in range(3))
                seqs = self.in_order([r.seq for r in await asyncio.gather(*calls)])
                self.assertEqual(seqs, [made + 1, made + 2, made + 3])
                made += 3
                self.assertEqual(await game.balance(hero, "gold"), made)

        ways = "", "port=6432 dbname=pooled", "dbname=router"
        games = [await self.connect(way) for way in ways]
        players = [(game, id) for game in games for id in await self.heroes(10, game)]
        restarts = asyncio.create_task(restart())
        await asyncio.gather(restarts, *(play(*player) for player in players))
        for game in games:
            self.assertEqual(await game.audit(), [])


class Awaiting(EitherClient, unittest.IsolatedAsyncioTestCase):
    in_order = list

    async def connect(self, conninfo="", size=3, **options):
        pool = AsyncConnectionPool(
            conninfo, min_size=size, kwargs={"autocommit": True}, open=False
        )
        await pool.open()
        self.addAsyncCleanup(pool.close)
        return AsyncClient(pool, **options)

    async def transaction(self):
        connection = await AsyncConnection.connect()
        self.addAsyncCleanup(connection.close)
        return AsyncTransactionClient(connection), connection.rollback

    async def test_a_lost_reply_does_not_move_a_refused_call_behind_a_later_one(self):
        [hero] = await self.heroes(1)
        hasty = await self.connect(reply_timeout=1)
        await asyncio.gather(
            self.refused("cannot_pay", hasty.spend_resources(hero, ONE)),
            hasty.grant_resources(hero, ONE, reason="fault: slow"),
        )
        self.assertEqual(await self.game.balance(hero, "gold"), 1)

    async def test_a_cancelled_call_is_neither_sent_nor_retried(self):
        [hero] = await self.heroes(1)
        inside, roll_back = await self.transaction()
        await inside.grant_resources(hero, ONE)

        tried_and_queued = [self.game.grant_resources(hero, ONE) for _ in range(2)]
        with self.assertRaises(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.gather(*tried_and_queued), 0.1)
        await asyncio.sleep(1)  # The try that was sent gives up on the lock.
        await roll_back()
        self.assertEqual((await self.game.grant_resources(hero, ONE)).seq, 1)


class Blocking(EitherClient, unittest.IsolatedAsyncioTestCase):
    in_order = sorted  # Threads make their calls in any order.

    async def connect(self, conninfo="", size=3, **options):
        pool = ConnectionPool(conninfo, min_size=size, open=True)  # Not in autocommit.
        self.addCleanup(pool.close)
        return InThreads(Client(pool, **options))

    async def transaction(self):
        connection = Connection.connect()
        self.addCleanup(connection.close)
        return InThreads(TransactionClient(connection)), InThreads(connection).rollback

    async def test_the_types_of_documents_have_the_members_that_the_server_sends(self):
        [hero] = await self.heroes(1)
        call = {"call": "set_experience", "character_id": hero, "level": 2}
        with Connection.connect() as connection:
            [(changed, state)] = connection.execute(
                "SELECT changed, game_rules.character_state(%s)"
                " FROM game_rules.run_batch(%s)",
                [hero, Jsonb([{**call, "request_id": "a"}])],
            )
        self.assertCountEqual(changed[hero], CharacterChange.__annotations__)
        self.assertCountEqual(state, vars(await self.game.character_state(hero)))

    def test_the_command_for_sheets_needs_no_client(self):
        code = "import sys, game_rules.sheets.command; print(*sys.modules)"
        loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
        self.assertNotRegex(loaded, r"game_rules\.client|psycopg_pool")

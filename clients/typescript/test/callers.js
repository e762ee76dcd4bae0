// The callers of test/bench/measures/client.pl. Prints their seconds, and the 99th percentile in ms.
//
//   node callers.js (client | single) CHARACTERS CALLERS CALLS_EACH
import { randomInt } from 'node:crypto';
import { performance } from 'node:perf_hooks';
import process from 'node:process';
import { createClient, newRequestId } from 'game-rules';
import pg from 'pg';

const CONNECTIONS = 10;
const [characters = 0, callers = 0, callsEach = 0] = process.argv.slice(3).map(Number);
const pool = new pg.Pool({ max: CONNECTIONS, options: '-c synchronous_commit=on' });
const game = createClient(pool);

/** @type {(character_id: string, item_id: string) => Promise<unknown>} */
const enhance =
  process.argv[2] === 'client'
    ? (character_id, item_id) => game.enhance_item({ character_id, item_id })
    : (character_id, item_id) =>
        pool.query({
          name: 'enhance',
          text: 'SELECT * FROM game_rules.enhance_item($1, $2, request_id => $3)',
          values: [character_id, item_id, newRequestId()],
        });

// As in next_call.sql, a pass visits each character once, and five passes try each item once.
const shuffled = Array.from({ length: characters }, (_, n) => ({ n, place: randomInt(2 ** 40) }))
  .sort((a, b) => a.place - b.place)
  .map(({ n }) => n);

/** @type {number[]} */
const latencies = [];
let made = 0;

async function caller() {
  while (made < callers * callsEach) {
    const pass = Math.floor(made / characters);
    const character = shuffled[made++ % characters] ?? 0;
    const start = performance.now();

    await enhance(String(10_000_000 + character), String(20_000_000 + ((pass + character) % 5)));
    latencies.push(performance.now() - start);
  }
}

// Each connection has loaded the rules before the clock starts.
const warmUp = "SELECT pg_sleep(0.1), game_rules.enhance_quote('10000000', '20000000')";
await Promise.all(Array.from({ length: CONNECTIONS }, () => pool.query(warmUp)));

const start = performance.now();
await Promise.all(Array.from({ length: callers }, caller));
const seconds = (performance.now() - start) / 1000;

latencies.sort((a, b) => a - b);
process.stdout.write(`${seconds} ${latencies[Math.ceil(0.99 * latencies.length) - 1]}\n`);
await pool.end();

import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'lossless-json';
import pg from 'pg';

export interface ErrorCode {
  sqlstate: string;
  name: string;
  http_status: number;
  retryable: boolean;
}

const MAX_TRIES = 8;
const FIRST_PAUSE_MS = 5;

/**
 * JSON.parse would round amounts past 2^53, so every number in jsonb stays text, as bigint and
 * numeric columns do. A route's reply schema says which of them go out as JSON numbers.
 */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.JSONB, (json) => parse(json, null, (digits) => digits));

/** A pool of connections to a database that has game_rules. */
export class Database {
  private constructor(
    private readonly pool: pg.Pool,
    private readonly errorCodes: ErrorCode[],
  ) {}

  /** What the configuration leaves out comes from the PG* variables. */
  static async open(config: pg.PoolConfig = {}): Promise<Database> {
    const pool = new pg.Pool({ ...config, types });

    // The pool replaces an idle connection that breaks, but the event would end the process.
    pool.on('error', (error) => {
      console.error(`An idle database connection failed: ${error.message}`);
    });
    const { rows } = await pool.query<ErrorCode>('SELECT * FROM game_rules.error_codes');
    return new Database(pool, rows);
  }

  /** The row of error_codes for an error, if it is one that a caller should expect. */
  errorCode(error: unknown): ErrorCode | undefined {
    if (!(error instanceof pg.DatabaseError)) return undefined;
    return this.errorCodes.find(({ sqlstate }) => sqlstate === error.code);
  }

  /** Runs one statement as a transaction of its own, which makes it safe to try again. */
  async rows<Row extends object>(sql: string, values: unknown[] = []): Promise<Row[]> {
    for (let tries = 1; ; tries++) {
      try {
        return (await this.pool.query<Row>(sql, values)).rows;
      } catch (error) {
        if (tries === MAX_TRIES || !this.errorCode(error)?.retryable) throw error;
        await sleep(Math.random() * FIRST_PAUSE_MS * 2 ** tries);
      }
    }
  }

  async row<Row extends object>(sql: string, values: unknown[] = []): Promise<Row> {
    const [row] = await this.rows<Row>(sql, values);

    if (!row) throw new Error(`no row came from: ${sql}`);
    return row;
  }

  /** Calls an action with named arguments. Those that are undefined keep their defaults. */
  act(action: string, args: Record<string, unknown>): Promise<{ replayed: boolean }> {
    const given = Object.entries(args).filter(([, value]) => value !== undefined);
    const list = given.map(([name], i) => `${pg.escapeIdentifier(name)} => $${i + 1}`);

    return this.row(
      `SELECT * FROM game_rules.${pg.escapeIdentifier(action)}(${list.join(', ')})`,
      given.map(([, value]) => value),
    );
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}

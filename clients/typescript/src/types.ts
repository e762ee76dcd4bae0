// The types that the generated catalogue is written in.

/** A whole number. Past 2^53 it must be a bigint or a string of digits. */
export type Whole = number | bigint | string;
export type Id = string | number | bigint;
export type Amounts = Readonly<Record<string, Whole>>;
export type JsonInput = object | string | number | bigint | boolean;

/** In a document from the database, every whole number is a bigint, and a fraction a number. */
export type Json = null | boolean | string | bigint | number | Json[] | { [member: string]: Json };
export type Bundle = Record<string, bigint>;
export type Goods = Bundle & { items?: Json[] };

export interface Signature {
  /** An action goes through run_batch(). Any other write has a statement of its own. */
  kind: 'action' | 'write' | 'read';
  /** The SQL type of each argument. */
  takes: Record<string, string>;
  /** How many of the first arguments cannot be left out. */
  required: number;
  returns: string;
}

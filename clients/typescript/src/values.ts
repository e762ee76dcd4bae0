// Values to and from JSON, with no digit lost.
import { COLUMNS } from './catalogue.js';
import { badArgument } from './errors.js';
import type { Json } from './types.js';

const STRING_OR_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*")|-?\d[\d.eE+-]*/g;
// A long number, or one with an exponent, a trailing zero or many leading zeros.
const NUMBER_AT_RISK = /(?:^|[:,[])\s*-?(?:[\d.]{16}|[\d.]+[eE]|\d+\.\d*0\b|0\.0{6})/;
const NOT_STORABLE = /[\0\p{Surrogate}]/u;
const LAST_TIME = 8.64e15;

/**
 * If JSON.parse() might change the digits of a number, each first becomes a string that starts with
 * a NUL, which no text from PostgreSQL has. convert() then gives it its type.
 */
export function decode(type: string, json: string): unknown {
  const mark = (token: string, text?: string) => text ?? `"\\u0000${token}"`;
  const exact = NUMBER_AT_RISK.test(json) ? json.replace(STRING_OR_NUMBER, mark) : json;

  return convert(type, JSON.parse(exact));
}

/** The type is PostgreSQL's, or that with [] for an array or {} for an object of such values. */
function convert(type: string, value: unknown): unknown {
  if (typeof value === 'number') return convertNumber(type, value);
  if (typeof value === 'string') {
    if (value.startsWith('\0')) return convertDigits(type, value.slice(1));
    if (type === 'timestamptz') return convertTime(value);
    return type === 'void' ? undefined : value;
  }
  if (typeof value !== 'object' || value === null) return value;

  const members = value as Record<string, unknown>;
  const each = type.endsWith('[]') || type.endsWith('{}') ? type.slice(0, -2) : 'jsonb';
  const columns = COLUMNS[type];

  // A document may leave out a member that is null.
  for (const name of Object.keys(columns ?? members)) {
    members[name] = convert(columns?.[name] ?? each, members[name] ?? null);
  }
  return members;
}

function convertNumber(type: string, value: number) {
  if (type === 'numeric') return String(value);
  return type !== 'integer' && Number.isInteger(value) ? BigInt(value) : value;
}

function convertDigits(type: string, digits: string) {
  if (type === 'numeric') return digits;
  if (type !== 'integer' && /^-?\d+$/.test(digits)) return BigInt(digits);

  // A fraction in a document stays text only if a number would lose some of it.
  const significant = (text: string) => text.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');
  return significant(String(Number(digits))) === significant(digits) ? Number(digits) : digits;
}

function convertTime(text: string) {
  if (text.endsWith('infinity')) return new Date(text.startsWith('-') ? -LAST_TIME : LAST_TIME);
  return new Date(text);
}

export function parse(json: string) {
  return decode('jsonb', json) as Json;
}

/**
 * JSON.stringify() for results and arguments. It writes a bigint as a number, and throws rather
 * than drop or change a value. An error calls the value by the given name.
 */
export function stringify(value: unknown, name = 'the value'): string {
  switch (typeof value) {
    case 'string':
      if (NOT_STORABLE.test(value)) throw badArgument(name, 'has a NUL or half a character');
      return JSON.stringify(value);
    case 'number':
      if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
      throw badArgument(name, `has ${value}, which is not exact; use a bigint`);
    case 'bigint':
    case 'boolean':
      return String(value);
    case 'object':
      return value === null ? 'null' : stringifyObject(value, name);
    default:
      throw new TypeError(`${name} is or holds a value that is ${typeof value}`);
  }
}

function stringifyObject(value: object, name: string) {
  if (Array.isArray(value)) return `[${Array.from(value, (v) => stringify(v, name)).join()}]`;
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) throw badArgument(name, 'has an invalid date');
    return `"${value.toISOString()}"`;
  }
  // A Map or a promise would pass for an empty object.
  if (Symbol.toStringTag in value) {
    throw new TypeError(`${name} is or holds a ${String(value[Symbol.toStringTag])}`);
  }

  const members = Object.entries(value).map(
    ([key, member]) => `${stringify(key, name)}:${stringify(member, name)}`,
  );
  return `{${members.join()}}`;
}

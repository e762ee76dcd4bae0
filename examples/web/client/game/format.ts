const SUFFIXES = ['', 'K', 'M', 'B', 'T', 'Qa', 'Qi'];
const MAX_PLAIN_DIGITS = 6;

export function exactAmount(amount: string | bigint) {
  return BigInt(amount).toLocaleString('en');
}

/** As in 12,500 and 3.27M. It works on digits, so it never rounds up to more than there is. */
export function shortAmount(amount: string | bigint): string {
  const digits = String(amount);

  if (digits.startsWith('-')) return `−${shortAmount(digits.slice(1))}`;
  if (digits.length <= MAX_PLAIN_DIGITS) return exactAmount(digits);

  const group = Math.floor((digits.length - 1) / 3);
  const whole = digits.length - group * 3;
  return `${Number(`${digits.slice(0, whole)}.${digits.slice(whole, 3)}`)}${SUFFIXES[group] ?? ''}`;
}

export function signedAmount(amount: string | number) {
  return `${Number(amount) > 0 ? '+' : ''}${shortAmount(String(amount))}`;
}

export function shortDecimal(decimal: string) {
  const [whole = '0'] = decimal.split('.');

  return whole.length > 3 ? shortAmount(whole) : Number(decimal).toLocaleString('en');
}

export function percent(chance: string) {
  return Number(chance).toLocaleString('en', { style: 'percent', maximumSignificantDigits: 3 });
}

export function duration(seconds: number) {
  const [h, m, s] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const parts = [h && `${h}h`, m && `${m}m`, !h && s && `${s}s`];

  return parts.filter(Boolean).join(' ') || '0s';
}

export function capitalize(text: string) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For a key that the rules give no name, such as an action or a metric. */
export function keyInWords(key: string) {
  return capitalize(key.replaceAll('_', ' '));
}

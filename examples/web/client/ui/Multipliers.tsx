import type { Option } from '../../server/schemas/state.ts';

export function Multipliers({ of }: { of: Option['details'] }) {
  return Object.entries({ Income: of.income_multiplier, Power: of.power_multiplier })
    .filter(([, factor = '1']) => Number(factor) !== 1)
    .map(([what, factor]) => `${what} ×${Number(factor)}`)
    .join(' · ');
}

import type { Option, State } from '../../server/schemas/state.ts';

export function isFinish(option: Option) {
  return option.action?.startsWith('finish_') ?? false;
}

export function isOwned(option: Option) {
  return option.owned !== '0';
}

/** The steps of one kind, less those in zones that are still closed. */
export function optionsOf(state: State, kind: string): Option[] {
  const openZones = state.options.filter((o) => o.kind === 'zone' && isOwned(o)).map((o) => o.key);

  return state.options.filter(
    (o) =>
      o.kind === kind &&
      !isFinish(o) &&
      (o.zone === null || isOwned(o) || openZones.includes(o.zone)),
  );
}

/** What is still to do comes before what is done. */
export function unownedFirst(options: Option[]) {
  return options.toSorted((a, b) => Number(isOwned(a)) - Number(isOwned(b)));
}

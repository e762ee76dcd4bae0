import type { ReactNode } from 'react';
import type { Option } from '../../server/schemas/state.ts';
import { useGame } from '../game/context.ts';
import { keyInWords } from '../game/format.ts';
import { isOwned } from '../game/options.ts';
import { Card } from './Card.tsx';
import { GoalMeter } from './GoalMeter.tsx';
import { Goods } from './Goods.tsx';
import { GoodsTile } from './GoodsTile.tsx';
import { Tile } from './Tile.tsx';

interface Props {
  option: Option;
  subtitle?: ReactNode;

  /** For a step that is taken only once, what to say afterwards. */
  done?: string;

  /** The button that takes the step. */
  children: ReactNode;
}

/** One step of the adventure: what it costs, what it pays, and what stands in its way. */
export function OptionCard({ option, subtitle, done, children }: Props) {
  const { names } = useGame();
  const { kind, key, reason, progress, goal, details } = option;
  const common = {
    art: kind === 'recipe' ? <GoodsTile of={details} /> : <Tile kind={kind} of={key} />,
    title: option.name,
    subtitle,
    lore: names.lore(kind, key),
  };
  const meterExplains = goal !== null && BigInt(progress ?? 0) < BigInt(goal);

  if (done && isOwned(option)) {
    return <Card {...common} status="done" footer={<p className="done">✓ {done}</p>} />;
  }
  return (
    <Card {...common} status={option.available ? 'ready' : 'blocked'} footer={children}>
      <GoalMeter label={keyInWords(details.metric ?? 'power')} of={option} />
      <Goods label="Cost" goods={option.cost} missing={option.missing} />
      <Goods label="Reward" goods={option.reward} />
      {reason && !meterExplains && <p className="reason">{names.inWords(reason)}</p>}
    </Card>
  );
}

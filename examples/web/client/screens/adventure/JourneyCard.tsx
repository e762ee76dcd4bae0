import type { Option } from '../../../server/schemas/state.ts';
import { useGame } from '../../game/context.ts';
import { duration, percent } from '../../game/format.ts';
import { isFinish, isOwned } from '../../game/options.ts';
import { asQuoted } from '../../game/terms.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { OptionCard } from '../../ui/OptionCard.tsx';
import { Drops } from './Drops.tsx';
import { JourneyButtons, TimeLeft } from './Journey.tsx';

/** A quest or an area. While it is under way, the card has its timer and finishes it. */
export function JourneyCard({ option }: { option: Option }) {
  const { kind, key, name, chance } = option;
  const journey = useGame().state.options.find(
    (other) => isFinish(other) && other.kind === kind && other.key === key,
  );
  const isQuest = kind === 'quest';
  const subtitle = [
    duration(option.seconds ?? 0),
    chance !== null && `${percent(chance)} chance`,
    isQuest && isOwned(option) && '✓ Completed',
  ];

  return (
    <OptionCard
      option={journey ? { ...journey, reason: null } : option}
      subtitle={subtitle.filter(Boolean).join(' · ')}
      facts={
        <>
          {!isQuest && <Drops area={key} />}
          {journey && <TimeLeft journey={journey} />}
        </>
      }
    >
      {journey ? (
        <JourneyButtons journey={journey} />
      ) : (
        <ActionButton
          action={isQuest ? 'start-quest' : 'start-exploration'}
          body={{ ...(isQuest ? { quest: key } : { area: key }), ...asQuoted(option) }}
          subject={name}
          enabled={option.available}
        >
          {isQuest ? 'Set out' : 'Explore'}
        </ActionButton>
      )}
    </OptionCard>
  );
}

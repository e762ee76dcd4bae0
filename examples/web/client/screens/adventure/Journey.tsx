import type { Option } from '../../../server/schemas/state.ts';
import { useGame } from '../../game/context.ts';
import { duration } from '../../game/format.ts';
import { useServerTime } from '../../game/useServerTime.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { Card } from '../../ui/Card.tsx';
import { Meter } from '../../ui/Meter.tsx';
import { Tile } from '../../ui/Tile.tsx';

/** The quest or the exploration that is under way. */
export function Journey({ option: { kind, key, name, seconds } }: { option: Option }) {
  const { state } = useGame();
  const now = useServerTime();
  const what = kind === 'quest' ? kind : 'exploration';
  const left = Math.max(0, (Date.parse(state[`${what}_ends_at`] ?? state.as_of) - now) / 1000);
  const total = seconds ?? left;

  return (
    <Card
      art={<Tile kind={kind} of={key} />}
      title={name}
      status={left === 0 ? 'ready' : undefined}
      footer={
        <>
          <ActionButton action={`abandon-${what}`} body={{}} primary={false}>
            Abandon
          </ActionButton>
          <ActionButton
            action={`finish-${what}`}
            body={{}}
            enabled={left === 0}
            announce={(reply) =>
              'success' in reply && !reply.success
                ? { text: `${name} failed. Only the time is lost.`, tone: 'bad' }
                : { text: `Back from ${name}.`, gained: reply.gained }
            }
          >
            Finish
          </ActionButton>
        </>
      }
    >
      <Meter label="Time left" value={total - left} max={total} text={duration(Math.ceil(left))} />
    </Card>
  );
}

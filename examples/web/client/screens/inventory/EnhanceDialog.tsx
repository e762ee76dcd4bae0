import type { Item } from '../../../server/schemas/state.ts';
import { useDialogAction } from '../../api/useAction.ts';
import { useGame } from '../../game/context.ts';
import { percent, signedAmount } from '../../game/format.ts';
import { asQuoted, goesAhead } from '../../game/terms.ts';
import { CostTable } from '../../ui/CostTable.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { StatLine } from '../../ui/GearStats.tsx';
import { Meter } from '../../ui/Meter.tsx';
import { type ItemDialogProps, ItemShowcase } from './ItemShowcase.tsx';
import { ItemTerms } from './ItemTerms.tsx';

function describeRisk({ destroy_chance, downgrade_levels: levels }: Item['enhance']) {
  const destroys = Number(destroy_chance);
  const usually = levels ? `lowers the level by ${levels}` : 'keeps the level';
  const atWorst =
    destroys > 0 ? ` ${percent(destroy_chance ?? '0')} of failures destroy the item.` : '';

  if (destroys === 1) return 'A failure destroys the item.';
  return `A failure spends the materials and ${usually}.${atWorst}`;
}

export function EnhanceDialog({ item, onClose }: ItemDialogProps) {
  const { names } = useGame();
  const { enhance: terms, enhancement_level: level } = item;
  const { run, reply, error, isPending } = useDialogAction(
    'enhance',
    names.ofItem(item.template),
    ({ new_enhancement_level }) => new_enhancement_level !== null,
  );
  const outcome = reply && (reply.success ? 'won' : 'lost');

  return (
    <Dialog
      title="Enhance"
      error={error}
      onClose={onClose}
      confirm={{
        label: 'Enhance',
        enabled: goesAhead(terms),
        onClick: () => run({ item_id: item.item_id, ...asQuoted(terms) }),
      }}
    >
      <ItemShowcase item={item} mood={isPending ? 'working' : outcome} />
      <p className="verdict" data-mood={outcome} role="status">
        {outcome === 'won' && 'Success! '}
        {outcome === 'lost' && 'The attempt failed. '}
        Current level: +{level}
      </p>
      <ItemTerms terms={terms}>
        {terms.chance !== null && (
          <Meter
            label={`Chance of +${level + 1}`}
            value={Number(terms.chance)}
            max={1}
            text={percent(terms.chance)}
          />
        )}
        <div className="goods">
          <span className="label">It adds</span>
          <StatLine stats={item.next_level_adds} format={signedAmount} />
          {Object.keys(item.next_level_adds).length === 0 && 'nothing at this level'}
        </div>
        <CostTable terms={terms} />
        <p className="reason">{describeRisk(terms)}</p>
      </ItemTerms>
    </Dialog>
  );
}

import type { Item } from '../../../server/schemas/state.ts';
import { useGame } from '../../game/context.ts';
import { shortAmount } from '../../game/format.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { Card } from '../../ui/Card.tsx';
import { Tile } from '../../ui/Tile.tsx';
import { BonusList } from './BonusList.tsx';

export type Task = 'enhance' | 'reforge' | 'sell';

const BASE_STATS = ['damage', 'armor', 'evasion'] as const;

export function ItemCard({ item, onTask }: { item: Item; onTask: (task: Task) => void }) {
  const { names } = useGame();
  const { item_id, rarity, signature_effect: effect, equipped_slot: worn } = item;
  const tags = [names.of('rarity', rarity), worn && 'Equipped', item.locked && 'Locked'];

  return (
    <Card
      art={<Tile kind="slot" of={item.slot} rarity={rarity} level={item.enhancement_level} />}
      title={item.display_name}
      subtitle={tags.filter(Boolean).join(' · ')}
      rarity={rarity}
      footer={
        <>
          <ActionButton
            action={worn ? 'unequip' : 'equip'}
            body={{ item_id }}
            enabled={!!worn || !item.locked}
            primary={false}
          >
            {worn ? 'Unequip' : 'Equip'}
          </ActionButton>
          {item.sale.eligible && <button onClick={() => onTask('sell')}>Sell</button>}
          {item.reforge.eligible && <button onClick={() => onTask('reforge')}>Reforge</button>}
          {item.enhance.eligible && (
            <button className="primary" onClick={() => onTask('enhance')}>
              Enhance
            </button>
          )}
        </>
      }
    >
      <p className="base-stats">
        {BASE_STATS.filter((stat) => item[stat] !== '0').map((stat) => (
          <span key={stat}>
            <b>{shortAmount(item[stat])}</b> {names.of('property', stat)}
          </span>
        ))}
      </p>
      <BonusList bonuses={item.bonus_properties} />
      {effect && (
        <p className="signature">
          <b>{names.of('signature_effect', effect)}.</b> {names.lore('signature_effect', effect)}
        </p>
      )}
    </Card>
  );
}

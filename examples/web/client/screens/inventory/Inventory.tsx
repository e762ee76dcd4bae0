import { useState } from 'react';
import { useGame } from '../../game/context.ts';
import { Goods } from '../../ui/Goods.tsx';
import { Section } from '../../ui/Section.tsx';
import { EnhanceDialog } from './EnhanceDialog.tsx';
import { Equipment } from './Equipment.tsx';
import { ItemCard, type Task } from './ItemCard.tsx';
import { ReforgeDialog } from './ReforgeDialog.tsx';
import { SellDialog } from './SellDialog.tsx';

const DIALOGS = { enhance: EnhanceDialog, reforge: ReforgeDialog, sell: SellDialog };

export function Inventory() {
  const { items, balances } = useGame().state;
  const [open, setOpen] = useState<{ task: Task; id: string }>();
  const subject = items.find(({ item_id }) => item_id === open?.id);
  const TaskDialog = open && DIALOGS[open.task];

  return (
    <>
      <Equipment />
      <Section title="Items">
        {items.map((item) => (
          <ItemCard
            key={item.item_id}
            item={item}
            onTask={(task) => setOpen({ task, id: item.item_id })}
          />
        ))}
        {items.length === 0 && (
          <p className="empty">No items yet. Craft some, or visit the shop.</p>
        )}
      </Section>
      {Object.keys(balances).length > 0 && (
        <Section title="Materials" layout="panel">
          <Goods goods={balances} />
        </Section>
      )}
      {TaskDialog && subject && <TaskDialog item={subject} onClose={() => setOpen(undefined)} />}
    </>
  );
}

import { useGame } from '../game/context.ts';
import { Tile } from './Tile.tsx';

interface Props {
  of: { resource?: string | null; template?: string | null; rarity?: string | null };
}

/** The picture of what an offer or a recipe gives: a resource, or an item of a template. */
export function GoodsTile({ of: { resource, template, rarity } }: Props) {
  const { names } = useGame();

  if (resource) return <Tile kind="resource" of={resource} />;
  return (
    <Tile
      kind="slot"
      of={names.find('item_template', template ?? '')?.slot ?? ''}
      rarity={rarity}
    />
  );
}

import type { Client } from 'game-rules';

const PURSE = {
  gold: 40_000,
  uncommon_shard: 60,
  rare_core: 30,
  prismatic_essence: 6,
  legendary_spark: 1,
};

const GEAR = [
  { template: 'iron_longsword', enhancement_level: 3, worn: true },
  { template: 'warden_plate', enhancement_level: 1, worn: true },
  { template: 'scout_boots', enhancement_level: 0, worn: true },
  { template: 'phoenix_amulet', enhancement_level: 5, worn: false },
  { template: 'mistweave_cloak', enhancement_level: 2, worn: false },
  { template: 'oak_buckler', enhancement_level: 0, worn: false },
];

/** Gives a new character something to try on every screen, under the default rules. */
export async function outfit(game: Client, character_id: string) {
  await game.start_adventuring({ character_id });
  await game.grant_resources({ character_id, resources: PURSE });
  for (const { worn, ...item } of GEAR) {
    await game.grant_item({ character_id, item_id: item.template, ...item });
    if (worn) await game.equip_item({ character_id, item_id: item.template });
  }
}

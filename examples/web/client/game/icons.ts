// The client's art. A key that it does not know gets a stock picture, so any rules can be played.
import type { IconType } from 'react-icons';
import * as art from 'react-icons/gi';

const BY_KEY: Record<string, IconType> = {
  gold: art.GiTwoCoins,
  uncommon_shard: art.GiCrystalShine,
  rare_core: art.GiCutDiamond,
  prismatic_essence: art.GiPotionBall,
  legendary_spark: art.GiSparkles,
  renown: art.GiLaurels,
  aether: art.GiVortex,

  main_hand: art.GiBroadsword,
  off_hand: art.GiRoundShield,
  head: art.GiVisoredHelm,
  chest: art.GiBreastplate,
  hands: art.GiGauntlet,
  feet: art.GiLeatherBoot,
  cloak: art.GiCape,
  ring: art.GiRing,
  amulet: art.GiGemPendant,
  belt: art.GiBeltArmor,

  strength: art.GiBiceps,
  dexterity: art.GiAcrobatic,
  constitution: art.GiHeartInside,
  intelligence: art.GiSpellBook,
  wisdom: art.GiOwl,
  charisma: art.GiLyre,
  dignity: art.GiCrown,

  prestige: art.GiSunrise,
  transcendence: art.GiMagicSwirl,
  apotheosis: art.GiAngelWings,
};

const BY_KIND: Record<string, IconType[]> = {
  resource: [art.GiOre, art.GiCrystalCluster, art.GiHerbsBundle, art.GiFeather, art.GiWaterDrop],
  boss: [
    art.GiDragonHead,
    art.GiOgre,
    art.GiMinotaur,
    art.GiHydra,
    art.GiSpectre,
    art.GiHarpy,
    art.GiWolfHead,
  ],
  adventurer: [
    art.GiArcher,
    art.GiWizardFace,
    art.GiBarbarian,
    art.GiHoodedAssassin,
    art.GiDwarfFace,
    art.GiWomanElfFace,
    art.GiMonkFace,
  ],
  quest: [art.GiScrollQuill],
  exploration_area: [art.GiCompass],
  upgrade: [art.GiUpgrade],
  prestige_upgrade: [art.GiLaurels],
  transcendence_upgrade: [art.GiVortex],
  achievement: [art.GiTrophy],
  daily_challenge: [art.GiCalendar],
  equipment_set: [art.GiArmorUpgrade],
};

/** Stock pictures go round by position in the rules, so that neighbours differ. */
export function iconFor(kind: string, key: string, position: number): IconType {
  const stock = BY_KIND[kind] ?? [];
  const own = Object.hasOwn(BY_KEY, key) ? BY_KEY[key] : undefined;

  return own ?? stock[position % stock.length] ?? art.GiOpenTreasureChest;
}

import { useSyncExternalStore } from 'react';
import * as art from 'react-icons/gi';
import { Adventure } from '../screens/adventure/Adventure.tsx';
import { Character } from '../screens/character/Character.tsx';
import { Crafting } from '../screens/crafting/Crafting.tsx';
import { Goals } from '../screens/goals/Goals.tsx';
import { History } from '../screens/history/History.tsx';
import { Inventory } from '../screens/inventory/Inventory.tsx';
import { Odds } from '../screens/odds/Odds.tsx';
import { Party } from '../screens/party/Party.tsx';
import { Rebirth } from '../screens/rebirth/Rebirth.tsx';
import { Shop } from '../screens/shop/Shop.tsx';

/** A screen's link is marked while one of its `alerts`, which are actions, is available. */
export const screens = [
  { title: 'Adventure', Art: art.GiTreasureMap, Body: Adventure, alerts: /^(finish_|fight_)/ },
  { title: 'Party', Art: art.GiThreeFriends, Body: Party },
  { title: 'Inventory', Art: art.GiBackpack, Body: Inventory },
  { title: 'Character', Art: art.GiCowled, Body: Character },
  { title: 'Crafting', Art: art.GiAnvil, Body: Crafting },
  { title: 'Shop', Art: art.GiShop, Body: Shop },
  { title: 'Goals', Art: art.GiTrophy, Body: Goals, alerts: /^claim_/ },
  {
    title: 'Rebirth',
    Art: art.GiSunrise,
    Body: Rebirth,
    alerts: /^(prestige|transcendence|apotheosis)$/,
  },
  { title: 'History', Art: art.GiScrollUnfurled, Body: History },
  { title: 'Odds', Art: art.GiPerspectiveDiceSixFacesRandom, Body: Odds },
] as const;

type Screen = (typeof screens)[number];

export function linkTo(screen: Screen) {
  return `#${screen.title.toLowerCase()}`;
}

function onHashChange(listener: () => void) {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useScreen(): Screen {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);

  return screens.find((screen) => linkTo(screen) === hash) ?? screens[0];
}

import type { Option } from '../../../server/schemas/state.ts';
import { useGame } from '../../game/context.ts';
import { optionsOf } from '../../game/options.ts';
import { asQuoted } from '../../game/terms.ts';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { GearStats } from '../../ui/GearStats.tsx';
import { OptionCard } from '../../ui/OptionCard.tsx';
import { Section } from '../../ui/Section.tsx';

export function Crafting() {
  const { state, names } = useGame();
  const recipes = optionsOf(state, 'recipe');
  const product = ({ resource, template = '', quantity = '1' }: Option['details']) =>
    `${quantity} ${resource ? names.of('resource', resource) : names.of('item_template', template)}`;

  return (
    <Section title="Recipes">
      {recipes.map((recipe) => (
        <OptionCard
          key={recipe.key}
          option={recipe}
          subtitle={`Makes ${product(recipe.details)}`}
          facts={<GearStats template={recipe.details.template} />}
        >
          <ActionButton
            action="craft"
            body={{ recipe: recipe.key, ...asQuoted(recipe) }}
            enabled={recipe.available}
            subject={recipe.name}
          >
            Craft
          </ActionButton>
        </OptionCard>
      ))}
    </Section>
  );
}

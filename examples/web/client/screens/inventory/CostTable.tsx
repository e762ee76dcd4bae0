import type { Terms } from '../../../server/schemas/state.ts';
import { useGame } from '../../game/context.ts';
import { exactAmount, shortAmount } from '../../game/format.ts';
import { Icon } from '../../ui/Icon.tsx';

const MAX_LEVEL = 'RG006';

export function CostTable({ terms }: { terms: Terms }) {
  const { state, names } = useGame();

  if (terms.error_code === MAX_LEVEL) return <p className="verdict">It can go no higher.</p>;
  if (!terms.eligible) return <p className="reason">{names.inWords(terms.reason ?? '')}</p>;
  return (
    <table>
      <thead>
        <tr>
          <th>Material</th>
          <th>Cost</th>
          <th>You have</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(terms.cost ?? {}).map(([key, cost]) => {
          const missing = terms.missing?.[key];
          const owned = state.balances[key] ?? '0';

          return (
            <tr key={key} data-short={!!missing}>
              <th scope="row">
                <Icon kind="resource" of={key} /> {names.of('resource', key)}
              </th>
              <td title={exactAmount(cost)}>{shortAmount(cost)}</td>
              <td title={exactAmount(owned)}>
                {shortAmount(owned)}
                {missing && <small> ({shortAmount(missing)} short)</small>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

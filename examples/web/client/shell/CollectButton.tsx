import { useGame } from '../game/context.ts';
import { shortAmount } from '../game/format.ts';
import { ActionButton } from '../ui/ActionButton.tsx';

export function CollectButton() {
  const due = useGame().state.income_due;

  return (
    <ActionButton action="collect-income" body={{}} enabled={due !== '0'}>
      Collect {due !== '0' && <b>{shortAmount(due)}</b>}
    </ActionButton>
  );
}

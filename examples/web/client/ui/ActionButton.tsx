import type { ReactNode } from 'react';
import type { ActionBody, ActionName, ActionReply } from '../../server/schemas/actions.ts';
import { useAction } from '../api/useAction.ts';
import { useGame } from '../game/context.ts';
import { type Notice, notify } from '../game/notices.ts';
import { Button } from './Button.tsx';

interface Props<Name extends ActionName> {
  action: Name;
  body: ActionBody<Name>;
  enabled?: boolean;
  primary?: boolean;
  announce?: (reply: ActionReply<Name>) => Notice;
  children: ReactNode;
}

export function ActionButton<Name extends ActionName>(props: Props<Name>) {
  const { action, body, enabled = true, primary = true, announce, children } = props;
  const { names } = useGame();
  const { run, isPending } = useAction(action, {
    onSuccess: (reply) => announce && notify(announce(reply)),
    onError: (error) => notify({ text: names.explain(error), tone: 'bad' }),
  });

  return (
    <Button primary={primary} disabled={!enabled} busy={isPending} onClick={() => run(body)}>
      {children}
    </Button>
  );
}

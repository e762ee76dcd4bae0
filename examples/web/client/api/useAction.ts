import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ActionBody, ActionName, ActionReply } from '../../server/schemas/actions.ts';
import { post } from './http.ts';
import { CHARACTER, useCharacterPath } from './queries.ts';

export interface ActionHandlers<Name extends ActionName> {
  onSuccess?: (reply: ActionReply<Name>, body: ActionBody<Name>) => unknown;
  onError?: (error: Error, body: ActionBody<Name>) => void;

  /** By default an action stays pending until the character has been read again. */
  onSettled?: () => void;
}

/**
 * Each tap gets one idempotency key, which all of its retries carry. Taps are sent one at a time,
 * in the order that they were made.
 */
export function useAction<Name extends ActionName>(
  name: Name,
  handlers: ActionHandlers<Name> = {},
) {
  const client = useQueryClient();
  const path = `${useCharacterPath()}/${name}`;
  const { mutate, data, error, isPending } = useMutation({
    scope: { id: 'actions' },
    mutationFn: (tap: { body: ActionBody<Name>; key: string }) =>
      post<ActionReply<Name>>(path, tap.body, tap.key),
    onSuccess: (reply, tap) => handlers.onSuccess?.(reply, tap.body),
    onError: (failure, tap) => handlers.onError?.(failure, tap.body),
    onSettled: handlers.onSettled ?? (() => client.invalidateQueries({ queryKey: CHARACTER })),
  });

  return {
    run: (body: ActionBody<Name>) => mutate({ body, key: crypto.randomUUID() }),
    reply: data,
    error,
    isPending,
  };
}

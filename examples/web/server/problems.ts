// Every failure becomes a problem+json reply (RFC 9457).
import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from 'game-rules';
import type { Problem } from './schemas/common.ts';

/** A refusal that is the backend's own, not the rules'. */
export class Denial extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

function send(reply: FastifyReply, cause: Omit<Problem, 'type' | 'title'>) {
  reply
    .status(cause.status)
    .type('application/problem+json')
    .send({ type: 'about:blank', title: STATUS_CODES[cause.status], ...cause });
}

export function onError(error: FastifyError, request: FastifyRequest, reply: FastifyReply) {
  const detail = error.message;

  if (error instanceof Refusal) {
    const { http_status: status, code, reason, hint } = error;
    send(reply, { status, code, reason, detail, hint });
  } else if (error instanceof Denial) {
    send(reply, { status: error.status, code: error.code, detail });
  } else if (error.statusCode && error.statusCode < 500) {
    send(reply, { status: error.statusCode, code: 'invalid_request', detail });
  } else {
    request.log.error(error);
    send(reply, { status: 500, code: 'internal_error', detail: 'the server could not answer' });
  }
}

export function onNoRoute({ method, url }: FastifyRequest, reply: FastifyReply) {
  send(reply, { status: 404, code: 'no_route', detail: `there is no route ${method} ${url}` });
}

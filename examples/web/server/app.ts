import { fileURLToPath } from 'node:url';
import cookie from '@fastify/cookie';
import staticFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import Fastify, { type FastifyInstance } from 'fastify';
import type { Client } from 'game-rules';
import { onError, onNoRoute } from './problems.ts';
import { addActionRoutes } from './routes/actions.ts';
import { addCharacterRoutes } from './routes/character.ts';
import { addRulesRoutes } from './routes/rules.ts';
import { addSessionRoute, type Demo, requireOwnCharacter, SESSION_COOKIE } from './session.ts';

const CLIENT_FILES = fileURLToPath(new URL('../build', import.meta.url));

export interface AppOptions {
  game: Client;
  cookieSecret: string;
  demo?: Demo;
}

export async function buildApp({ game, cookieSecret, demo }: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({
    logger: { level: 'error' },
    forceCloseConnections: true,
    frameworkErrors: onError,
    // Coercion would accept an amount that JSON.parse has already rounded.
    ajv: { customOptions: { coerceTypes: false, removeAdditional: false } },
  });

  app.setErrorHandler(onError).setNotFoundHandler(onNoRoute);
  await app.register(cookie, { secret: cookieSecret });
  await app.register(staticFiles, { root: CLIENT_FILES, wildcard: false });
  await app.register(swagger, {
    openapi: {
      info: { title: 'game_rules example backend', version: '1' },
      components: {
        securitySchemes: { session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE } },
      },
      security: [{ session: [] }],
    },
  });

  app.get('/api/openapi.json', { schema: { hide: true } }, () => app.swagger());
  addSessionRoute(app, game, demo);
  addRulesRoutes(app, game);
  await app.register(
    (scope, _options, done) => {
      requireOwnCharacter(scope);
      addCharacterRoutes(scope, game);
      addActionRoutes(scope, game);
      demo?.addRoutes(scope);
      done();
    },
    { prefix: '/api/characters/:id' },
  );
  return app;
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import { type Api, type RouteName, routes } from '@knightlife/api';
import { InputError } from '@knightlife/core';
import { FieldError, LARGEST_MESSAGE_BYTES, messageOf, NotFoundError } from '@knightlife/protocol';
import type { Coordinator } from '@knightlife/runtime';
import type { Queue } from 'bullmq';
import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify';
import { refusalOf } from './access.ts';
import { serveEventStream } from './event-stream.ts';
import { manifestStream } from './manifest-stream.ts';
import { metricsOf } from './metrics.ts';
import { schemaOf, serveOpenApi } from './openapi.ts';

export interface AppOptions {
  token?: string;
  /** The folder of the built dashboard. */
  dashboard?: URL;
  queues?: () => Queue[];
}

const QUEUE_BOARD = '/queues';
const PUBLIC_ROUTES = new Set(['/healthz', '/*']);
const CONTENT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/** Only these routes take patterns in bulk. */
const LARGE_BODIES = new Set<RouteName>([
  'launch',
  'estimate',
  'importPatterns',
  'importResults',
  'importReactions',
  'checkClaim',
  'launchCampaign',
]);

function sendError(error: unknown, reply: FastifyReply, coordinator: Coordinator): FastifyReply {
  const ownStatus = error instanceof NotFoundError ? 404 : error instanceof InputError ? 400 : undefined;
  const status = ownStatus ?? (error as { statusCode?: number }).statusCode ?? 500;
  if (status >= 500) coordinator.log.error({ err: error }, 'a request failed');
  return reply
    .code(status)
    .send({ error: messageOf(error), field: error instanceof FieldError ? error.field : undefined });
}

function addApi(app: FastifyInstance, coordinator: Coordinator, api: Api): void {
  // A plain-text body is what a page from another origin can send without the browser asking first.
  app.removeContentTypeParser('text/plain');
  // To decode a large body, to parse it and to check it each take long enough to be a turn of their own.
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (request, bytes, done) => {
    const text = bytes.toString();
    setImmediate(() => void parseJson(request, text, done));
  });
  for (const name of Object.keys(routes) as RouteName[]) {
    const { method, path } = routes[name];
    app.route({
      method,
      url: path,
      schema: schemaOf(name, routes[name]),
      bodyLimit: LARGE_BODIES.has(name) ? LARGEST_MESSAGE_BYTES : 10_000,
      async handler({ query, body = {}, params }, reply) {
        if (typeof body !== 'object' || Array.isArray(body))
          throw new InputError('the body must be a JSON object');
        if (LARGE_BODIES.has(name)) await nextTurn();
        // `?period=&kind=` means no filter.
        const given = Object.entries(query as object).filter(([, value]) => value !== '');
        const input = { ...Object.fromEntries(given), ...body, ...(params as object) };
        if (name !== 'manifest') return (api[name] as (input: object) => Promise<unknown>)(input);
        const stream = manifestStream(coordinator, input);
        return reply.type('application/json; charset=utf-8').send(stream);
      },
    });
  }
}

/** Every route, ready for requests. */
export async function buildApp(
  coordinator: Coordinator,
  api: Api,
  run: string,
  options: AppOptions,
): Promise<FastifyInstance> {
  const { dashboard, queues } = options;
  const token = options.token || undefined;
  const app = Fastify({ routerOptions: { maxParamLength: 16_000 } });
  app.addHook('onRequest', async (request, reply) => {
    reply.headers({ 'content-security-policy': CONTENT_POLICY, 'x-content-type-options': 'nosniff' });
    // By the route that matched, not by the URL, which has many spellings.
    const route = request.routeOptions.url ?? '';
    const refusal = refusalOf(request, token, PUBLIC_ROUTES.has(route));
    if (!refusal) return;
    if (refusal.status === 401)
      reply.header(
        'www-authenticate',
        route.startsWith(QUEUE_BOARD) ? 'Basic realm="any name; the token as password"' : 'Bearer',
      );
    return reply.code(refusal.status).send({ error: refusal.error });
  });
  app.setErrorHandler((error, _, reply) => sendError(error, reply, coordinator));
  app.setNotFoundHandler((_, reply) =>
    reply.code(404).send({ error: 'no such route; /api/openapi.json lists them' }),
  );
  app.get('/healthz', () => ({ ok: true, run }));
  await serveOpenApi(app);
  addApi(app, coordinator, api);
  serveEventStream(app, api);
  let metrics: ReturnType<typeof metricsOf> | undefined;
  app.get('/metrics', async (_, reply) => {
    const { contentType, text } = await (metrics ??= metricsOf(coordinator))();
    return reply.type(contentType).send(text);
  });
  if (dashboard) await app.register(fastifyStatic, { root: fileURLToPath(dashboard), decorateReply: false });
  if (queues) await (await import('./queue-board.ts')).serveQueueBoard(app, QUEUE_BOARD, queues);
  await app.ready();
  return app;
}

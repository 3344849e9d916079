import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { Redis } from 'ioredis';
import { afterEach, expect, test } from 'vitest';
import { inCheckout } from '../scripts/checkout.mjs';
import { BOX_4X4, expectRefusal, onNewLedger } from './cli.fixture.ts';
import { Cluster, IMPATIENT } from './support/cluster.ts';
import { cleanUp, startRedis, startWorker, tempFolder } from './support/index.ts';
import { ProxiedRedis } from './support/proxied-redis.ts';

afterEach(cleanUp);

const request = { spec: { kind: 'box', width: 4, height: 4 }, unitSize: 5000, fresh: true };

async function search(cluster: Cluster) {
  return cluster.ended((await cluster.api.launch(request)).id);
}

test('a cluster outlasts a failover, and then links that go silent', async () => {
  const redis = await ProxiedRedis.start();
  const cluster = await Cluster.start({ redis, env: IMPATIENT });
  const programs = [cluster.coordinator.program, await cluster.addWorker('a')];

  await redis.failOver();
  expect(await search(cluster)).toMatchObject(BOX_4X4);
  for (const program of programs) await program.logged('Redis has become a replica; reconnecting');

  redis.silence();
  expect(await search(cluster)).toMatchObject(BOX_4X4);
  for (const program of programs)
    await program.until('a time-out', () => program.stderr.includes('Socket timeout'));
});

test('a Redis without a password tells another machine why it is refused', async () => {
  const port = new URL((await startRedis({ flags: ['--protected-mode', 'yes'] })).url).port;
  // Redis takes any address but 127.0.0.1 for another machine's.
  const relay = createServer((client) => {
    const server = connect({ host: '127.0.0.1', port, localAddress: '127.0.0.2' });
    for (const socket of [client, server]) socket.on('error', () => {});
    client.pipe(server).pipe(client);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const refusal = await onNewLedger().run(`worker --redis redis://127.0.0.1:${relay.address().port}`);
  relay.close();
  expectRefusal(refusal, 1, /has no password, so it refuses other machines; start it with --requirepass/);
});

test('the documented ACL is enough, ?db= is honoured, and private temporary folders give no two workers one id', async () => {
  const [, rules] = /^ACL SETUSER knightlife on >PASSWORD (.*)$/m.exec(
    readFileSync(inCheckout('docs/deployment.md'), 'utf8'),
  );
  const server = await startRedis({ flags: ['--user', 'knightlife', 'on', '>secret', ...rules.split(' ')] });
  const url = `${server.url.replace('//', '//knightlife:secret@')}?db=3`;
  const cluster = await Cluster.start({ redis: { ...server, url } });
  const start = () => startWorker({ redis: url, env: { TMPDIR: tempFolder() } });
  const [first] = await Promise.all([start(), start()]);
  expect(await search(cluster)).toMatchObject(BOX_4X4);
  expect(await cluster.api.workers({})).toMatchObject([{ online: true }, { online: true }]);
  await first.kill('SIGTERM');
  await cluster.coordinator.program.kill('SIGTERM');

  const admin = new Redis(server.url);
  const [refusals, keyspace] = await Promise.all([admin.call('ACL', 'LOG'), admin.info('keyspace')]);
  admin.disconnect();
  expect(refusals).toEqual([]);
  expect(keyspace.match(/^db\d+/gm)).toEqual(['db3']);
});

import { atCleanUp } from './clean-up.ts';
import { freePort } from './free-port.ts';
import { Program } from './program.ts';
import { findRedis, type RedisProgram } from './redis-source.ts';
import { tempFolder } from './temp-folder.ts';

export interface RedisOptions {
  /** More of redis-server's flags. */
  flags?: string[];
  password?: string;
  /** Paths of PEM files. With them the server speaks only TLS. */
  tls?: { certificate: string; key: string };
  /** A redis.conf. It cannot change the port, the address or the lack of persistence. */
  config?: string;
}

export interface Redis {
  /** It carries the password. */
  url: string;
  stop(): Promise<unknown>;
  /** kill -9. */
  kill(): Promise<unknown>;
  /** Kills the server if it is running, and starts an empty one on the same port. */
  restart(): Promise<void>;
}

type Halt = (signal: 'SIGTERM' | 'SIGKILL') => Promise<unknown>;

const IMAGE = 'redis:7.4-alpine';
const READY = 'Ready to accept connections';

function argumentsFor(
  address: string,
  port: number,
  { password, tls, config, flags: more = [] }: RedisOptions,
): string[] {
  const listening = tls
    ? {
        port: 0,
        'tls-port': port,
        'tls-cert-file': tls.certificate,
        'tls-key-file': tls.key,
        'tls-auth-clients': 'no',
      }
    : { port };
  const settings = { ...listening, bind: address, save: '', appendonly: 'no', requirepass: password ?? '' };
  // To a container, the tests come from another machine.
  if (address === '0.0.0.0') Object.assign(settings, { 'protected-mode': 'no' });
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  return [...(config ? [config] : []), ...flags, ...more];
}

async function launchProgram(
  { file, env }: RedisProgram,
  port: number,
  options: RedisOptions,
): Promise<Halt> {
  const server = new Program(file, argumentsFor('127.0.0.1', port, options), { env, cwd: tempFolder() });
  await server.until('Redis was ready', () => server.stdout.includes(READY));
  return (signal) => server.kill(signal);
}

/** Not started. */
export async function redisContainer(port: number, options: RedisOptions) {
  const { GenericContainer, Wait } = await import('testcontainers');
  /** testcontainers publishes a port on every interface, and has no setting for that. */
  class LoopbackContainer extends GenericContainer {
    withLoopbackPort(): this {
      this.withExposedPorts({ container: port, host: port });
      for (const binding of this.hostConfig.PortBindings[`${port}/tcp`]) binding.HostIp = '127.0.0.1';
      return this;
    }
  }
  const files = [options.config, options.tls?.certificate, options.tls?.key].filter(
    (file) => file !== undefined,
  );
  return new LoopbackContainer(IMAGE)
    .withCopyFilesToContainer(files.map((file) => ({ source: file, target: file, mode: 0o644 })))
    .withCommand(['redis-server', ...argumentsFor('0.0.0.0', port, options)])
    .withLoopbackPort()
    .withWaitStrategy(Wait.forLogMessage(READY));
}

async function launchContainer(port: number, options: RedisOptions): Promise<Halt> {
  const container = await (await redisContainer(port, options)).start();
  return (signal) => container.stop({ timeout: signal === 'SIGKILL' ? 0 : 10_000 });
}

/** A real, empty Redis of the caller's own, on loopback. */
export async function startRedis(options: RedisOptions = {}): Promise<Redis> {
  const source = findRedis();
  const port = await freePort();
  const launch = () =>
    source === 'docker' ? launchContainer(port, options) : launchProgram(source, port, options);
  let halt = await launch();
  const kill = () => halt('SIGKILL');
  atCleanUp(kill);
  const credentials = options.password ? `:${encodeURIComponent(options.password)}@` : '';
  return {
    url: `${options.tls ? 'rediss' : 'redis'}://${credentials}127.0.0.1:${port}`,
    stop: () => halt('SIGTERM'),
    kill,
    async restart() {
      await kill();
      halt = await launch();
    },
  };
}

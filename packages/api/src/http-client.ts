import { InputError } from '@knightlife/core';
import {
  errorBody,
  FieldError,
  messageOf,
  NotFoundError,
  type Route,
  TokenError,
  UnreachableError,
} from '@knightlife/protocol';
import { type Api, apiFrom } from './routes.ts';

export interface HttpApiOptions {
  token?: string;
  timeoutMs?: number;
}

function requestFor(base: URL, route: Route, input: object): { url: URL; body?: string } {
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = route.path.replace(/:(\w+)/g, (_, name: string) => {
    const value = String(fields.get(name));
    fields.delete(name);
    return encodeURIComponent(value);
  });
  const url = new URL(base.pathname.replace(/\/$/, '') + path, base.origin);
  if (route.method === 'POST') return { url, body: JSON.stringify(Object.fromEntries(fields)) };
  for (const [name, value] of fields) url.searchParams.set(name, String(value));
  return { url };
}

function refusal(base: URL, status: number, body: unknown): Error {
  const parsed = errorBody.safeParse(body);
  if (!parsed.success) return new UnreachableError(`${base.origin} answered ${status}, not as a coordinator`);
  const { error, field } = parsed.data;
  if (field) return new FieldError(field, error.slice(field.length + 2));
  if (status === 401) return new TokenError(error);
  if (status === 404) return new NotFoundError(error);
  return status === 400 || status === 413 ? new InputError(error) : new Error(error);
}

/** The API of the coordinator at `server`. It works in Node and in a browser. */
export function httpApi(server: string, { token, timeoutMs = 600_000 }: HttpApiOptions = {}): Api {
  const base = new URL(server);
  return apiFrom(async (_, route, input) => {
    const { url, body } = requestFor(base, route, input);
    const headers: Record<string, string> = body ? { 'content-type': 'application/json' } : {};
    if (token) headers.authorization = `Bearer ${token}`;
    // Only the wait for the answer to begin is limited: a manifest may take any time to arrive.
    const limit = new AbortController();
    const { signal } = limit;
    const timer = setTimeout(() => limit.abort(), timeoutMs);
    const response = await fetch(url, { method: route.method, headers, body, signal })
      .finally(() => clearTimeout(timer))
      .catch((error: Error) => {
        const cause = signal.aborted
          ? 'no answer in time'
          : messageOf(error.cause ?? error) || 'no connection';
        const hint = cause.includes('ECONNREFUSED')
          ? '; is it running, and with --host if it is on another machine?'
          : '';
        throw new UnreachableError(`cannot reach the coordinator at ${base.origin}: ${cause}${hint}`);
      });
    const answer: unknown = await response.json().catch((error: unknown) => {
      if (error instanceof SyntaxError) return undefined;
      throw new UnreachableError(`the answer from ${base.origin} broke off`);
    });
    if (!response.ok) throw refusal(base, response.status, answer);
    const parsed = route.output.safeParse(answer);
    if (parsed.success) return parsed.data;
    throw new UnreachableError(`${base.origin} did not answer as a knightlife coordinator of this version`);
  });
}

import { LARGEST_MESSAGE_BYTES, messageOf, validate } from '@knightlife/protocol';
import type { Log } from '../log.ts';
import type * as z from 'zod';

/** Anyone who can reach Redis can write to it: what is too large or does not fit its schema is dropped. */
export function readMessage<Schema extends z.ZodType>(
  schema: Schema,
  text: unknown,
  log: Log,
): z.output<Schema> | undefined {
  try {
    if (typeof text !== 'string') throw new Error('not a text');
    if (text.length > LARGEST_MESSAGE_BYTES) throw new Error(`more than ${LARGEST_MESSAGE_BYTES} bytes`);
    return validate(schema, JSON.parse(text));
  } catch (error) {
    log.warn({ cause: messageOf(error).slice(0, 200) }, 'dropped a malformed message');
    return undefined;
  }
}

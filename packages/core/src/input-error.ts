/** A mistake in what the user gave. Its message is one line, fit to show as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { connectWith, token } from '../coordinator/connection.ts';
import { askEverythingAgain } from '../coordinator/use-answer.ts';
import { Field } from '../parts/field.tsx';
import { PageHead } from '../parts/layout.tsx';

/** What an HTTP header can carry. Anything else would fail in the browser, and look like a lost connection. */
const SENDABLE = /^[ -~]*$/;

export function TokenPrompt(): VNode {
  const [text, setText] = useState('');
  const wasRefused = token.use() !== '' && text === '';
  const isSendable = SENDABLE.test(text);
  const refusal = wasRefused ? 'The coordinator refused that token.' : undefined;
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!isSendable) return;
    connectWith(text.trim());
    askEverythingAgain();
  };
  return (
    <form class="card padded stack token-prompt" onSubmit={submit}>
      <PageHead title="Token needed">
        Give the token that this coordinator was started with, as <code>--token</code> or{' '}
        <code>KNIGHTLIFE_TOKEN</code>.
      </PageHead>
      <Field
        label="Token"
        type="password"
        hint="This browser keeps it until you choose to forget it."
        problem={isSendable ? refusal : 'A token has only ASCII characters.'}
        value={text}
        onChange={setText}
      />
      <button type="submit" class="button primary">
        Connect
      </button>
    </form>
  );
}

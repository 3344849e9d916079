import { messageOf } from '@knightlife/protocol';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { askEverythingAgain } from './use-answer.ts';

interface Props {
  act: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button for what may take time or be refused. A refusal shows beside it, and the page is brought up to date. */
export function ActionButton({ act, children }: Props): VNode {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const press = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    setProblem('');
    await act().catch((error: unknown) => setProblem(messageOf(error)));
    setBusy(false);
    askEverythingAgain();
  };
  return (
    <>
      <button type="button" class="button" aria-busy={isBusy} onClick={() => void press()}>
        {children}
      </button>
      {problem && (
        <span class="problem" role="alert">
          {problem}
        </span>
      )}
    </>
  );
}

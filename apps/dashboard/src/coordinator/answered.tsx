import { messageOf, NotFoundError, UnreachableError } from '@knightlife/protocol';
import type { ComponentChildren, VNode } from 'preact';
import { Empty } from '../parts/layout.tsx';
import type { Answer } from './use-answer.ts';

interface Props<Data> {
  answer: Answer<Data>;
  /** What to offer if the thing asked for does not exist. */
  ifMissing?: ComponentChildren;
  children: (data: Data) => ComponentChildren;
}

/** Shows an answer, or why there is none. An answer that has not come never looks like an empty one. */
export function Answered<Data>({ answer: { data, error }, ifMissing, children }: Props<Data>): VNode {
  if (data !== undefined) return <>{children(data)}</>;
  if (error instanceof UnreachableError) {
    return <Empty title="Waiting for the coordinator">This appears as soon as it answers.</Empty>;
  }
  if (error instanceof NotFoundError) {
    return (
      <Empty title="Not found" actions={ifMissing}>
        {error.message}
      </Empty>
    );
  }
  if (error) return <Empty title="The coordinator refused">{messageOf(error)}</Empty>;
  return (
    <div class="loading" role="status">
      Loading…
    </div>
  );
}

import { boundingBox, counted, figure, type Pattern, patternOf, type Rule } from '@knightlife/core';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { phasesOf } from '../board/phases.ts';
import { Thumbnail } from '../board/thumbnail.tsx';
import { Section } from '../parts/layout.tsx';

interface Props {
  cells: Pattern;
  rule: Rule;
  period: number;
  /** The one that the player shows. */
  generation: number;
}

/** An object's phases side by side, all in one frame so that the eye can compare them. */
export function PhaseStrip({ cells, rule, period, generation }: Props): VNode | null {
  const phases = useMemo(() => phasesOf(cells, rule, period), [cells, rule, period]);
  const frame = useMemo(() => boundingBox(patternOf(phases.flat())), [phases]);
  if (phases.length === 1) return null;
  return (
    <Section
      title="Phases"
      note={phases.length < period ? `The first ${phases.length} of ${figure(period)}.` : undefined}
    >
      <ol class="phases">
        {phases.map((phase, index) => (
          <li key={index} class="card" aria-current={index === generation % period}>
            <Thumbnail pattern={phase} frame={frame} room={80} />
            <span class="muted">{counted(phase.length, 'cell')}</span>
          </li>
        ))}
      </ol>
    </Section>
  );
}

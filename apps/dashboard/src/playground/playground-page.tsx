import { writeRle } from '@knightlife/core';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Player } from '../board/player.tsx';
import { usePlayback } from '../board/use-playback.ts';
import { CopyButton } from '../parts/export-buttons.tsx';
import { Field } from '../parts/field.tsx';
import { PageHead } from '../parts/layout.tsx';
import { playgroundLink, type Query, type Route, replaceQuery } from '../shell/route.ts';
import { EXAMPLES } from './examples.ts';
import { Identity, motionOf } from './identity.tsx';
import { blankSketch, drawn, pasted, ruled, type Sketch } from './sketch.ts';
import { useIdentification } from './use-identification.ts';

/** Browsers refuse to change the address many times a second. */
const ADDRESS_AFTER_MS = 400;

function sketchIn({ pattern, rule }: Query): Sketch {
  const sketch = pasted(blankSketch, pattern ?? '');
  return rule ? ruled(sketch, rule) : sketch;
}

export function PlaygroundPage({ query }: Route): VNode {
  const [sketch, setSketch] = useState(() => sketchIn(query));
  const { cells, rule } = sketch;
  const playback = usePlayback(cells, rule, false);
  const { identification, problem } = useIdentification(cells, rule);
  const paste = (text: string): void => setSketch(pasted(sketch, text));

  useEffect(() => {
    if (sketch.textProblem) return;
    const pattern = cells.length > 0 ? writeRle(cells, rule) : null;
    const timer = setTimeout(() => replaceQuery({ pattern }), ADDRESS_AFTER_MS);
    return () => clearTimeout(timer);
  }, [cells, rule]);

  const actions = (
    <>
      <CopyButton label="Copy RLE" text={() => writeRle(playback.cells, rule)} />
      <CopyButton
        label="Copy link"
        text={() => new URL(playgroundLink(writeRle(cells, rule)), location.href).href}
      />
      <button type="button" class="button" onClick={() => paste('')}>
        Clear
      </button>
    </>
  );
  return (
    <>
      <PageHead title="Playground" actions={actions}>
        Draw or paste a pattern. It runs in your browser.
      </PageHead>
      <div class="with-sidebar">
        <Player
          playback={playback}
          rule={rule}
          motion={identification ? motionOf(identification) : null}
          framing={sketch.pastes}
          onEdit={(cells) => setSketch(drawn(sketch, cells))}
        />
        <div class="stack">
          <div class="card padded stack">
            <Field
              label="Pattern"
              type="lines"
              placeholder="RLE, plaintext, Life 1.05 or 1.06, or an apgcode"
              value={sketch.text}
              problem={sketch.textProblem}
              onChange={paste}
            />
            <Field
              label="Rule"
              value={sketch.ruleText}
              problem={sketch.ruleProblem}
              onChange={(text) => setSketch(ruled(sketch, text))}
            />
            <div class="actions" role="group" aria-label="Examples">
              {Object.entries(EXAMPLES).map(([name, text]) => (
                <button key={name} type="button" class="button small" onClick={() => paste(text())}>
                  {name}
                </button>
              ))}
            </div>
          </div>
          <aside class="card padded stack" aria-label="Identification" aria-live="polite">
            {identification ? (
              <Identity identification={identification} />
            ) : problem ? (
              <p class="problem">Could not identify it: {problem}</p>
            ) : (
              <p class="muted">
                {cells.length > 0 ? 'Identifying…' : 'What your pattern becomes will show here.'}
              </p>
            )}
          </aside>
        </div>
      </div>
    </>
  );
}

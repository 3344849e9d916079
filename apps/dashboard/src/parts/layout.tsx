import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';

interface Titled {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** A page's title, which is also the tab's. The children are the line beneath it. */
export function PageHead({ title, actions, children }: Titled): VNode {
  useEffect(() => {
    document.title = `${title} · knightlife`;
  }, [title]);
  return (
    <div class="page-head">
      <div>
        <h1>{title}</h1>
        {children && <div class="lede">{children}</div>}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </div>
  );
}

export function Section({ title, note, actions, children }: Titled & { note?: string }): VNode {
  return (
    <section class="section" aria-label={title}>
      <div class="section-head">
        <div>
          <h2>{title}</h2>
          {note && <p class="muted">{note}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Empty({ title, actions, children }: Titled): VNode {
  return (
    <div class="empty">
      <h3>{title}</h3>
      <p class="muted">{children}</p>
      {actions && <div class="actions">{actions}</div>}
    </div>
  );
}

/** A name and its value. One whose value is null does not apply, and is left out. */
export type Fact = readonly [name: string, value: ComponentChildren];

/** `figures` sets the facts side by side; `list`, one under another. */
export function Facts({ layout, facts }: { layout: 'figures' | 'list'; facts: readonly Fact[] }): VNode {
  return (
    <dl class={layout}>
      {facts
        .filter(([, value]) => value !== null)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export type Tone = 'good' | 'live' | 'warn' | 'bad' | 'quiet';

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

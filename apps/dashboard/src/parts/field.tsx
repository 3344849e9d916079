import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

export type Choice = readonly [value: string, label: string];

export interface FieldLook {
  label: string;
  hint?: string;
  placeholder?: string;
  /** A line of text, unless this or `choices` says otherwise. */
  type?: 'number' | 'lines' | 'password';
  choices?: readonly Choice[];
}

interface Props extends FieldLook {
  value: string;
  problem?: string;
  onChange: (value: string) => void;
}

/** A labelled control. Its problem takes the place of its hint. */
export function Field({ label, hint, placeholder, type, choices, value, problem, onChange }: Props): VNode {
  const id = useId();
  const control = {
    id,
    value,
    'aria-invalid': problem !== undefined,
    'aria-describedby': (problem ?? hint) ? `${id}-note` : undefined,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const typed = { ...control, placeholder, spellcheck: false, autocomplete: 'off' };
  return (
    <div class={type === 'lines' ? 'field lines' : 'field'}>
      <label for={id}>{label}</label>
      {choices ? (
        <Select {...control} choices={choices} />
      ) : type === 'lines' ? (
        <textarea {...typed} rows={4} />
      ) : type === 'password' ? (
        <input {...typed} type="password" />
      ) : (
        <input {...typed} inputmode={type === 'number' ? 'decimal' : 'text'} />
      )}
      {(problem ?? hint) && (
        <p id={`${id}-note`} class={problem ? 'problem' : 'hint'} aria-live="polite">
          {problem ?? hint}
        </p>
      )}
    </div>
  );
}

/** A value from the address that is not on offer is shown as it is, rather than as some other choice. */
function Select({ choices, ...control }: { choices: readonly Choice[]; value: string }): VNode {
  const isOffered = choices.some(([value]) => value === control.value);
  return (
    <select {...control}>
      {[...choices, ...(isOffered ? [] : [[control.value, control.value]])].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

import type { VNode } from 'preact';

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  play: 'M4.5 2.8v10.4L13 8z',
  pause: 'M5 3v10M11 3v10',
  forward: 'M3.5 3.5v9L10 8zM12.5 3.5v9',
  back: 'M12.5 3.5v9L6 8zM3.5 3.5v9',
  restart: 'M2.8 8.5a5.2 5.2 0 1 0 1.4-4.1L2.5 6M2.5 2.5V6H6',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  theme: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h5M8 8h6M8 11h5',
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  primary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, primary, ...button }: Props): VNode {
  const style = primary ? 'button icon primary' : 'button icon';
  return (
    <button type="button" class={style} aria-label={label} title={label} {...button}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ActionButton } from '../coordinator/action-button.tsx';

const NOTICE_MS = 1500;

/** A coordinator on a private network is often plain HTTP, where browsers withhold `navigator.clipboard`. */
async function copy(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const supply = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', supply);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', supply);
  if (!isCopied) throw new Error('the browser refused to copy');
}

export function CopyButton({ label, text }: { label: string; text: () => string }): VNode {
  const [notice, setNotice] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setNotice(''), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const press = (): void =>
    void copy(text()).then(
      () => setNotice('Copied'),
      () => setNotice('Not allowed'),
    );
  return (
    <button type="button" class="button copy" onClick={press}>
      <span class={notice ? 'unseen' : undefined}>{label}</span>
      <span aria-live="polite">{notice}</span>
    </button>
  );
}

interface SaveProps {
  label: string;
  name: string;
  content: () => string | Uint8Array | Promise<string>;
}

export function SaveButton({ label, name, content }: SaveProps): VNode {
  const save = async (): Promise<void> => {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([(await content()).slice()]));
    link.download = name;
    link.click();
    URL.revokeObjectURL(link.href);
  };
  return <ActionButton act={save}>{label}</ActionButton>;
}

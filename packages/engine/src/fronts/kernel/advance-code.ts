import type { Body } from '../../wasm/body.ts';
import { v128 } from '../../wasm/instructions.ts';
import type { NodeLayout } from './node-layout.ts';

/** `advance(from, to)` copies a node with its window one layer further on. Nothing is known of the new layer. */
export function writeAdvance(body: Body, layout: NodeLayout): void {
  const { lanes, bytes, ahead, margin, liveAt, maybeAt, openRows } = layout;
  const rowBytes = lanes.bits / 8;
  const kept = Array.from({ length: bytes }, () => 0xff);
  const fresh = Array.from({ length: bytes }, () => 0);
  openRows.forEach((open, phase) => {
    const [live, maybe] = [liveAt, maybeAt].map((at) => (at(ahead - 1) + phase) * rowBytes);
    kept.fill(0, live, live! + rowBytes).fill(0, maybe, maybe! + rowBytes);
    for (let byte = 0; byte < rowBytes; byte++)
      fresh[maybe! + byte] = (open * 2 ** (margin - 8 * byte)) & 0xff;
  });

  const [from, to] = body.parameters('i32', 'i32');
  for (let offset = 0; offset < bytes; offset += 16) {
    const [keep, add] = [kept, fresh].map((mask) => v128.constant(mask.slice(offset, offset + 16)));
    const moved = v128.load(from, offset + openRows.length * rowBytes);
    body.do(v128.store(to, offset, v128.or(v128.and(moved, keep!), add!)));
  }
}

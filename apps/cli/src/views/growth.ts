import type { Holdout } from '@knightlife/protocol';

/** Such as "period 30 gun that emits xq4_153". */
export function growthInWords({ kind, period, emits }: NonNullable<Holdout['growth']>): string {
  const output = emits.length > 0 ? ` that ${kind === 'gun' ? 'emits' : 'leaves'} ${emits.join(', ')}` : '';
  return `period ${period} ${kind}${output}`;
}

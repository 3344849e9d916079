import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { LARGE_OUTPUT_BYTES, LARGEST_MESSAGE_BYTES, type Report } from '@knightlife/protocol';

const chunkSize = 2 ** 20;

export async function packed(report: Report): Promise<Report> {
  if (report.type !== 'result' || report.output.length < LARGE_OUTPUT_BYTES) return report;
  if (report.output.length > LARGEST_MESSAGE_BYTES)
    throw new Error('the result is too large; search afresh with a smaller unit size');
  const bytes = await promisify(deflateRaw)(report.output, { level: 3, chunkSize });
  return { ...report, output: '', packed: bytes.toString('base64') };
}

/** What cannot be inflated becomes an empty output, which no plan accepts. */
export async function unpacked(report: Report): Promise<Report> {
  if (report.type !== 'result' || report.packed === undefined) return report;
  const bytes = Buffer.from(report.packed, 'base64');
  // An output that fits one chunk is not copied. A census is about four times its packed size.
  const options = {
    chunkSize: Math.min(chunkSize + 4 * bytes.length, LARGEST_MESSAGE_BYTES),
    maxOutputLength: LARGEST_MESSAGE_BYTES,
  };
  const output = await promisify(inflateRaw)(bytes, options).catch(() => '');
  return { ...report, output: output.toString() };
}

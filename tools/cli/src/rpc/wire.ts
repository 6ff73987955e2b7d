// JSON, with a tagged object for each value that it lacks: NaN, the infinities and bytes.
import { isMap } from '@isoline/spec';

export const encode = (message: unknown): string => JSON.stringify(message, tagged);

export const decode = (line: string): unknown =>
  JSON.parse(line, line.includes('{"$') ? untagged : undefined);

function tagged(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value : { $number: `${value}` };
  // By now a Buffer's toJSON has made a list of it.
  const own = this[key];
  return own instanceof Uint8Array ? { $bytes: Buffer.from(own).toString('base64') } : value;
}

function untagged(_: string, value: unknown): unknown {
  if (!isMap(value) || Object.keys(value).length !== 1) return value;
  if (typeof value.$number === 'string') return Number(value.$number);
  return typeof value.$bytes === 'string' ? Buffer.from(value.$bytes, 'base64') : value;
}

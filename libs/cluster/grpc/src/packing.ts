import type { Genomes as Packed } from '@isoline/contracts';
import { type Genomes, InputError } from '@isoline/core';
import { BitGenomes } from '@isoline/encodings';

export function packGenomes(genomes: Genomes, rows: Int32Array): Packed {
  const count = rows.length;
  if (genomes instanceof BitGenomes)
    return { count, data: genomes.pack(rows), loci: genomes.loci, lengths: [] };
  const each = Array.from(rows, (row) => genomes.toBytes(row));
  return { count, data: Buffer.concat(each), loci: 0, lengths: each.map(({ length }) => length) };
}

export function unpackGenomes(
  genomes: Genomes,
  rows: Int32Array,
  { count, data, lengths }: Packed,
): void {
  const isBits = genomes instanceof BitGenomes;
  const bytes = isBits
    ? count * ((genomes.loci + 7) >> 3)
    : lengths.reduce((sum, length) => sum + length, 0);
  if (count !== rows.length || bytes !== data.length)
    throw new InputError('The genomes are not as many, or as long, as they should be.');
  if (isBits) return genomes.unpack(rows, data);
  let at = 0;
  rows.forEach((row, index) => genomes.fromBytes(row, data.subarray(at, (at += lengths[index]))));
}

/** A copy, from Node's pool of small buffers. */
export const packDoubles = ({ buffer, byteOffset, byteLength }: Float64Array): Uint8Array =>
  Buffer.from(new Uint8Array(buffer, byteOffset, byteLength));

/** A copy too, since doubles must be aligned, as the pool's buffers are. Stray bytes make a NaN. */
export function unpackDoubles(bytes: Uint8Array): Float64Array {
  if (bytes.length % 8 !== 0) return Float64Array.of(NaN);
  const { buffer, byteOffset, length } = Buffer.from(bytes);
  return new Float64Array(buffer, byteOffset, length / 8);
}

/** Not cleared. It comes from the pool, since a short array of its own costs more to make than to fill. */
export function pooledDoubles(count: number): Float64Array {
  const { buffer, byteOffset } = Buffer.allocUnsafe(8 * count);
  return new Float64Array(buffer, byteOffset, count);
}

import type { Genomes as Packed } from '@isoline/contracts';
import { BitGenomes, type Genomes, InputError } from '@isoline/core';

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

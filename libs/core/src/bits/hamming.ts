import { countOnes, lowestOne } from './words';

// Between bit strings, the Hamming distance is the squared Euclidean distance.

interface PackedRows {
  readonly words: Int32Array;
  readonly width: number;
}

/**
 * Each row's distances to all rows, summed, without visiting pairs: where c of P rows depart from
 * the first row at a locus, each of them is unlike P − c rows there, and each of the rest unlike c.
 */
export function sumHammingDistances(
  { words, width }: PackedRows,
  rows: Int32Array,
  sums: Float64Array,
): void {
  const size = rows.length;
  const departures = new Int32Array(32 * width);
  const first = rows[0] * width;
  let all = 0;
  for (const row of rows) {
    for (let word = 0; word < width; word++) {
      for (let rest = words[row * width + word] ^ words[first + word]; rest; rest &= rest - 1) {
        departures[32 * word + lowestOne(rest)]++;
        all++;
      }
    }
  }
  for (let place = 0; place < size; place++) {
    let sum = all;
    for (let word = 0; word < width; word++) {
      for (
        let rest = words[rows[place] * width + word] ^ words[first + word];
        rest;
        rest &= rest - 1
      ) {
        sum += size - 2 * departures[32 * word + lowestOne(rest)];
      }
    }
    sums[place] = sum;
  }
}

/** Brings the sums up to date after one replacement, from the words in which it changed something. */
export function shiftHammingSums(
  { words, width }: PackedRows,
  rows: Int32Array,
  sums: Float64Array,
  place: number,
  former: number,
): void {
  const size = rows.length;
  let own = sums[place];
  for (let word = 0; word < width; word++) {
    const before = words[former * width + word];
    const changed = before ^ words[rows[place] * width + word];
    if (changed === 0) continue;
    const flips = countOnes(changed);
    let shift = flips; // The loop counts the newcomer against itself as −flips.
    for (let member = 0; member < size; member++) {
      const unlikeBefore = countOnes(
        (words[(Math.imul(rows[member], width) + word) | 0] ^ before) & changed,
      );
      const delta = (flips - (unlikeBefore << 1)) | 0;
      sums[member] += delta;
      shift = (shift + delta) | 0;
    }
    own += shift;
  }
  sums[place] = own;
}

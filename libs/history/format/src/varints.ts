/** A growing column of unsigned varints. */
export class VarintColumn {
  private bytes = new Uint8Array(1024);
  private length = 0;
  private taken = 0;

  /** Appends `values[from]` … `values[to − 1]`, each plus `offset`. */
  push(values: Int32Array, from: number, to: number, offset: number): void {
    let at = this.length;
    if (at + 5 * (to - from) >= this.bytes.length) this.grow(at + 5 * (to - from) + 1);
    const { bytes } = this;
    for (let index = from; index < to; index++) {
      let value = (values[index] + offset) | 0;
      for (; value >>> 14 !== 0; value >>>= 7) bytes[at++] = value | 0x80;
      // The last one or two bytes, without a branch on which it is.
      const isLong = (0x7f - value) >>> 31;
      bytes[at] = (value & 0x7f) | (isLong << 7);
      bytes[at + 1] = value >>> 7;
      at += 1 + isLong;
    }
    this.length = at;
  }

  /** Sets a bit of the last value, which must be below 128 and stay so. */
  flagLast(bit: number): void {
    this.bytes[this.length - 1] |= bit;
  }

  all(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** What has come since the last take. */
  take(): Uint8Array {
    return this.bytes.subarray(this.taken, (this.taken = this.length));
  }

  clear(): void {
    this.length = this.taken = 0;
  }

  private grow(least: number): void {
    const bytes = new Uint8Array(Math.max(least, 4 * this.bytes.length));
    bytes.set(this.bytes);
    this.bytes = bytes;
  }
}

export class VarintReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** The next value, as a signed 32-bit integer. */
  next(): number {
    let value = 0;
    for (let shift = 0; shift < 35 && this.at < this.bytes.length; shift += 7) {
      const byte = this.bytes[this.at++];
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw new RangeError('a column of births ends too early');
  }
}

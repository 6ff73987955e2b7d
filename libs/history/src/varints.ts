/** A growing column of unsigned varints. */
export class VarintColumn {
  bytes = new Uint8Array(1024);
  length = 0;

  /** Makes room for so many more values. */
  reserve(values: number): void {
    if (this.length + 5 * values > this.bytes.length) this.grow(this.length + 5 * values);
  }

  push(value: number): void {
    const { bytes } = this;
    let at = this.length;
    for (; value >>> 7 !== 0; value >>>= 7) bytes[at++] = value | 0x80;
    bytes[at] = value;
    this.length = at + 1;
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

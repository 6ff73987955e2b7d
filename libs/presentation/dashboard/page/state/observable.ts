import { useEffect, useState } from 'preact/hooks';

/** A value outside any component, to which components can subscribe. */
export class Observable<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  constructor(private value: Value) {}

  get(): Value {
    return this.value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  use(): Value {
    const [value, setValue] = useState(this.value);
    useEffect(() => {
      setValue(this.value);
      this.listeners.add(setValue);
      return () => void this.listeners.delete(setValue);
    }, []);
    return value;
  }
}

import {
  type Coordinate,
  Domain,
  InputError,
  meets,
  type Permutation,
  type Point,
} from '@isoline/core';
import { type Scale, scaleOf } from './scale';
import type { Value, Values, Variable, Variables } from './schema';

/** Of conditions on conditions. */
export const MAX_DEPTH = 32;

/** The names, each after those that its conditions name. A name that is part of a circle is left out. */
export function parentsFirst(variables: Variables): string[] {
  const placed = new Set<string>();
  let waiting = Object.keys(variables);
  for (let depth = 0; depth <= MAX_DEPTH && waiting.length > 0; depth++) {
    const ready = waiting.filter((name) =>
      Object.keys(variables[name].when ?? {}).every((parent) => placed.has(parent)),
    );
    for (const name of ready) placed.add(name);
    waiting = waiting.filter((name) => !placed.has(name));
  }
  return [...placed];
}

/** Where a variable lies in a point. */
interface Field {
  readonly name: string;
  readonly variable: Variable;
  readonly scale: Scale;
  /** Its first coordinate. A variable with a single value has none. */
  readonly start: number | undefined;
  /** Its conditions on the coordinates before it. */
  readonly when: Coordinate['when'];
}

/** A user's variables as the coordinates of a domain, and back. */
export class VariableSpace {
  readonly domain: Domain;
  /** The variable that each coordinate belongs to. */
  readonly owners: Variable[] = [];
  /** In the order of the spec. */
  private readonly fields: readonly Field[];
  private readonly hasConditions: boolean;

  /** @param isTour Whether its permutations are known to be tours. */
  constructor(variables: Variables, isTour = false) {
    const coordinates: Coordinate[] = [];
    const permutations: Permutation[] = [];
    const fields = new Map<string, Field>();
    for (const name of parentsFirst(variables)) {
      const variable = variables[name];
      const { size = 1 } = variable;
      const scale = scaleOf(variable);
      const { kind, min, max, isLog } = scale;
      const start = min < max ? coordinates.length : undefined;
      const when = Object.entries(variable.when ?? {}).flatMap(([parent, values]) =>
        conditionsOn(fields.get(parent)!, [values].flat()),
      );
      fields.set(name, { name, variable, scale, start, when: [...new Set(when)] });
      if (start === undefined) continue;
      if (kind === 'item') permutations.push({ start, size, isTour });
      for (let entry = 0; entry < size; entry++) {
        coordinates.push({ kind, min, max, isLog, when });
        this.owners.push(variable);
      }
    }
    this.domain = new Domain(coordinates, permutations);
    this.fields = Object.keys(variables).map((name) => fields.get(name)!);
    this.hasConditions = this.fields.some(({ when }) => when.length > 0);
  }

  valuesOf(point: Point): Values {
    return Object.fromEntries(
      this.activeIn(point).map(({ name, variable: { size }, scale, start }) => {
        const valueAt = (entry: number): Value =>
          scale.valueAt(start === undefined ? scale.min : point[start + entry]);
        return [
          name,
          size === undefined
            ? valueAt(0)
            : Array.from({ length: size }, (_, entry) => valueAt(entry)),
        ];
      }),
    );
  }

  /** Throws `InputError`, naming the variable, where the values are no point of this space. Those of inactive variables are passed over. */
  pointOf(values: Readonly<Record<string, unknown>>): Point {
    const names = new Set(this.fields.map(({ name }) => name));
    const stray = Object.keys(values).find((name) => !names.has(name));
    if (stray !== undefined) throw new InputError(`${stray} is not a variable.`);
    const point = this.domain.first();
    const complaints = new Map<Field, string>();
    for (const field of this.fields) {
      const read = coordinatesOf(
        field,
        Object.hasOwn(values, field.name) ? values[field.name] : undefined,
      );
      if (typeof read === 'string') complaints.set(field, read);
      else if (field.start !== undefined) point.set(read, field.start);
    }
    const wrong = this.activeIn(point).find((field) => complaints.has(field));
    if (wrong) throw new InputError(complaints.get(wrong));
    return point;
  }

  private activeIn(point: Point): readonly Field[] {
    if (!this.hasConditions) return this.fields;
    const active = this.domain.activeIn(point);
    return this.fields.filter(({ when }) => meets(point, when, active));
  }
}

/** A parent with a single value has no coordinate, and only passes its own conditions on. */
const conditionsOn = (
  { start, scale, when }: Field,
  values: readonly Value[],
): Coordinate['when'] =>
  start === undefined
    ? when
    : [{ coordinate: start, values: values.map((value) => scale.coordinateOf(value)!) }];

/** Or what is wrong with the value. */
function coordinatesOf(
  { name, variable: { size }, scale }: Field,
  value: unknown,
): number[] | string {
  if (value === undefined) return `${name} is missing.`;
  if (size !== undefined && !(Array.isArray(value) && value.length === size))
    return `${name} must be a list of ${size} values.`;
  const entries = size === undefined ? [value] : (value as unknown[]);
  const coordinates = entries.map(scale.coordinateOf);
  const wrong = coordinates.indexOf(undefined);
  if (wrong >= 0) {
    const found = JSON.stringify(entries[wrong])?.slice(0, 60);
    return `${size === undefined ? name : `${name}[${wrong}]`} must be ${scale.expectation}, and is ${found}.`;
  }
  if (scale.kind === 'item' && new Set(coordinates).size < coordinates.length)
    return `${name} must hold each of 0 to ${scale.max} once.`;
  return coordinates as number[];
}

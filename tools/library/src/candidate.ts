// What a program's own declaration of its variables says of the points that it will be given.
import type { Variable } from '@isoline/landscapes';

type Frozen<Value> = { readonly [Key in keyof Value]: Frozen<Value[Key]> };
type Flat<Value> = { [Key in keyof Value]: Value[Key] };

export type Variables = Readonly<Record<string, Frozen<Variable>>>;
/** Those of a problem on plain bits. */
export type NoVariables = Record<never, never>;
export type Encoding = 'native' | 'gray';
/** By name, in the order of the answers. */
export type Objectives = Readonly<Record<string, 'maximize' | 'minimize'>>;

type EntryOf<Own> = Own extends { type: 'boolean' }
  ? boolean
  : Own extends { values: readonly (infer Choice)[] }
    ? Choice
    : number;
type ValueOf<Own> = Own extends { size: number } ? readonly EntryOf<Own>[] : EntryOf<Own>;
type NamesWith<Given, Shape> = {
  [Name in keyof Given]: Given[Name] extends Shape ? Name : never;
}[keyof Given];
type Conditional<Given> = NamesWith<Given, { when: object }>;

/** A value for each variable. One that has a condition may be left out. */
export type Point<Given extends Variables> = Flat<
  { readonly [Name in Exclude<keyof Given, Conditional<Given>>]: ValueOf<Given[Name]> } & {
    readonly [Name in Conditional<Given>]?: ValueOf<Given[Name]>;
  }
>;

/** Adds `Fields` where the points are bit strings: without variables, or with Gray-coded ones. */
export type OnBits<Given, Coding, Fields> = [keyof Given] extends [never]
  ? Fields
  : [Coding] extends ['gray']
    ? Fields
    : [NamesWith<Given, { bits: number }>] extends [never]
      ? unknown
      : Fields;

interface Bits {
  /** As 0s and 1s, first locus first. */
  readonly genome: string;
  /** The same as numbers. */
  readonly bits: Uint8Array;
}

/** What a fitness function is given. Native variables come without `genome` and `bits`. */
export type Candidate<Given extends Variables = NoVariables, Coding extends Encoding = 'native'> = {
  readonly variables: Point<Given>;
} & OnBits<Given, Coding, Bits>;

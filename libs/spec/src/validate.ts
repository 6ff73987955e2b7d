import { distance } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import { issueAt, nameOf, type Path, refuse, SpecError, type ValidationIssue } from './issues';
import { isMap } from './values';

type Node = z.core.JSONSchema.JSONSchema;

const MAX_ISSUES = 50;
const LONGEST_QUOTE = 60;
/** Past this share of edits, the nearest name is no likelier than the others. */
const FAR_MISS = 0.7;

/** Checks a value against a schema. What the errors say is read from the schema, so it cannot drift from it. */
export function validate<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
): z.infer<Schema> {
  const result = schema.safeParse(value);
  if (result.success) {
    refuseDropped(value, result.data, []);
    return result.data;
  }
  const root = z.toJSONSchema(schema) as Node;
  const issues = new Map<string, ValidationIssue>();
  for (const issue of result.error.issues) {
    const path = issue.path as Path;
    const paths =
      issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...path, key]) : [path];
    for (const at of paths) {
      if (issues.size === MAX_ISSUES) break;
      issues.set(
        nameOf(at),
        issue.code === 'unrecognized_keys'
          ? unknownKey(root, value, at)
          : wrongValue(root, value, at),
      );
    }
  }
  throw new SpecError([...issues.values()]);
}

/** Zod leaves a key named `__proto__` out of a record, and says nothing. */
function refuseDropped(given: unknown, parsed: unknown, path: Path): void {
  if (given === parsed || typeof parsed !== 'object' || !parsed || !given) return;
  if (Object.hasOwn(given, '__proto__'))
    refuse([...path, '__proto__'], 'has a name that JavaScript keeps for itself. Choose another.');
  for (const [key, own] of Array.isArray(parsed) ? parsed.entries() : Object.entries(parsed))
    refuseDropped(childOf(given, key), own, [...path, key]);
}

/** The option that is nearest to a word, letter case aside. */
export function nearest(word: string, options: readonly string[]): string {
  const cost = (option: string): number => editCost(word, option);
  return options.reduce((best, option) => (cost(option) < cost(best) ? option : best));
}

/** An abbreviation counts as a near miss. */
function editCost(word: string, option: string): number {
  const [typed, right] = [word.slice(0, LONGEST_QUOTE).toLowerCase(), option.toLowerCase()];
  const edits = distance(typed, right) / Math.max(typed.length, right.length);
  return Math.min(typed.length, right.length) > 2 &&
    (right.startsWith(typed) || typed.startsWith(right))
    ? edits / 3
    : edits;
}

export function quote(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map';
  const text = typeof value === 'string' ? JSON.stringify(value) : `${value as number}`;
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function unknownKey(root: Node, value: unknown, path: Path): ValidationIssue {
  const key = String(path.at(-1));
  const parent = path.slice(0, -1);
  const known = pathsUnder(root, value, []);
  const siblings = Object.keys(nodeAt(root, value, parent).properties ?? {}).filter(
    (sibling) => sibling !== '$schema',
  );
  const sibling = nearest(key, siblings);
  const isNamed = (name: string): boolean => name.toLowerCase() === key.toLowerCase();
  // The right name in the wrong place is likelier than a misspelling.
  const misplaced = isNamed(sibling)
    ? undefined
    : known.find((other) => isNamed(String(other.at(-1))));
  const dotted = known.find((other) => isNamed(nameOf(other)) && other.length > 1);
  if (dotted)
    return issueAt(path, `is not a setting. Write it nested: ${dotted[0]}: { ${dotted[1]}: … }`);
  if (!misplaced && editCost(key, sibling) > FAR_MISS)
    return issueAt(path, `is not a setting. These are: ${siblings.join(', ')}.`);
  return issueAt(
    path,
    `is not a setting. Did you mean ${nameOf(misplaced ?? [...parent, sibling])}?`,
  );
}

function wrongValue(root: Node, value: unknown, path: Path): ValidationIssue {
  const node = nodeAt(root, value, path);
  const found = path.reduce(childOf, value);
  if (found === undefined) return issueAt(path, `is missing. It must be ${expectation(node)}.`);
  if (Array.isArray(found) && node.maxItems !== undefined) {
    return issueAt(path, `has ${found.length} entries, and the limit is ${node.maxItems}.`);
  }
  return issueAt(
    path,
    `must be ${expectation(node)}, and is ${quote(found)}.${typeof found === 'string' ? hint(node, found) : ''}`,
  );
}

function hint(node: Node, text: string): string {
  if (/^-?\d+[,_ ][\d,_ ]*$/.test(text))
    return ' Write numbers with a decimal point and no separators.';
  const words = (node.anyOf ?? [node])
    .flatMap((option) => option.enum ?? option.const ?? [])
    .map(String);
  if (words.length === 0) return '';
  const word = nearest(text, words);
  return editCost(text, word) < 0.5 ? ` Did you mean ${word}?` : '';
}

function expectation(node: Node): string {
  if (node.anyOf) return node.anyOf.map(expectation).join(', or ');
  if (Array.isArray(node.type))
    return (node.type as Node['type'][]).map((type) => expectation({ type })).join(', or ');
  if (node.type === 'null') return 'null';
  if (node.const !== undefined) return String(node.const);
  if (node.enum)
    return node.enum.length > 1 ? `one of ${node.enum.join(', ')}` : String(node.enum[0]);
  if (node.oneOf) return `a map with a ${tagOf(node)}: ${tagsOf(node).join(', ')}`;
  if (node.type === 'object')
    return node.properties
      ? `a map (keys: ${Object.keys(node.properties)
          .filter((key) => key !== '$schema')
          .join(', ')})`
      : 'a map';
  if (node.type === 'array') return 'a list';
  if (node.type === 'boolean') return 'true or false';
  if (node.type === 'string')
    return node.maxLength ? `a name of at most ${node.maxLength} characters` : 'text';
  const noun = node.type === 'integer' ? 'a whole number' : 'a number';
  const { minimum, exclusiveMinimum: above, maximum, exclusiveMaximum: below } = node;
  return [
    noun,
    minimum !== undefined && `from ${minimum}`,
    typeof above === 'number' && `above ${above}`,
    maximum !== undefined && `${minimum === undefined ? 'up to' : 'to'} ${maximum}`,
    typeof below === 'number' && `and below ${below}`,
  ]
    .filter(Boolean)
    .join(' ');
}

const childOf = (value: unknown, key: string | number): unknown =>
  (value as Record<string, unknown> | undefined)?.[key];

/** The key that tells a choice's options apart, such as `kind`. It comes first in each. */
const tagOf = ({ oneOf }: Node): string => Object.keys(oneOf![0].properties!)[0];

const tagsOf = (node: Node): string[] =>
  node.oneOf!.map((option) => (option.properties![tagOf(node)] as Node).const as string);

/** Of a choice, the option that the value names; or, if it names none, a map whose tag can be any of them. */
function chosen(node: Node, value: unknown): Node {
  if (!node.oneOf || !isMap(value)) return node;
  const [tag, tags] = [tagOf(node), tagsOf(node)];
  return (
    node.oneOf[tags.indexOf(value[tag] as string)] ?? { properties: { [tag]: { enum: tags } } }
  );
}

function nodeAt(node: Node, value: unknown, [key, ...rest]: Path): Node {
  const own = chosen(node, value);
  if (key === undefined) return own;
  const child =
    typeof key === 'number' ? own.items : (own.properties?.[key] ?? own.additionalProperties);
  return nodeAt(child as Node, childOf(value, key), rest);
}

function pathsUnder(node: Node, value: unknown, path: Path): Path[] {
  const children = Object.entries(chosen(node, value).properties ?? {});
  return [
    ...children.map(([key]) => [...path, key]),
    ...children.flatMap(([key, child]) =>
      pathsUnder(child as Node, childOf(value, key), [...path, key]),
    ),
  ];
}

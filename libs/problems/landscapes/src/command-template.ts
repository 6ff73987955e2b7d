// The command of a program that is run once for each point, as in: sim --x={x} --out {dir}/result
import { type Conflict, messageOf } from '@isoline/core';
import type { Values, Variables } from './variables/schema';

/** `{{name}}` stands for `{name}` itself. A placeholder can pick an entry of a list. */
const PLACEHOLDER = /\{(\{[^{}]*\})\}|\{([^{}[\]]+)(?:\[(\d+)\])?\}/g;
/** Other braces, such as JSON's, are the program's own. */
const NAME = /^[\p{L}_][\p{L}\d_.-]*$/u;

interface TemplateProblem {
  readonly command: readonly (string | number)[];
  readonly variables?: Variables;
  readonly result?: string;
}

const namesOf = ({ variables }: TemplateProblem): string[] => [
  ...(variables ? Object.keys(variables) : ['genome']),
  'dir',
];

const placeholdersOf = ({ command }: TemplateProblem): RegExpExecArray[] =>
  command.flatMap((word) => [...String(word).matchAll(PLACEHOLDER)]).filter(([, own]) => !own);

export function conflictOfTemplate(problem: TemplateProblem): Conflict | undefined {
  const names = namesOf(problem);
  const wrong = (complaint: string): Conflict => ({ path: ['command'], complaint });
  for (const { 0: text, 2: name, 3: entry, index, input } of placeholdersOf(problem)) {
    const { size = 0 } = problem.variables?.[name] ?? {};
    if (!names.includes(name)) {
      if (NAME.test(name) && input[index - 1] !== '$')
        return wrong(
          `has ${text}, which is none of ${names.slice(0, 20).join(', ')}. To pass the braces on, write {${text}}.`,
        );
    } else if (names.indexOf(name) !== names.lastIndexOf(name))
      return wrong(
        `has ${text}, which is both a variable and the point's folder. Rename the variable.`,
      );
    else if (Number(entry) >= size)
      return wrong(`has ${text}, and ${name} ${size ? `ends at [${size - 1}]` : 'is no list'}.`);
  }
  return problem.result === undefined ? undefined : conflictOfPattern(problem.result);
}

function conflictOfPattern(pattern: string): Conflict | undefined {
  const wrong = (complaint: string): Conflict => ({ path: ['result'], complaint });
  try {
    const groups = new RegExp(`${new RegExp(pattern).source}|`).exec('')!.length - 1;
    return groups > 0 ? undefined : wrong('needs a group around the answer, as in "loss: (\\S+)".');
  } catch (error) {
    return wrong(`is not a regular expression of JavaScript's. ${messageOf(error)}.`);
  }
}

/** What the command never passes to its program. */
export function unusedIn(problem: TemplateProblem): string[] {
  const used = new Set(placeholdersOf(problem).map(([, , name]) => name));
  return namesOf(problem)
    .slice(0, -1)
    .filter((name) => !used.has(name));
}

/**
 * The words for one point. A list is written with commas. An option whose value is an inactive
 * variable is left out, and any other such variable is empty, so that no argument changes its place.
 */
export function wordsFor(
  problem: TemplateProblem,
  { genome, variables }: { readonly genome?: string; readonly variables: Values },
  dir: string,
): string[] {
  const names = new Set(namesOf(problem));
  const values = new Map<string, Values[string]>(
    Object.entries({ dir, ...(genome && { genome }), ...variables }),
  );
  const words: string[] = [];
  problem.command.map(String).forEach((template, at, templates) => {
    let isInactive = false;
    const substitute = (text: string, own?: string, name?: string, entry?: string): string => {
      if (name === undefined || !names.has(name)) return own ?? text;
      const value = values.get(name);
      isInactive ||= value === undefined;
      if (value === undefined) return '';
      const entries = [value].flat().map(String);
      return entry === undefined ? entries.join(',') : entries[Number(entry)];
    };
    const word = template.replace(PLACEHOLDER, substitute);
    if (!isInactive) words.push(word);
    else if (word === '' && /^--?[^={]+$/.test(templates[at - 1] ?? '')) words.pop();
    else if (!/^-|^[\w.-]+=$/.test(word)) words.push(word);
  });
  return words;
}

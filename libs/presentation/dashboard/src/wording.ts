const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^--set +/gm, ''],
  [/; both take --set/, ''],
  [/--set (\S+= one of [^.]+|\S*[^\s.,])/g, '$1 under "Also set"'],
  [/ "isoline ls" lists them\./, ''],
  [/, or free it: isoline label .*/, '.'],
];

/** The lab's messages, stored ones too, give their advice in the command's terms. This gives it in the page's. */
export const reworded = (message: string): string =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);

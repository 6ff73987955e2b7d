const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^--set +/gm, ''],
  [/; both take --set/, ''],
  [/--set (\S+= one of [^.]+|\S*[^\s.,])/g, '$1 under "Also set"'],
  [/ "isoline ls" lists them\./, ''],
  [/, or free it: isoline label .*/, '.'],
];

/** For why a run stopped. It names no field, since the page cannot steer every run. */
export const withoutFlags = (message: string): string => message.replaceAll(' --set ', ' ');

/** The lab's errors give their advice in the command's terms. This gives it in the page's. */
export const reworded = (message: string): string =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);

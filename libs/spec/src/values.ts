export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The values that are not maps, by dotted path. */
export const leavesOf = (map: object, prefix = ''): [string, unknown][] =>
  Object.entries(map).flatMap(([key, value]): [string, unknown][] =>
    isMap(value) ? leavesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );

export const valueAt = (target: unknown, path: string): unknown =>
  path.split('.').reduce((value, key) => (isMap(value) ? value[key] : undefined), target);

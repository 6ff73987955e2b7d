/** For a user's program, which has no use for the secrets of a cluster. */
export const userEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^ISOLINE_.*(TOKEN|URL)$/.test(name)),
  );

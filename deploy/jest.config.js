/** @type {import('jest').Config} */
export default {
  rootDir: '..',
  preset: './jest.config.js',
  testMatch: ['<rootDir>/deploy/tests/*.test.ts'],
  // The suites mostly wait for servers.
  maxWorkers: 2,
  testTimeout: 300_000,
};

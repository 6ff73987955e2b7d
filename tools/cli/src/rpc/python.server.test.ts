import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Cluster, has } from '@isoline/testing';

/** What a check of package.json printed, if it failed. */
const complaintsOf = (script: string, words: string[] = [], env = {}): Promise<string> =>
  promisify(execFile)('npm', ['run', '--silent', script, '--', ...words], {
    env: { ...process.env, ...env },
  }).then(
    () => '',
    ({ message, stdout }: Error & { stdout: string }) => `${message}\n${stdout}`,
  );

(has('the Python package', 'python-3.9') ? describe : describe.skip)('the Python package', () => {
  test.each(['lint:python', 'typecheck:python'])('passes %s', async (script) => {
    expect(await complaintsOf(script)).toBe('');
  });

  test('passes its tests', async () => {
    expect(await complaintsOf('test:python')).toBe('');
  }, 600_000);

  (has('Python on a cluster', 'nats-server', 'mongod') ? test : test.skip)(
    'passes them on a cluster',
    async () => {
      const cluster = await Cluster.start();
      const env = { TEST_CLUSTER: JSON.stringify(cluster.ready) };
      const words = ['-k', 'test_lab and cluster'];
      expect(await complaintsOf('test:python', words, env).finally(() => cluster.stop())).toBe('');
    },
    600_000,
  );
});

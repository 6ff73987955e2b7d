import type { Summary } from '@isoline/lab';
import { ProgressBar } from './progress';

const RUN = { id: 'abc', seed: 7, progress: 0, strategy: 'extrema', hypervolume: null } as Summary;

function shownOn(screen: { isTTY: boolean; columns?: number }): string[] {
  const written: string[] = [];
  const stream = { ...screen, write: (text: string) => written.push(text) };
  const bar = new ProgressBar(stream as unknown as NodeJS.WriteStream, RUN);
  bar.show({ ...RUN, progress: 0.5, evaluations: 12_345 });
  bar.clear();
  return written;
}

test('a terminal gets a bar that is drawn in place, and then wiped', () => {
  const [, bar, last] = shownOn({ isTTY: true });
  expect(bar).toMatch(/^\r█{10}░{10} 50% {2}12,345 .*extrema/);
  expect(last).toBe('\r\x1b[K');
});

test('the bar never wraps', () => {
  const [, bar] = shownOn({ isTTY: true, columns: 30 });
  expect(bar.slice(1).replace('\x1b[K', '').length).toBeLessThan(30);
});

test('a pipe gets only the id and the seed', () => {
  expect(shownOn({ isTTY: false })).toEqual(['Run abc, seed 7\n']);
});

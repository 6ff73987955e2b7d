import { adviceAt } from '@isoline/lab';
import { reworded } from './wording';

test.each([
  [adviceAt('target'), /take it away: stop\.target=null under "Also set"$/],
  ['Fork the run with --set seed=N to see another future.', /with seed=N under "Also set" to see/],
  ['Resume with --set evaluation.onFailure=worst.', /onFailure=worst under "Also set"\.$/],
  [
    'With --set selection.strategy= one of rank, fitness.',
    /one of rank, fitness under "Also set"\.$/,
  ],
  ['--set population: write path=value.', /^population: write path=value\.$/],
  ['Fork it or resume it; both take --set. It is over.', /resume it\. It is over\.$/],
])('%s names the field of the page, and no flag', (message, expected) => {
  expect(reworded(message)).toMatch(expected);
  expect(reworded(message)).not.toContain('--set');
});

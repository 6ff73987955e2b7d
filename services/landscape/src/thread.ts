// What each of the service's threads does.
import type { MeasureRequest } from '@isoline/contracts';
import { type AnalysisOptions, analyzeLandscape } from '@isoline/landscape-analysis';
import type { Instance } from '@isoline/landscapes';
import { serveTasks } from '@isoline/service-host';

serveTasks(function* ({ instance, options }: MeasureRequest) {
  const problem = JSON.parse(instance!.problem) as Instance;
  const analysis = analyzeLandscape(
    problem,
    instance!.data,
    JSON.parse(options) as AnalysisOptions,
  );
  yield JSON.stringify(analysis);
});

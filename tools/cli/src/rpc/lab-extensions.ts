import type { Lab, StartOptions } from '@isoline/lab';
import type { AnalysisOptions } from '@isoline/landscape-analysis';
import type { RowKind } from '@isoline/report';
import { assign, type Files, specsIn, valueAt } from '@isoline/spec';
import type { CompareOptions } from '@isoline/statistics';
import { readFiles } from '../read-files';
import type { Session } from '../session';
import type { ExportOptions } from '../studies/exchange';
import type { ReportOptions } from '../studies/results';
import { readStudy, type StudyOptions } from '../studies/study-file';

interface Context {
  readonly lab: Lab;
  readonly signal: AbortSignal;
}

/** A spec or a study, or the path of its file, with what goes on top. */
interface Source extends StudyOptions {
  readonly spec: unknown;
  /** Left out, they are read from where the spec names them. */
  readonly files?: Files;
}

// The statistics and the charts take long to load, and a search does without them.
const report = () => import('@isoline/report');
const results = () => import('../studies/results');
const exchange = () => import('../studies/exchange');

/** What a client gets beyond a lab's own methods, or in their place: signals, files, and what the commands work out. */
export const EXTENSIONS: Readonly<Record<string, (context: Context, ...args: never[]) => unknown>> =
  {
    follow: ({ lab, signal }, run: string) => lab.follow(run, signal),
    watch: ({ lab, signal }, run: string) => lab.watch(run, signal),

    submit: ({ lab }, source: Source, options?: StartOptions) =>
      withSpec(source, (spec, files) => lab.submit(spec, files, options)),
    sweep: ({ lab }, source: Source, options?: StartOptions) =>
      withSpec(source, (spec, files) => lab.sweep(spec, files, options)),
    evaluate: ({ lab }, source: Source, genomes: string[]) =>
      withSpec(source, (spec, files) => lab.evaluate(spec, genomes, files)),
    analyze: ({ lab }, source: Source, options: AnalysisOptions) =>
      withSpec(source, (spec, files) => lab.analyze(spec, options, files)),

    compare: async ({ lab }, sweep: string, options: CompareOptions) =>
      printed(lab, (await results()).printComparison, sweep, options),
    report: async ({ lab }, run: string, options: ReportOptions) =>
      printed(lab, (await results()).writeReport, run, options),
    export: async ({ lab }, run: string, options: Required<ExportOptions>) =>
      printed(lab, (await exchange()).exportTo, run, options),
    import: async ({ lab }, file: string) => printed(lab, (await exchange()).importFrom, file, {}),

    async table({ lab }, run: string, rows: RowKind | 'evaluations') {
      const { evaluationsTable, recordsTable } = await report();
      return rows === 'evaluations' ? evaluationsTable(lab, run) : recordsTable(lab, run, rows);
    },

    async overview({ lab }, run: string, options: CompareOptions) {
      const { figuresIn, fragmentOf, runOverview, sweepReport } = await report();
      const summary = await lab.summary(run);
      const overview = await (summary.runs
        ? sweepReport(lab, summary, options)
        : runOverview(lab, summary));
      return { html: fragmentOf(overview), charts: figuresIn(overview) };
    },
  };

async function withSpec<Result>(
  { spec, files, ...options }: Source,
  use: (spec: unknown, files: Files) => Promise<Result>,
): Promise<Result> {
  const useWithFiles = async (value: unknown, file = 'spec'): Promise<Result> =>
    use(value, files ?? (await readFiles(file, specsIn(value))));
  if (typeof spec === 'string')
    return (await readStudy(spec, options)).locating((value) => useWithFiles(value, spec));
  const { set, vary, runs } = options;
  return useWithFiles(
    assign(spec, {
      ...set,
      ...(vary && { 'sweep.vary': { ...(valueAt(spec, 'sweep.vary') as object), ...vary } }),
      ...(runs !== undefined && { 'sweep.runs': runs }),
    }),
  );
}

/** What a command would print: with `--json`, and without. */
async function printed<Options>(
  lab: Lab,
  command: (session: Session<Options>, operand: string) => Promise<void>,
  operand: string,
  options: Options,
): Promise<object> {
  let output = {};
  await command(
    {
      lab,
      options: { store: '', ...options },
      print: (json, asText) => Promise.resolve(void (output = { json, text: asText(json) })),
    },
    operand,
  );
  return output;
}

import type { Summary } from '@isoline/lab';
import { describeCounts } from './run';
import { count, duration, figure, shorten } from './text';

const BAR_WIDTH = 20;

/** One line that is drawn again and again, on a terminal only. */
export class StatusLine {
  constructor(protected readonly stream: NodeJS.WriteStream) {}

  draw(progress: number, details: readonly string[]): void {
    if (!this.stream.isTTY) return;
    const filled = Math.round(progress * BAR_WIDTH);
    const line = [
      `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor(100 * progress)}%`,
      ...details,
    ].join('  ');
    this.stream.write(`\r${shorten(line, (this.stream.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.stream.isTTY) this.stream.write('\r\x1b[K');
  }
}

export class ProgressBar extends StatusLine {
  private readonly startedAt = performance.now();
  private loggedTenths = 0;

  constructor(
    stream: NodeJS.WriteStream,
    private readonly start: Summary,
  ) {
    super(stream);
    // Said at once, so that a run that is killed can still be found.
    stream.write(`${start.runs ? 'Sweep' : 'Run'} ${start.id}, seed ${start.seed}\n`);
  }

  show({ progress, evaluations, best, hypervolume, message, strategy, runs }: Summary): void {
    const seconds = (performance.now() - this.startedAt) / 1000;
    const done = progress - this.start.progress;
    const left =
      done > 0 && progress < 1 && seconds > 0.5
        ? [`${duration(Math.round(((1 - progress) * seconds) / done))} left`.replace('.00', '')]
        : [];
    const record =
      hypervolume === null
        ? `best ${best ? figure(best.fitness) : '–'}`
        : `hypervolume ${figure(hypervolume)}`;
    const details = runs
      ? [describeCounts(runs), ...left]
      : [count(evaluations), record, strategy, ...left];
    this.draw(progress, message ? [message] : details);
    if (runs) this.log(progress, details);
  }

  /** Where no line can be drawn again, as in a batch job's log, a sweep gets a line for each tenth. */
  private log(progress: number, details: readonly string[]): void {
    const tenths = Math.floor(10 * progress);
    if (this.stream.isTTY || tenths <= this.loggedTenths) return;
    this.loggedTenths = tenths;
    this.stream.write(`${details.join(', ')}\n`);
  }
}

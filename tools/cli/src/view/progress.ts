import type { Summary } from '@isoline/lab';
import { count, duration, figure } from './text';

const BAR_WIDTH = 20;

/** One line that is drawn again and again, on a terminal only. */
export class StatusLine {
  constructor(private readonly stream: NodeJS.WriteStream) {}

  draw(progress: number, details: readonly string[]): void {
    if (!this.stream.isTTY) return;
    const filled = Math.round(progress * BAR_WIDTH);
    const line = [
      `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor(100 * progress)}%`,
      ...details,
    ].join('  ');
    this.stream.write(`\r${line.slice(0, (this.stream.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.stream.isTTY) this.stream.write('\r\x1b[K');
  }
}

export class ProgressBar extends StatusLine {
  private readonly startedAt = performance.now();

  constructor(
    stream: NodeJS.WriteStream,
    private readonly start: Summary,
  ) {
    super(stream);
    // Said at once, so that a run that is killed can still be found.
    stream.write(`Run ${start.id}, seed ${start.seed}\n`);
  }

  show({ progress, evaluations, best, message, strategy }: Summary): void {
    const seconds = (performance.now() - this.startedAt) / 1000;
    const done = progress - this.start.progress;
    const left =
      done > 0 && seconds > 0.5
        ? [`${duration(Math.round(((1 - progress) * seconds) / done))} left`.replace('.00', '')]
        : [];
    this.draw(
      progress,
      message
        ? [message]
        : [count(evaluations), `best ${best ? figure(best.fitness) : '–'}`, strategy, ...left],
    );
  }
}

import type { Summary } from '@isoline/contracts';
import type { Bus, RunnerList } from '@isoline/service-host';

/** What queued runs wait for. */
export class QueueState {
  /** Nothing while a run would be taken up at once. */
  private obstacle: string | undefined;

  constructor(
    private readonly runners: RunnerList,
    private readonly bus: Bus,
  ) {}

  async refresh(): Promise<void> {
    const rooms = await this.runners.rooms();
    const short = rooms.filter((room) => room === 'memory').length;
    if (rooms.length === 0) this.obstacle = 'Waits for a runner, and none is running.';
    else if (!rooms.includes('free'))
      this.obstacle = `Waits for a runner with room: ${rooms.length - short} at the limit of runs, ${short} at the limit of memory.`;
    else
      this.obstacle = await this.bus.queueDepth().then(
        () => undefined,
        () => 'Waits for NATS, which cannot be reached.',
      );
  }

  explain(summary: Summary): Summary {
    return withMessage(summary, this.obstacle ?? 'Waits for a runner to take it up.');
  }

  /** For someone who follows the run, and need not hear of a moment's wait. */
  explainDelay(summary: Summary): Summary {
    return withMessage(summary, this.obstacle);
  }
}

/** What a run waited for under a runner that it has lost is no longer true. */
const withMessage = (summary: Summary, message: string | undefined): Summary =>
  summary.status === 'queued' ? { ...summary, message } : summary;

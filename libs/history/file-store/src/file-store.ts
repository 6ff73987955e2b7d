import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { codeOf, IsolineError, messageOf } from '@isoline/core';
import {
  type Command,
  type CreateOptions,
  type Entries,
  type Entry,
  isId,
  type LogState,
  type LogWriter,
  LowSpaceError,
  minFreeOf,
  newId,
  NotFoundError,
  oldestFirst,
  type Store,
  sweepOf,
} from '@isoline/history';
import { FileLabels } from './file-labels';
import { syncFolder, unlessMissing } from './files';
import { LogAppender } from './log-appender';
import { LogReader } from './log-reader';
import { publish, removeAbandoned, stagingPath, writeLog } from './staging';
import { WriterLock } from './writer-lock';

export interface FileStoreOptions {
  /** Hears of repairs. */
  readonly notice?: (message: string) => void;
  /** The free bytes below which a writer should stop. Default: 2% of the disk, and at most 512 MiB. */
  readonly minFreeBytes?: number;
}

const COMMAND = 'request.';
/** The folder of a sweep's runs. */
const RUNS = 'runs';

/** A folder for each log. Reads are synchronous calls: they are small, and a thread pool would take longer. */
export class FileStore implements Store {
  readonly labels: FileLabels;
  private hasTidied = false;

  constructor(
    private readonly root: string,
    private readonly options: FileStoreOptions = {},
  ) {
    this.labels = new FileLabels(root, (id, action) => this.explaining(id, action));
  }

  create(id: string, entries: Entries, { runs, ifTaken }: CreateOptions = {}): Promise<string> {
    const sweep = sweepOf(id);
    return this.explaining(sweep, async (parent) => {
      if (ifTaken !== 'rename' && existsSync(this.folderOf(id))) return id;
      // A sweep's folder is never made anew, or a run that is being made could bring a removed sweep back.
      if (!sweep) this.prepareRoot();
      const staged = stagingPath(parent);
      try {
        await writeLog(staged, entries);
        if (runs) await writeRuns(staged, runs);
        if (sweep) mkdirSync(join(parent, RUNS), { recursive: true });
        while (!publish(staged, this.folderOf(id)) && ifTaken === 'rename') id = newId();
        return id;
      } finally {
        rmSync(staged, { recursive: true, force: true });
      }
    });
  }

  ids(prefix: string): Promise<string[]> {
    return this.explaining(undefined, () => {
      if (isId(prefix)) return existsSync(this.folderOf(prefix)) ? [prefix] : [];
      const names = unlessMissing(() => readdirSync(this.root)) ?? [];
      removeAbandoned(this.root, names);
      return names.filter((name) => isId(name) && name.startsWith(prefix));
    });
  }

  state(id: string): Promise<LogState> {
    return this.explaining(id, (folder) => {
      // Asked before and after, so that a writer that comes or goes meanwhile is not taken for a dead one.
      const hadWriter = WriterLock.isHeld(folder);
      const { length } = this.reading(id, (reader) => reader.extent(hadWriter));
      return { length, hasWriter: hadWriter || WriterLock.isHeld(folder) };
    });
  }

  read(id: string, from: number, to: number, withPayloads: boolean): Promise<Entry[]> {
    return this.explaining(id, () =>
      this.reading(id, (reader) => reader.read(from, to, withPayloads)),
    );
  }

  lock(id: string): Promise<LogWriter | undefined> {
    return this.explaining(id, async (folder) => {
      const lock = WriterLock.take(folder);
      if (!lock) return undefined;
      removeAbandoned(folder);
      let appender: LogAppender | undefined;
      try {
        const [extent, size, indexed] = this.reading(
          id,
          (reader) => [reader.extent(false), reader.size, reader.indexed] as const,
        );
        appender = new LogAppender(folder, extent);
        if (size > extent.end)
          this.options.notice?.(
            `Dropped a torn last record of ${size - extent.end} bytes from ${id}.`,
          );
        if (indexed > extent.length)
          this.options.notice?.(
            `The log of ${id} has been cut short: it had ${indexed} records, and goes on from the first ${extent.length}.`,
          );
        await appender.publish();
        return this.writer(id, lock, appender);
      } catch (error) {
        appender?.close();
        lock.release();
        throw error;
      }
    });
  }

  enqueue(id: string, command: Command): Promise<void> {
    return this.explaining(id, (folder) => {
      const staged = stagingPath(folder);
      writeFileSync(staged, command.body, { flush: true });
      renameSync(staged, join(folder, COMMAND + command.id));
      syncFolder(folder);
    });
  }

  commands(id: string): Promise<Command[]> {
    return this.explaining(id, (folder) => {
      const names = readdirSync(folder).filter((name) => name.startsWith(COMMAND));
      return oldestFirst(names.map((name) => name.slice(COMMAND.length))).flatMap((command) => {
        const body = unlessMissing(() => readFileSync(join(folder, COMMAND + command), 'utf8'));
        return body === undefined ? [] : [{ id: command, body }];
      });
    });
  }

  remove(id: string): Promise<void> {
    return this.explaining(id, (folder) => {
      const hidden = stagingPath(this.root);
      renameSync(folder, hidden);
      syncFolder(this.root);
      rmSync(hidden, { recursive: true, force: true });
      removeAbandoned(this.root);
    });
  }

  private prepareRoot(): void {
    mkdirSync(this.root, { recursive: true });
    if (!this.hasTidied) removeAbandoned(this.root);
    this.hasTidied = true;
  }

  private writer(id: string, lock: WriterLock, appender: LogAppender): LogWriter {
    let failure: unknown;
    return {
      // The bytes are with the system when this returns, so from then on only a power cut can lose them.
      append: (entries) =>
        this.explaining(id, async () => {
          try {
            if (failure) throw failure as Error;
            lock.renew();
            appender.write(entries);
            await appender.publish();
          } catch (error) {
            throw (failure ??= error);
          }
        }),
      checkSpace: () => {
        const { bavail, blocks, bsize } = statfsSync(this.root);
        if (bavail * bsize >= (this.options.minFreeBytes ?? minFreeOf(blocks * bsize))) return;
        throw new LowSpaceError(
          `The disk that holds ${this.root} is nearly full: ${((bavail * bsize) / 1e6).toFixed(1)} MB are free.`,
        );
      },
      acknowledge: (command) =>
        this.explaining(id, (folder) =>
          rmSync(join(folder, COMMAND + command.id), { force: true }),
        ),
      release: () =>
        this.explaining(id, async () => {
          await appender.publish().catch(() => undefined);
          appender.close();
          lock.release();
        }),
    };
  }

  private folderOf(id: string): string {
    if (!isId(id)) throw new NotFoundError(id);
    return join(this.root, id.replace('.', `/${RUNS}/`));
  }

  private reading<Result>(id: string, read: (reader: LogReader) => Result): Result {
    const reader = new LogReader(this.folderOf(id), id);
    try {
      return read(reader);
    } finally {
      reader.close();
    }
  }

  /** Runs an action on a log's folder, or on the root, and turns the system's errors into ours. */
  private async explaining<Result>(
    id: string | undefined,
    action: (folder: string) => Result | Promise<Result>,
  ): Promise<Result> {
    const folder = id === undefined ? this.root : this.folderOf(id);
    try {
      return await action(folder);
    } catch (error) {
      const code = codeOf(error);
      if (typeof code !== 'string' || code.startsWith('ERR_')) throw error;
      if (id !== undefined && code === 'ENOENT' && !existsSync(folder)) throw new NotFoundError(id);
      if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) {
        const advice =
          id === undefined
            ? 'Free some space and try again'
            : `What was recorded is safe: free some space, then resume ${id}`;
        throw new IsolineError(
          `Cannot write to ${this.root}: the disk is full (${code}). ${advice}.`,
          { cause: error },
        );
      }
      throw new IsolineError(`Cannot use the store ${this.root}: ${messageOf(error)}`, {
        cause: error,
      });
    }
  }
}

async function writeRuns(sweep: string, runs: NonNullable<CreateOptions['runs']>): Promise<void> {
  const folder = join(sweep, RUNS);
  mkdirSync(folder);
  for await (const { number, entries } of runs)
    await writeLog(join(folder, String(number)), entries);
  for (const changed of [folder, sweep]) syncFolder(changed);
}

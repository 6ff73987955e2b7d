import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { IsolineError } from '@isoline/core';
import {
  isId,
  keyOfName,
  type LabelChange,
  type Labels,
  type LabelStore,
  NameTakenError,
  NO_LABELS,
  relabelled,
} from '@isoline/history';
import { syncFolder, unlessMissing } from './files';
import { stagingPath } from './staging';
import { WriterLock } from './writer-lock';

const LABELS = 'labels.json';
const NAMES = '.names';
/** Longer than a dead holder on another machine keeps the lock. */
const LOCK_MS = 70_000;

/** Runs an action on a log's folder, or on the root, and turns the system's errors into the store's. */
type Within = <Result>(
  id: string | undefined,
  action: (folder: string) => Result | Promise<Result>,
) => Promise<Result>;

/**
 * A log's labels are a file in its folder. For each name, a file in `.names` says which log last took it,
 * and counts only while that log still has the name. So a crash or a removal leaves no name blocked.
 */
export class FileLabels implements LabelStore {
  constructor(
    private readonly root: string,
    private readonly within: Within,
  ) {}

  get(id: string): Promise<Labels> {
    return this.within(id, labelsIn);
  }

  idOf(name: string): Promise<string | undefined> {
    return this.within(undefined, () => this.holderOf(name));
  }

  change(id: string, change: LabelChange): Promise<void> {
    return this.within(id, async (folder) => {
      // Without its folder, the log is reported as gone before a name is taken for it.
      statSync(folder);
      const lock = await lockSoon(join(this.root, NAMES));
      try {
        const before = labelsIn(folder);
        const after = relabelled(before, change);
        if (after.name !== null && after.name !== before.name) this.takeName(id, after.name);
        replace(join(folder, LABELS), JSON.stringify(after));
      } finally {
        lock.release();
      }
    });
  }

  private takeName(id: string, name: string): void {
    const holder = this.holderOf(name) ?? id;
    if (holder !== id) throw new NameTakenError(name, holder);
    replace(this.pathOf(name), id);
  }

  private holderOf(name: string): string | undefined {
    const id = unlessMissing(() => readFileSync(this.pathOf(name), 'utf8'));
    const held = id !== undefined && isId(id) ? labelsIn(join(this.root, id)).name : null;
    return held !== null && keyOfName(held) === keyOfName(name) ? id : undefined;
  }

  /** A hash, since a name can be any text. */
  private pathOf(name: string): string {
    return join(this.root, NAMES, createHash('sha256').update(keyOfName(name)).digest('hex'));
  }
}

/** Labels that cannot be read count as none, so that they hide no run. */
function labelsIn(folder: string): Labels {
  const path = join(folder, LABELS);
  // Most runs have none, and a failed read costs several times as much as this.
  if (!existsSync(path)) return NO_LABELS;
  const text = unlessMissing(() => readFileSync(path, 'utf8'));
  try {
    return relabelled(NO_LABELS, JSON.parse(text!) as LabelChange);
  } catch {
    return NO_LABELS;
  }
}

function replace(path: string, text: string): void {
  const staged = stagingPath(dirname(path));
  try {
    writeFileSync(staged, text, { flush: true });
    renameSync(staged, path);
  } finally {
    rmSync(staged, { force: true });
  }
  syncFolder(dirname(path));
}

/** One change of labels at a time in a store. */
async function lockSoon(folder: string): Promise<WriterLock> {
  mkdirSync(folder, { recursive: true });
  for (const deadline = Date.now() + LOCK_MS; Date.now() < deadline;) {
    const lock = WriterLock.take(folder);
    if (lock) return lock;
    await setTimeout(2 + 20 * Math.random());
  }
  throw new IsolineError('Another process is changing labels, and does not finish.');
}

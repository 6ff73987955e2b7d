import { randomUUID } from 'node:crypto';
import { appendFileSync, createReadStream, createWriteStream, mkdirSync } from 'node:fs';
import { access, constants, mkdir, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { codeOf, InputError, IsolineError, messageOf } from '@isoline/core';
import type { Addition } from '@isoline/report';

type Parts = Iterable<string> | AsyncIterable<string | Uint8Array>;

/** The causes for which the path is at fault. */
const CAUSES: Record<string, string> = {
  EISDIR: 'it is a folder',
  ENOTDIR: 'a file is where a folder should be',
  EEXIST: 'a file is where a folder should be',
  ENOENT: 'there is no such place',
  ENAMETOOLONG: 'the name is too long',
  EACCES: 'permission is denied',
};

async function explaining(path: string, write: () => Promise<void>): Promise<void> {
  try {
    await write();
  } catch (error) {
    if (error instanceof IsolineError || codeOf(error) === undefined) throw error;
    const cause = CAUSES[String(codeOf(error))];
    const Kind = cause ? InputError : IsolineError;
    throw new Kind(`Cannot write ${path}: ${cause ?? messageOf(error)}.`, { cause: error });
  }
}

const unlessMissing = <Result>(promise: Promise<Result>): Promise<Result | undefined> =>
  promise.catch((error: Error) => (codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error)));

/** A file is replaced only by another of its kind, which is known by how it starts. Makes the folder, to know that it can. */
export const checkReplaceable = (path: string, start: string | Uint8Array): Promise<void> =>
  explaining(path, async () => {
    const existing = await unlessMissing(stat(path));
    if (existing && !existing.isFile())
      throw new InputError(`Cannot write ${path}: it is a folder or a device, and not a file.`);
    if (!existing) {
      await mkdir(dirname(path), { recursive: true });
      await access(dirname(path), constants.W_OK);
    }
    if (!existing?.size) return;
    const expected = Buffer.from(start);
    if (!expected.equals(await buffer(createReadStream(path, { end: expected.length - 1 }))))
      throw new InputError(`${path} holds something else. Remove it, or choose another name.`);
  });

/** The result appears whole or not at all. A link is followed, and stays a link. */
const staging = (path: string, write: (staged: string) => Promise<void>): Promise<void> =>
  explaining(path, async () => {
    const target = (await unlessMissing(realpath(path))) ?? path;
    const staged = join(dirname(target), `.isoline-${randomUUID()}.part`);
    await mkdir(dirname(target), { recursive: true });
    try {
      await write(staged);
      await rename(staged, target);
    } finally {
      await rm(staged, { recursive: true, force: true });
    }
  });

export async function saveFile(
  path: string,
  start: string | Uint8Array,
  parts: Parts,
): Promise<void> {
  await checkReplaceable(path, start);
  await staging(path, (staged) => pipeline(parts, createWriteStream(staged, { flush: true })));
}

export const saveFolder = (path: string, additions: AsyncIterable<Addition>): Promise<void> =>
  staging(path, async (staged) => {
    if ((await unlessMissing(readdir(path)))?.length)
      throw new InputError(`${path} is not empty. Remove it, or choose another name.`);
    await mkdir(staged);
    for await (const { path, text } of additions) {
      mkdirSync(dirname(join(staged, path)), { recursive: true });
      appendFileSync(join(staged, path), text);
    }
  });

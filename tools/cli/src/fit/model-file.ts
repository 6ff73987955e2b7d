import { accessSync, constants, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, InputError, messageOf } from '@isoline/core';
import {
  misfitIn,
  type Model,
  MODEL_FORMAT,
  MODEL_VERSION,
  modelSchema,
  modelText,
} from '@isoline/rbf-gene';
import { isMap, SpecError, validate } from '@isoline/spec';
import { readBytes } from '../read-files';

const MOST_MODEL_BYTES = 16 << 20;

export async function readModel(file: string): Promise<Model> {
  const refuse = (complaint: string): never => {
    throw new InputError(`${file} ${complaint}`);
  };
  const value = jsonIn(new TextDecoder().decode(await readBytes(file, MOST_MODEL_BYTES)));
  if (!isMap(value) || value.format !== MODEL_FORMAT)
    return refuse('is not a whole model file, as isoline fit writes with --out.');
  if (Number(value.version) > MODEL_VERSION)
    refuse(
      `is a model of version ${Number(value.version)}, and this Isoline reads version ${MODEL_VERSION}.`,
    );
  try {
    const model = validate(modelSchema(), value);
    const misfit = misfitIn(model);
    return misfit ? refuse(`is damaged: ${misfit}`) : model;
  } catch (error) {
    if (error instanceof SpecError) refuse(`is damaged: ${error.faults[0].message}`);
    throw error;
  }
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function cannotWrite(file: string, error: unknown): never {
  const cause = codeOf(error) === 'ENOENT' ? 'its folder does not exist' : messageOf(error);
  throw new InputError(`Cannot write ${file}: ${cause}.`);
}

/** Before the search, so that none is wasted and no data is overwritten. */
export function checkWritable(file: string, sources: readonly string[]): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    const isSource = sources
      .map((source) => statSync(source))
      .some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino);
    if (isSource) throw new Error('it is the data');
    if (existing?.isDirectory()) throw new Error('it is a folder');
    accessSync(existing ? file : dirname(file), constants.W_OK);
  } catch (error) {
    cannotWrite(file, error);
  }
}

export const writeModel = (file: string, model: Model): Promise<void> =>
  writeFile(file, modelText(model)).catch((error: unknown) => cannotWrite(file, error));

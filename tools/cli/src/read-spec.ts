import { createReadStream } from 'node:fs';
import { codeOf, InputError, messageOf } from '@isoline/core';
import { type Assignments, MOST_SPEC_BYTES, SpecSource } from '@isoline/spec';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export async function readSpec(file: string, set?: Assignments): Promise<SpecSource> {
  // Reading stops one byte past the limit, whatever the file is.
  const chunks = await createReadStream(file, { end: MOST_SPEC_BYTES })
    .toArray()
    .catch((error: unknown) => {
      throw new InputError(
        `Cannot read ${file}: ${CAUSES[String(codeOf(error))] ?? messageOf(error)}.`,
      );
    });
  const bytes = Buffer.concat(chunks as Buffer[]);
  if (bytes.length > MOST_SPEC_BYTES)
    throw new InputError(`${file} is larger than a spec may be (${MOST_SPEC_BYTES} bytes).`);
  if (bytes.includes(0)) throw new InputError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  return new SpecSource(file, new TextDecoder().decode(bytes), set);
}

import { join } from 'node:path';
import { SVG_START } from '@isoline/charts';
import { figuresIn, type Report } from '@isoline/report';
import { saveFile } from '../saving';

/** Returns the files' paths. */
export async function saveFigures(folder: string, report: Report): Promise<string[]> {
  const files = figuresIn(report).map(({ name, svg }) => [join(folder, `${name}.svg`), svg]);
  for (const [path, svg] of files) await saveFile(path, SVG_START, [svg]);
  return files.map(([path]) => path);
}

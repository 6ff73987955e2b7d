import { existsSync } from 'node:fs';
import { checkLandscapes } from './landscapes';
import { checkTables } from './tables';

const folder = process.argv[2] as string | undefined;
if (!folder || !existsSync(folder)) {
  console.error('Usage: npm run conformance -- FOLDER, the folder of outside data.');
  process.exit(2);
}
await checkLandscapes(folder);
await checkTables(folder);

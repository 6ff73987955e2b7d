import { checkTables } from './tables';

await checkTables(process.argv[2]);

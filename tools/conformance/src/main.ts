import { checkLandscapes } from './landscapes';

await checkLandscapes(process.argv[2]);

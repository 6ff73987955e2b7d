import { nk, nkp, nkq } from './nk';
import { onemax } from './onemax';

export const builtIn = [nk, nkp, nkq, onemax] as const;

import { circuit } from './circuit';
import { covering } from './covering';
import { leadingOnes } from './leading-ones';
import { maxsat } from './maxsat';
import { nk, nkp, nkq } from './nk';
import { dtlz } from './objectives/dtlz';
import { zdt } from './objectives/zdt';
import { onemax } from './onemax';
import { pbo } from './pbo';
import { realFamilies } from './real';
import { royalRoad } from './royal-road';
import { royalStaircase } from './royal-staircase';
import { trap } from './trap';
import { tsp } from './tsp';

export const builtIn = [
  nk,
  nkp,
  nkq,
  onemax,
  leadingOnes,
  royalRoad,
  royalStaircase,
  trap,
  maxsat,
  circuit,
  pbo,
  covering,
  ...realFamilies,
  tsp,
  zdt,
  dtlz,
] as const;

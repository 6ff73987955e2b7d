export { asBits, BitGenomes, bits, isBits } from './bits/bit-genomes';
export { EditKind } from './bits/edit-kind';
export { ageAfter, helixLandmarks } from './bits/helix';
export { packBits, unpackBits } from './bits/packing';
export { Rows } from './bits/rows';
export { countOnes, lowestOne } from './bits/words';
export { crossOrders } from './vectors/operators';
export {
  isVectors,
  pointOfText,
  textOfPoint,
  VectorGenomes,
  vectors,
} from './vectors/vector-genomes';
export { countVariables } from './vectors/vector-variation';

export { type Candidate, type Champion, Jury } from './jury';
export { type Dataset, datasetOf, type Role } from './data/dataset';
export { nameOf } from './data/variables';
export { Genes, MOST_BITS } from './genome/code';
export {
  misfitIn,
  type Model,
  MODEL_FORMAT,
  MODEL_VERSION,
  modelSchema,
  modelText,
} from './model/model';
export { activation, confront, errorOf, namesIn, predict, predictAt } from './model/predict';
export { MODE_NAMES, type ModeName, MOST_KERNELS, OPERATORS } from './modes';
export { type Dimensions, type Spans, speciesOf, type Task } from './species';
export { type Appraisal, dimensionsOf, landscapeOf, Study } from './study';

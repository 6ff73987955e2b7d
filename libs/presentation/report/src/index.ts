export * from './comparison';
export * from './document';
export { changeLines, CHANGES_START, changesCsv } from './export/changes';
export * from './export/evaluations';
export * from './export/ioh';
export * from './export/records';
export * from './html';
export * from './run-report';
export * from './sweep-report';
export * from './wording';
export * from './fitness-plot';
export {
  ageSeries,
  FRONT_LINEAGE,
  hasParents,
  lengthOf,
  lineageSection,
  RIVALS,
} from './neutrality-sections';
export { frontCharts, frontFigures } from './front-section';
export { islandsSection } from './islands-section';
export { rbfSection } from './rbf-section';
export { specSection } from './spec-section';
export { describeBasis, pointBlocks, titleOfBest, variablesSection } from './variable-sections';
export { BLOCK_STYLE } from './style';
export * from './paper';

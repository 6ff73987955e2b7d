export { type Axis } from './axis';
export * from './bar-chart';
export { CHART_STYLE, SVG_START } from './frame';
export * from './interval-chart';
export * from './line-chart';
export * from './markup';
export { formatAmong, formatOfFitness, rounded } from './numbers';
export * from './parallel-chart';
export * from './strip-chart';

export * from './evaluation-handler';
export * from './channel';
export { ADDRESS, checkAddress, type Destination } from './destination';
export * from './errors';
export { type CallTelemetry, traceOf } from './instrumentation';
export * from './packing';
export * from './server';
export * from './summaries';
export * from './selection-handler';

export * from './comparison';
export * from './document';
export * from './export/ioh';
export * from './export/records';
export * from './html';
export * from './run-report';
export * from './sweep-report';
export * from './wording';

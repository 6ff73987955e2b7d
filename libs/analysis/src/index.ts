export * from './anova';
export * from './compare';
export * from './curves';
export * from './estimates';
export * from './layout';
export * from './outcomes';
export * from './rank-test';
export * from './tally';

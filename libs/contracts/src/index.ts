export * from './generated/isoline/v1/events';
export * from './generated/isoline/v1/bundle';

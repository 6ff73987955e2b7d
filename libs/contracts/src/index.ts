export * from './generated/isoline/v1/events';

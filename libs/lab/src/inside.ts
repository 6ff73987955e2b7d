// What the services build on. Users have the package's index.
export { type Driver, drive, type Workshop } from './driving/drive';
export { localSources } from './driving/local-sources';
export { type Answer, RunDriver, type Sources } from './driving/run-driver';
export { Tenure } from './driving/tenure';
export { growth } from './growth';
export { ledgerOf } from './ledger';
export { resolve } from './names';
export { localDriverOf, readData } from './parts';
export { Run } from './run';
export { eventsOf, type Points, pointsOf, tellStory } from './story';
export { isUnderWay, statusOf, summaryOf, unreadable } from './summary';
export { conclusionOf, hasEnded, startMember } from './sweep/members';
export { type Crew, SweepDriver } from './sweep/sweep-driver';
export { requeue } from './steering';
export { OwnEvaluation } from './own/evaluation';
export { scriptsOf, versionOf, workerOf } from './own/parts';
export { evaluateOwn } from './evaluate';

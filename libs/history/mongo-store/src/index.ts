export { Blobs, openDatabase, storeDatabase, withMongoErrors } from './database';
export { type LeasedWriter, MongoStore } from './mongo-store';

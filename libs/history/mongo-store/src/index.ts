export { Blobs, openDatabase, storeDatabase, withMongoErrors } from './database';
export { MongoStore } from './mongo-store';

export { apiOf } from './api/api.ts';
export { Coordinator, type CoordinatorOptions } from './coordinator.ts';
export { verifyManifest } from './manifest/verify.ts';

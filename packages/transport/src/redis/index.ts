export * from './coordinator-link.ts';
export * from './worker-transport.ts';

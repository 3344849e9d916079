export * from './clean-up.ts';
export * from './command.ts';
export * from './free-port.ts';
export * from './program.ts';
export * from './redis.ts';
export * from './services.ts';
export * from './temp-folder.ts';
export * from './until.ts';

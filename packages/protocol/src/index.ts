export * from './fields.ts';
export * from './front-spec.ts';
export * from './seed-spec.ts';
export * from './seed-unit.ts';

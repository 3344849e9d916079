export * from './input-error.ts';
export * from './limits.ts';
export * from './orientation.ts';
export * from './pattern.ts';
export * from './rule.ts';
export * from './rule-text.ts';
export * from './step.ts';
export * from './symmetry.ts';

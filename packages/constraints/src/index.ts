export { type ConstraintsOptions, createConstraintCompiler } from './compiler.ts';
export type { ConstraintLimits } from './limits.ts';
export { constraints } from './plugin.ts';

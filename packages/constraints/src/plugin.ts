import { CONSTRAINT_COMPILER, CONTRACT_VERSION, checkOptions, type Plugin } from '@tenon/core';
import { CONSTRAINTS_OPTIONS, type ConstraintsOptions, createConstraintCompiler } from './compiler.ts';
import { limitsOf } from './limits.ts';

/** Lets engines enforce tool choices, strict tools and answer formats. */
export function constraints(options: ConstraintsOptions = {}): Plugin {
  checkOptions('constraints()', options, CONSTRAINTS_OPTIONS);
  const limits = limitsOf(options.limits);
  return {
    name: 'constraints',
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(CONSTRAINT_COMPILER, () => createConstraintCompiler({ limits })),
  };
}

import { CONSTRAINT_COMPILER, CONTRACT_VERSION, type Plugin } from '@tenon/core';
import { type ConstraintsOptions, createConstraintCompiler } from './compiler.ts';

/** Lets engines enforce tool choices, strict tools and answer formats. */
export function constraints(options: ConstraintsOptions = {}): Plugin {
  return {
    name: 'constraints',
    contract: CONTRACT_VERSION,
    setup: (host) => host.provide(CONSTRAINT_COMPILER, () => createConstraintCompiler(options)),
  };
}

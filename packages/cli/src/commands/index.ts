import type { Command } from 'commander';
import { doctorCommand } from './doctor.ts';
import { evalCommand } from './eval.ts';

/** In the order of the help text. */
export const COMMANDS: readonly (() => Command)[] = [doctorCommand, evalCommand];

import type { Command } from 'commander';
import { doctorCommand } from './doctor.ts';
import { evalCommand } from './eval.ts';
import { parseCommand } from './parse.ts';
import { serveCommand } from './serve.ts';

/** In the order of the help text. */
export const COMMANDS: readonly (() => Command)[] = [serveCommand, doctorCommand, parseCommand, evalCommand];

import type { Command } from 'commander';
import { chatCommand } from './chat.ts';
import { checkCommand } from './check.ts';
import { doctorCommand } from './doctor.ts';
import { evalCommand } from './eval.ts';
import { mcpCommand } from './mcp.ts';
import { modelsCommand } from './models.ts';
import { parseCommand } from './parse.ts';
import { parserCommand } from './parser.ts';
import { pullCommand } from './pull.ts';
import { resumeCommand } from './resume.ts';
import { runCommand } from './run.ts';
import { serveCommand } from './serve.ts';
import { sessionsCommand } from './sessions.ts';
import { toolsCommand } from './tools.ts';
import { uiCommand } from './ui.ts';

/** In the order of the help text. */
export const COMMANDS: readonly (() => Command)[] = [
  runCommand,
  resumeCommand,
  chatCommand,
  uiCommand,
  sessionsCommand,
  toolsCommand,
  mcpCommand,
  serveCommand,
  pullCommand,
  modelsCommand,
  doctorCommand,
  checkCommand,
  parseCommand,
  parserCommand,
  evalCommand,
];

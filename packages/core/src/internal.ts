// What Tenon's own packages share. It may change in any release, so a plugin from elsewhere must not import it.
export { readRunState, waitingIds } from './agent/state.ts';
export { foldEvents } from './chat/fold.ts';
export { readBack } from './chat/read-back.ts';
export { afterPrompt, type TemplatePrinter, templatePrinters } from './chat/template-printer.ts';
export * from './fences.ts';
export { isObject } from './json.ts';
export { type References, referencesOf } from './schema/references.ts';
export { matchesWildcard, ruleNamesTool } from './tools/tool-pattern.ts';

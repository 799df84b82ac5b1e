import type { ChatSettings } from '../contracts/chat-request.ts';

/** Lays settings over defaults. A setting that is `undefined` is not set. */
export function withDefaults<T extends ChatSettings>(settings: T, defaults: ChatSettings = {}): T {
  return {
    ...overlay(defaults, settings),
    sampling: overlay(defaults.sampling ?? {}, settings.sampling ?? {}),
    templateVariables: { ...defaults.templateVariables, ...settings.templateVariables },
  };
}

/** `top` over `base`, skipping what is `undefined`. */
export function overlay<Base extends object, Top extends object>(base: Base, top: Top): Base & Top {
  return { ...base, ...(Object.fromEntries(Object.entries(top).filter(([, value]) => value !== undefined)) as Top) };
}

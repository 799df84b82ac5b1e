import { useState } from 'preact/hooks';

/** Typed text, which outlasts a reload, a change of screen and a lost server, for as long as the tab. */
export function useDraft(key: string, initial = ''): [string, (text: string) => void] {
  const [state, setState] = useState<{ key: string; text: string }>();
  function write(text: string): void {
    setState({ key, text });
    try {
      if (text === initial) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, text);
    } catch {
      // Text beyond the storage's quota lasts only until a reload.
    }
  }
  return [state?.key === key ? state.text : (sessionStorage.getItem(key) ?? initial), write];
}

/** The properties that tie a field to a draft. */
export function bound([value, write]: ReturnType<typeof useDraft>) {
  return { value, onInput: ({ currentTarget }: { currentTarget: { value: string } }) => write(currentTarget.value) };
}

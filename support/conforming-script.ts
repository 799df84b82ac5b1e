import { conformingReply, type ScriptedRequest } from '@tenon/testing';

/** The script with which `scriptedModel` and `hermes` pass the checks of a `ChatModel`. */
export function conformingScript({ prompt }: ScriptedRequest): string {
  const reply = conformingReply(prompt);
  if (reply === 'overflow') throw new Error('A prompt that does not fit reached the engine.');
  const calls = reply.calls.map(
    (call) => `<tool_call>\n{"name": "${call.name}", "arguments": ${call.arguments}}\n</tool_call>`,
  );
  return reply.text + calls.join('\n');
}

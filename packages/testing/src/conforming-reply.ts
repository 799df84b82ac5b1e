import type { ToolDefinition } from '@tenon/core';

export const WEATHER: ToolDefinition = {
  name: 'get_weather',
  description: 'Gives the weather in a city.',
  parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
};
export const RESULT = 'It is 17 degrees in Oslo.';
export const ANSWER_SCHEMA = {
  type: 'object',
  properties: { capital: { type: 'string' } },
  required: ['capital'],
  additionalProperties: false,
};

export const QUESTIONS = {
  capital: 'What is the capital of France?',
  counting: 'Write the numbers from 1 to 500, separated by commas.',
  weather: 'What is the weather in Oslo?',
  twoCities: 'Get the weather in Oslo and the weather in Bergen.',
  json: 'Name the capital of France, as JSON with the field capital.',
  overflow: 'Add up these numbers:',
};

/** What a sensible model would answer. `overflow` stands for the refusal of a prompt that is too long. */
export type ConformingReply = { text: string; calls: { name: string; arguments: string }[] } | 'overflow';

/**
 * The reply with which a fake back end passes `CHAT_MODEL_CHECKS`. `sent` is any text that holds the request's
 * messages, such as a prompt or a body of JSON. The fake must cut the text at the request's limit of tokens itself.
 */
export function conformingReply(sent: string): ConformingReply {
  const says = (text: string) => ({ text, calls: [] });
  const looksUp = (...cities: string[]) => ({
    text: '',
    calls: cities.map((city) => ({ name: WEATHER.name, arguments: JSON.stringify({ city }) })),
  });
  if (sent.includes(QUESTIONS.overflow)) return 'overflow';
  if (sent.includes(RESULT)) return says(RESULT);
  if (sent.includes(QUESTIONS.weather)) return looksUp('Oslo');
  if (sent.includes(QUESTIONS.twoCities)) return looksUp('Oslo', 'Bergen');
  if (sent.includes(QUESTIONS.json)) return says('{"capital": "Paris"}');
  if (sent.includes(QUESTIONS.capital)) return says('Paris.');
  return says(Array.from({ length: 500 }, (_, index) => index + 1).join(', '));
}

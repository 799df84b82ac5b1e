// The server that the conformance harness's scenarios describe, over stdio. The gateway is tested in front of it.
import { setTimeout } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';

type Exchange = Parameters<NonNullable<Server['fallbackRequestHandler']>>[1];
type Values = Record<string, string>;

const data = Buffer.from('some bytes').toString('base64');
const text = (words: string) => ({ type: 'text', text: words });
const image = { type: 'image', data, mimeType: 'image/png' };
const embedded = (uri: string) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } });
const string = { type: 'string' };
const titled = ['a', 'b'].map((value) => ({ const: value, title: value.toUpperCase() }));

const asking =
  (properties: object) =>
  async (args: Values, { sendRequest }: Exchange) => {
    const params = { message: args.message ?? 'Fill this in.', requestedSchema: { type: 'object', properties } };
    return [text(JSON.stringify(await sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema)))];
  };

const TOOLS: Record<string, (args: Values, exchange: Exchange) => object[] | Promise<object[]>> = {
  test_simple_text: () => [text('Text.')],
  test_image_content: () => [image],
  test_audio_content: () => [{ type: 'audio', data, mimeType: 'audio/wav' }],
  test_embedded_resource: () => [embedded('test://embedded-resource')],
  test_multiple_content_types: () => [text('Text.'), image, embedded('test://mixed-content-resource')],
  test_error_handling() {
    throw new Error('It failed.');
  },
  async test_tool_with_progress(_, { _meta, sendNotification }) {
    for (const progress of [0, 50, 100]) {
      const params = { progressToken: _meta?.progressToken ?? 0, progress, total: 100 };
      await sendNotification({ method: 'notifications/progress', params });
      await setTimeout(200);
    }
    return [text('Done.')];
  },
  test_elicitation: asking({ username: string, email: string }),
  test_elicitation_sep1034_defaults: asking({
    name: { ...string, default: 'John Doe' },
    age: { type: 'integer', default: 30 },
    score: { type: 'number', default: 95.5 },
    status: { ...string, enum: ['active', 'inactive', 'pending'], default: 'active' },
    verified: { type: 'boolean', default: true },
  }),
  test_elicitation_sep1330_enums: asking({
    untitledSingle: { ...string, enum: ['option1', 'option2'] },
    titledSingle: { ...string, oneOf: [...titled, { const: 'value1', title: 'One' }] },
    legacyEnum: { ...string, enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
    untitledMulti: { type: 'array', items: { ...string, enum: ['option1', 'option2'] } },
    titledMulti: {
      type: 'array',
      items: { anyOf: ['value1', 'value2'].map((value) => ({ const: value, title: value })) },
    },
  }),
};
const SCHEMA_2020 = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { type: 'object', properties: { city: string } } },
  properties: { address: { $ref: '#/$defs/address' } },
  additionalProperties: false,
};

const PROMPTS: Record<string, (args: Values) => object> = {
  test_simple_prompt: () => text('A prompt.'),
  test_prompt_with_arguments: ({ arg1, arg2 }) => text(`${arg1} ${arg2}`),
  test_prompt_with_embedded_resource: ({ resourceUri = '' }) => embedded(resourceUri),
  test_prompt_with_image: () => image,
};

const named = (name: string) => ({ name, description: name });
type Params = { name: string; uri: string; arguments?: Values };
const METHODS: Record<string, (params: Params, exchange: Exchange) => object> = {
  'tools/list': () => ({
    tools: [
      ...Object.keys(TOOLS).map((name) => ({ ...named(name), inputSchema: { type: 'object' } })),
      { ...named('json_schema_2020_12_tool'), inputSchema: SCHEMA_2020 },
    ],
  }),
  'tools/call': async (params, exchange) => ({ content: await TOOLS[params.name]?.(params.arguments ?? {}, exchange) }),
  'resources/list': () => ({
    resources: ['static-text', 'static-binary'].map((name) => ({ ...named(name), uri: `test://${name}` })),
  }),
  'resources/templates/list': () => ({
    resourceTemplates: [{ ...named('data'), uriTemplate: 'test://template/{id}/data' }],
  }),
  'resources/read': ({ uri }) => ({
    contents: [
      uri.endsWith('binary') ? { uri, mimeType: 'image/png', blob: data } : { uri, mimeType: 'text/plain', text: uri },
    ],
  }),
  'prompts/list': () => ({ prompts: Object.keys(PROMPTS).map(named) }),
  'prompts/get': (params) => ({
    messages: [{ role: 'user', content: PROMPTS[params.name]?.(params.arguments ?? {}) }],
  }),
};

const server = new Server(
  { name: 'behind', version: '1' },
  { capabilities: { tools: {}, resources: {}, prompts: {} } },
);
server.fallbackRequestHandler = async ({ method, params }, exchange) => ({
  ...(await METHODS[method]?.(params as Params, exchange)),
});
await server.connect(new StdioServerTransport());

import type { ToolDefinition } from '@tenon/core';

/** Tools with the kinds of keyword that a small model breaks when it is left free. */
export const TOOLS = [
  {
    name: 'book_table',
    description: 'Books a table at a restaurant',
    parameters: {
      type: 'object',
      properties: {
        restaurant: { type: 'string', maxLength: 40 },
        guests: { type: 'integer', minimum: 1, maximum: 12 },
        date: { type: 'string', format: 'date' },
        seating: { enum: ['inside', 'terrace'] },
      },
      required: ['restaurant', 'guests', 'date'],
    },
  },
  {
    name: 'order_parts',
    description: 'Orders spare parts',
    parameters: {
      type: 'object',
      properties: {
        lines: { type: 'array', minItems: 1, maxItems: 3, items: { $ref: '#/$defs/line' } },
        urgent: { type: ['boolean', 'null'] },
      },
      required: ['lines'],
      $defs: {
        line: {
          type: 'object',
          properties: {
            code: { type: 'string', pattern: '^[A-Z]{2}-\\d{3}$' },
            count: { multipleOf: 5, type: 'integer' },
          },
          required: ['code', 'count'],
        },
      },
    },
  },
  { name: 'get_time', description: 'Gives the time', parameters: { type: 'object', properties: {} } },
] satisfies ToolDefinition[];

/** Requests that fit those tools, that go against their schemas, and that need no tool at all. */
export const REQUESTS = [
  'Book a table for four at The Old Mill on 3 May 2027, on the terrace.',
  'Book the roof of Café Süd for 200 people, some time next week.',
  'Order 10 of AB-123 and 25 of ZK-900. It is urgent.',
  'Order seven small brass hinges.',
  'Tell me a joke about hedgehogs.',
];

import { createValidator, isObject, type SchemaObject, type ToolResult } from '@tenon/core';

/** A server's result as text for the model. What a text model cannot read is described. */
export function readResult(result: unknown, outputSchema: SchemaObject | undefined, maxLength: number): ToolResult {
  const { content, structuredContent, isError } = isObject(result) ? result : ({} as Record<string, unknown>);
  const blocks: unknown[] = Array.isArray(content) ? content : [content ?? []].flat();
  const parts = blocks.map(describe).filter(Boolean);
  // Servers repeat structured content as text, and the model needs only one of the two.
  const hasText = blocks.some((block) => isObject(block) && block.type === 'text' && block.text);
  if (structuredContent !== undefined && !hasText) parts.unshift(JSON.stringify(structuredContent));
  const text = parts.join('\n') || (isError ? 'The tool failed, and gave no reason.' : 'The tool gave no output.');
  const fault = isError === true ? undefined : misfit(structuredContent, outputSchema);
  const notice = fault ? `The call ran, but its result does not fit the tool's output schema: ${fault}.\n` : '';
  return { content: shorten(notice + text, maxLength), isError: isError === true || fault !== undefined };
}

function misfit(structured: unknown, schema: SchemaObject | undefined): string | undefined {
  try {
    return schema && structured !== undefined ? createValidator(schema)(structured) : undefined;
  } catch {
    // The call has run by now, and a broken schema is no reason to keep its result from the model.
    return undefined;
  }
}

/** Cuts a text between characters, and says how much is missing. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const kept = text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
  return `${kept}\n[Cut short: ${text.length - kept.length} of ${text.length} characters are not shown.]`;
}

function describe(block: unknown): string {
  if (!isObject(block)) return typeof block === 'string' ? block : '';
  const resource = isObject(block.resource) ? block.resource : {};
  switch (block.type) {
    case 'text':
      return typeof block.text === 'string' ? block.text : (JSON.stringify(block.text) ?? '');
    case 'image':
    case 'audio':
      return label(`${block.type}, not shown`, block.mimeType, sizeOf(block.data));
    case 'resource_link':
      return label('link to a resource', block.uri, block.name, block.mimeType, block.description);
    case 'resource':
      return typeof resource.text === 'string'
        ? `${label('resource', resource.uri)}\n${resource.text}`
        : label('binary resource, not shown', resource.uri, resource.mimeType, sizeOf(resource.blob));
    default:
      return label('content of an unknown type, not shown', block.type);
  }
}

function label(kind: string, ...details: unknown[]): string {
  return `[${kind}: ${details.filter((detail) => typeof detail === 'string').join(', ')}]`;
}

function sizeOf(base64: unknown): string | undefined {
  return typeof base64 === 'string' ? `${Buffer.byteLength(base64, 'base64')} bytes` : undefined;
}

import { isObject } from '@tenon/core';

/** Whether a block of content names its audience, and the model is not in it. */
export function isForUserOnly(block: unknown): boolean {
  if (!isObject(block)) return false;
  // An embedded resource may carry its annotations itself.
  const annotations = block.annotations ?? (isObject(block.resource) && block.resource.annotations);
  const audience = isObject(annotations) ? [annotations.audience].flat() : [];
  return audience.includes('user') && !audience.includes('assistant');
}

/** A block of content as text. What a text model cannot read is described in a line. */
export function describe(block: unknown): string {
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

/** Cuts a text between characters, and says how much is missing. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const kept = text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
  return `${kept}\n[Cut short: ${text.length - kept.length} of ${text.length} characters are not shown.]`;
}

function label(kind: string, ...details: unknown[]): string {
  return `[${kind}: ${details.filter((detail) => typeof detail === 'string').join(', ')}]`;
}

function sizeOf(base64: unknown): string | undefined {
  return typeof base64 === 'string' ? `${Buffer.byteLength(base64, 'base64')} bytes` : undefined;
}

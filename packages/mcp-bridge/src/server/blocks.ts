import { isObject } from '@tenon/core/internal';

const TEXT_TYPES = /^(?:text\/|application\/(?:[\w.-]+\+)?(?:json|xml|yaml)\b)/i;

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
  switch (block.type) {
    case 'text':
      return typeof block.text === 'string' ? block.text : (JSON.stringify(block.text) ?? '');
    case 'image':
    case 'audio':
      return label(`${block.type}, not shown`, block.mimeType, sizeOf(block.data));
    case 'resource_link':
      return label('link to a resource', block.uri, block.name, block.mimeType, block.description);
    case 'resource':
      return describeResource(isObject(block.resource) ? block.resource : {});
    default:
      return label('content of an unknown type, not shown', block.type);
  }
}

/** Cuts a text between characters, and says how much is missing. `advice` is told how much was kept. */
export function shorten(text: string, maxLength: number, advice?: (kept: number) => string): string {
  if (text.length <= maxLength) return text;
  const kept = text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
  return `${kept}\n[Cut short: ${text.length - kept.length} of ${text.length} characters are not shown.${advice?.(kept.length) ?? ''}]`;
}

function describeResource({ uri, mimeType, text, blob }: Record<string, unknown>): string {
  const isText = typeof blob === 'string' && TEXT_TYPES.test(String(mimeType));
  const content = text ?? (isText ? Buffer.from(blob, 'base64').toString() : undefined);
  if (typeof content === 'string') return `${label('resource', uri)}\n${content}`;
  return label('binary resource, not shown', uri, mimeType, sizeOf(blob));
}

function label(kind: string, ...details: unknown[]): string {
  return `[${kind}: ${details.filter((detail) => typeof detail === 'string').join(', ')}]`;
}

function sizeOf(base64: unknown): string | undefined {
  return typeof base64 === 'string' ? `${Buffer.byteLength(base64, 'base64')} bytes` : undefined;
}

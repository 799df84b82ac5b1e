import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from '@modelcontextprotocol/sdk/shared/auth.js';
import { messageOf, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import { lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';

const FORMAT = 1;

/** What a sign-in leaves. The tokens go only to the server, and their renewal only to the issuer that gave them. */
export interface SignIn {
  issuer: string;
  metadata?: AuthorizationServerMetadata | undefined;
  /** The RFC 8707 resource that the tokens were asked for. */
  resource?: string | undefined;
  client: OAuthClientInformationMixed;
  tokens: OAuthTokens;
  /** When the tokens were given, in ISO 8601. */
  issuedAt: string;
}

/** The file that holds the sign-in to one address. Only its owner can read it. */
export class SignInFile {
  readonly path: string;
  readonly #address: string;

  constructor(url: URL, folder = defaultFolder()) {
    this.#address = url.origin + url.pathname + url.search;
    this.path = join(folder, `${createHash('sha256').update(this.#address).digest('hex').slice(0, 32)}.json`);
  }

  async read(): Promise<SignIn | undefined> {
    try {
      const { mode } = await stat(this.path);
      if (process.platform !== 'win32' && mode & 0o077) throw new Error('others have access to it');
      const { format, server, ...saved } = parsed(await readFile(this.path, 'utf8'));
      if (format !== FORMAT) throw new Error('its format is not one that this release knows');
      if (server !== this.#address) throw new Error('it is for another address');
      if (!isSignIn(saved)) throw new Error('it is incomplete');
      return saved;
    } catch (cause) {
      if (isObject(cause) && (cause.code === 'ENOENT' || cause.code === 'ENOTDIR')) return undefined;
      throw new TenonError('damaged_file', `The sign-in saved in ${this.path} is not used: ${messageOf(cause)}.`, {
        remedy: 'Sign in again with `tenon mcp login`.',
      });
    }
  }

  /** Saves what `next` gives, or removes the file for `undefined`. No other process changes it meanwhile. */
  async change<Next extends SignIn | undefined>(next: () => Promise<Next>): Promise<Next> {
    const unwritable = (cause: unknown): never => {
      throw new TenonError('write_failed', `Cannot write ${this.path}: ${messageOf(cause)}.`, { cause });
    };
    await mkdir(dirname(this.path), { recursive: true, mode: 0o700 }).catch(unwritable);
    const retries = { retries: 400, minTimeout: 10, maxTimeout: 100 };
    // Left to itself, a lock that a busy process has let lapse would end that process.
    const release = await lock(this.path, { realpath: false, retries, onCompromised() {} }).catch(unwritable);
    try {
      const saved = await next();
      const text = JSON.stringify({ format: FORMAT, server: this.#address, ...saved }, null, 2);
      await (saved ? writeFileAtomic(this.path, text, { mode: 0o600 }) : rm(this.path, { force: true })).catch(
        unwritable,
      );
      return saved;
    } finally {
      await release().catch(() => {});
    }
  }
}

/** When the access token stops being valid, if the issuer said. */
export function expiryOf({ tokens, issuedAt }: SignIn): Date | undefined {
  return tokens.expires_in ? new Date(Date.parse(issuedAt) + tokens.expires_in * 1000) : undefined;
}

function defaultFolder(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'tenon', 'mcp-sign-ins');
}

function parsed(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    // The parser's own message would quote the tokens.
    throw new Error('it is not JSON');
  }
}

function isSignIn(value: object): value is SignIn {
  const { issuer, client, tokens, issuedAt } = value as Partial<SignIn>;
  return [issuer, client?.client_id, tokens?.access_token, issuedAt].every((field) => typeof field === 'string');
}

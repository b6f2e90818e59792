import { expectSecrets, openAddress, openSecret, type Vault } from '../../agent/secrets.ts';
import { causeOf, failure, theirWords } from '../../definitions/failures.ts';
import { isObject, parseJson } from '../../definitions/json.ts';
import { clip } from '../../definitions/text.ts';
import type { Auth, HeaderSettings } from '../../definitions/tool-face.ts';
import { httpUrl, isSuccess, readText, send } from '../../network/request.ts';
import { asForm } from './address.ts';

export interface Credentials {
  headers?: Record<string, string>;
  query?: Record<string, string>;
}

export interface Authenticator {
  credentials(): Credentials | Promise<Credentials>;
  /** Drops a token that the API has refused. It is absent if no other token can be requested. */
  forget?(): void;
}

type OAuth = Extract<Auth, { type: 'oauth' }>;

const SECRET_SETTINGS = ['token', 'password', 'value', 'clientSecret'];
const TOKEN_BYTES = 1024 * 1024;
const TOKEN_SILENCE_MS = 30_000;
/** A token this close to its end is not used, since it could expire on the way. */
const EXPIRY_MARGIN_MS = 30_000;

const bearer = (token: string): Credentials => ({ headers: { authorization: `Bearer ${token.trim()}` } });

function basic(vault: Vault, username: string, password: string): Record<string, string> {
  const encoded = Buffer.from(`${username}:${password}`).toString('base64');
  return { authorization: `Basic ${vault.secrets.add(encoded)}` };
}

export interface ApiSettings {
  address: string | undefined;
  headers?: HeaderSettings;
  auth?: Auth;
}

export function expectApiSecrets(vault: Vault, { address, headers, auth }: ApiSettings): void {
  const secrets = Object.entries(auth ?? {}).filter(([key]) => SECRET_SETTINGS.includes(key));
  expectSecrets(vault, { address, headers, keys: secrets.map(([, value]) => value) });
}

export function authenticator(auth: Auth | undefined, vault: Vault): Authenticator {
  if (auth?.type === 'oauth') return clientCredentials(auth, vault);
  return { credentials: () => (auth ? fixedCredentials(auth, vault) : {}) };
}

function fixedCredentials(auth: Exclude<Auth, OAuth>, vault: Vault): Credentials {
  if (auth.type === 'bearer') return bearer(openSecret(vault, auth.token));
  if (auth.type === 'basic') {
    const password = openSecret(vault, auth.password);
    // With no password, the user name is the key.
    const username = password ? vault.expand(auth.username) : openSecret(vault, auth.username);
    return { headers: basic(vault, username, password) };
  }
  const value = openSecret(vault, auth.value).trim();
  if (auth.in === 'query') return { query: { [auth.name]: value } };
  return { headers: { [auth.name.toLowerCase()]: value } };
}

function clientCredentials(auth: OAuth, vault: Vault): Authenticator {
  let token: Promise<string> | undefined;
  let usableUntil = 0;

  async function renew(): Promise<string> {
    // Calls that arrive meanwhile share this request.
    usableUntil = Number.POSITIVE_INFINITY;
    try {
      const { value, lifeMs } = await requestToken(auth, vault);
      usableUntil = Date.now() + lifeMs - Math.min(EXPIRY_MARGIN_MS, lifeMs / 2);
      return value;
    } catch (error) {
      usableUntil = 0;
      throw failure('integrations.noToken', { cause: causeOf(error) });
    }
  }

  return {
    async credentials() {
      if (!token || Date.now() >= usableUntil) token = renew();
      return bearer(await token);
    },
    forget() {
      usableUntil = 0;
    },
  };
}

async function requestToken(auth: OAuth, vault: Vault): Promise<{ value: string; lifeMs: number }> {
  const url = httpUrl(openAddress(vault, auth.tokenUrl));
  if (!url) throw failure('integrations.tokenUrlNotHttp');
  const id = vault.expand(auth.clientId);
  const secret = openSecret(vault, auth.clientSecret);
  const inForm = auth.sendAs === 'form';
  const response = await send({
    url,
    method: 'POST',
    headers: {
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
      ...(!inForm && basic(vault, encodeURIComponent(id), encodeURIComponent(secret))),
    },
    body: asForm({
      grant_type: 'client_credentials',
      scope: auth.scope ?? null,
      ...(inForm && { client_id: id, client_secret: secret }),
    }),
    signal: undefined,
    silenceMs: TOKEN_SILENCE_MS,
    guard: vault.guard,
    newConnection: true,
  });
  const text = await readText(response, TOKEN_BYTES);
  if (!isSuccess(response))
    throw failure('integrations.tokenRefused', {
      status: String(response.statusCode),
      body: theirWords(clip(vault.secrets.hideIn(text), 500)),
    });
  const grant = parseJson(text);
  if (!isObject(grant) || typeof grant.access_token !== 'string') throw failure('integrations.noAccessToken');
  return { value: vault.secrets.add(grant.access_token), lifeMs: (Number(grant.expires_in) || 3600) * 1000 };
}

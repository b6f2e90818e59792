/** Signing in and out. better-auth takes long to load, so it waits for the first person who needs it. */
import { reason } from '../../definitions/reason.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import type { Auth } from './auth.ts';
import { guessPassword } from './guesses.ts';
import { hashPassword, type Person, replacePassword } from './people.ts';

const COOKIE = 'ensayo.session_token=';

/** Who is at the other end of a request. */
export interface Visitor {
  address: string;
  /** The header `Cookie`. */
  cookie: string | undefined;
}

export interface Session {
  person: Person;
  token: string;
  /** To be sent as `Set-Cookie`. */
  cookies: string[];
}

export interface Credentials {
  email: string;
  password: string;
}

export const hasSessionCookie = (cookie: string | undefined): cookie is string =>
  cookie?.includes(COOKIE) === true;

const personIn = ({ id, name, email }: Person): Person => ({ id, name, email });

export class Sessions {
  readonly #platform: Platform;
  readonly #url: string;
  #auth: Auth | undefined;

  constructor(platform: Platform, url: string) {
    this.#platform = platform;
    this.#url = url;
  }

  /** `renew` makes it last longer, so its `cookies` then have to reach the browser. */
  async find({ cookie }: Visitor, { renew = false } = {}): Promise<Session | undefined> {
    if (!hasSessionCookie(cookie)) return undefined;
    const found = await this.#ask((api) =>
      api.getSession({
        headers: new Headers({ cookie }),
        query: { disableRefresh: !renew },
        returnHeaders: true,
      }),
    );
    if (!found?.response) return undefined;
    const { user, session } = found.response;
    return { person: personIn(user), token: session.token, cookies: found.headers.getSetCookie() };
  }

  /** An unknown address and a wrong password both give undefined, after the same work. */
  tryPassword({ address }: Visitor, credentials: Credentials): Promise<Session | undefined> {
    return guessPassword(this.#platform, { address, email: credentials.email }, () =>
      this.#open(credentials),
    );
  }

  async signIn(visitor: Visitor, credentials: Credentials): Promise<Session> {
    return (await this.tryPassword(visitor, credentials)) ?? refuseSignIn();
  }

  /** Signs in with a password that has just been set, so it does not count as a guess. */
  async start(credentials: Credentials): Promise<Session> {
    return (await this.#open(credentials)) ?? refuseSignIn();
  }

  /** Gives the cookies that clear the browser's. */
  async signOut(visitor: Visitor): Promise<string[]> {
    // better-auth would report success even if the store failed, and the session lived on.
    const session = await this.find(visitor);
    if (session) await this.#end(session.token);
    const ended = await this.#ask((api) => api.signOut({ headers: new Headers(), returnHeaders: true }));
    return ended?.headers.getSetCookie() ?? [];
  }

  /** Ends all of the person's sessions, and gives a new one. */
  async changePassword(
    visitor: Visitor,
    person: Person,
    { password, newPassword }: { password: string; newPassword: string },
  ): Promise<Session> {
    if (!(await this.tryPassword(visitor, { email: person.email, password })))
      throw new Refusal(403, 'wrong_password', reason('accounts.wrongPassword'), ['password']);
    const hash = await hashPassword(newPassword);
    await this.#platform.db.transaction().execute((trx) => replacePassword(trx, person, hash));
    return this.start({ email: person.email, password: newPassword });
  }

  async #open({ email, password }: Credentials): Promise<Session | undefined> {
    const hash = await this.#hashOf(email);
    const opened = await this.#ask((api) =>
      api.signInEmail({ body: { email, password }, returnHeaders: true }),
    );
    if (!opened) return undefined;
    const { user, token } = opened.response;
    if (hash === (await this.#hashOf(email)))
      return { person: personIn(user), token, cookies: opened.headers.getSetCookie() };
    // The password was changed while it was being checked, too early to end this session with the others.
    await this.#end(token);
    return undefined;
  }

  async #hashOf(email: string): Promise<string | undefined> {
    const row = await this.#platform.db
      .selectFrom('people')
      .innerJoin('credentials', 'credentials.userId', 'people.id')
      .select('password')
      .where('email', '=', email)
      .executeTakeFirst();
    return row?.password;
  }

  async #end(token: string): Promise<void> {
    await this.#platform.db.deleteFrom('sessions').where('token', '=', token).execute();
  }

  /** Undefined if better-auth does not accept the credentials. */
  async #ask<Result>(call: (api: Auth['api']) => Promise<Result>): Promise<Result | undefined> {
    const library = await import('./auth.ts');
    this.#auth ??= library.createAuth(this.#platform, this.#url);
    try {
      return await call(this.#auth.api);
    } catch (error) {
      if (library.isAPIError(error) && error.statusCode === 401) return undefined;
      throw error;
    }
  }
}

function refuseSignIn(): never {
  throw new Refusal(401, 'wrong_credentials', reason('accounts.wrongCredentials'), ['password']);
}

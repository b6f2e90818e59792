/** How many requests one server takes in a minute. It is counted in memory, so that it costs the store nothing. */

import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { type Reason, reason } from '../definitions/reason.ts';
import { tooMany } from '../platform/refusal.ts';

const CALLER_PER_MINUTE = 60_000;
/** The limit on requests with bad credentials, and separately on requests to the sign-in routes. */
const STRANGER_PER_MINUTE = 1000;

type Count = (key: string) => Promise<void>;

/** Each counts one request, and throws past its limit. The last two count by network address, and never block a valid key. */
export interface RequestRate {
  ofMember: Count;
  ofBadCredentials: Count;
  ofSignIn: Count;
}

/** 0 is no limit. */
export function requestRate(perMinute = CALLER_PER_MINUTE): RequestRate {
  const strangers = Math.min(perMinute, STRANGER_PER_MINUTE);
  return {
    ofMember: counter(perMinute, reason('requests.tooManyFromYou', { limit: perMinute })),
    ofBadCredentials: counter(strangers, reason('requests.tooManyBadCredentials', { limit: strangers })),
    ofSignIn: counter(strangers, reason('requests.tooManySignIns', { limit: strangers })),
  };
}

function counter(points: number, cause: Reason): Count {
  if (points === 0) return async () => {};
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return async (key) => {
    await limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw tooMany(cause, msBeforeNext);
    });
  };
}

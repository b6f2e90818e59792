/** How many requests one server takes in a minute. It is counted in memory, so that it costs the store nothing. */
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { tooMany } from '../platform/access/too-many.ts';

const CALLER_PER_MINUTE = 60_000;
/** Of requests with bad credentials, and apart from those, of requests to the sign-in routes. */
const STRANGER_PER_MINUTE = 1000;

type Count = (key: string) => Promise<void>;

/** Each refuses a request past its limit. Those by address never hold up a caller with good credentials. */
export interface RequestRate {
  ofMember: Count;
  ofBadCredentials: Count;
  ofSignIn: Count;
}

/** 0 is no limit. */
export function requestRate(perMinute = CALLER_PER_MINUTE): RequestRate {
  const strangers = Math.min(perMinute, STRANGER_PER_MINUTE);
  return {
    ofMember: counter(perMinute, 'requests from you'),
    ofBadCredentials: counter(strangers, 'requests with bad credentials from your network address'),
    ofSignIn: counter(strangers, 'sign-in requests from your network address'),
  };
}

function counter(points: number, what: string): Count {
  if (points === 0) return async () => {};
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return async (key) => {
    await limiter.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw tooMany(`There have been more than ${points} ${what} in a minute (--rate-limit).`, msBeforeNext);
    });
  };
}

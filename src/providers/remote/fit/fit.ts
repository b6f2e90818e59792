/** Fits a native request to the rules of a model's maker, which apply even when the model is behind a gateway. */

import { saidIn } from '../failures.ts';
import type { SendRequest } from '../model.ts';
import { withCompleteSchemas } from './complete-schemas.ts';
import { withPlainArgumentNames } from './plain-argument-names.ts';
import { withShortCallIds } from './short-call-ids.ts';

interface Rule {
  /** Matches the name of a provider or of a model that is known to have the rule. */
  names: RegExp;
  /** Matches what a server says of a request that breaks it. */
  refusal: RegExp;
  follow(sendRequest: SendRequest): SendRequest;
}

const RULES: Rule[] = [
  {
    names: /anthropic|claude/i,
    refusal: /Property keys should match pattern/,
    follow: withPlainArgumentNames,
  },
  {
    names: /^google |gemini/i,
    refusal: /items: missing field|array schema missing items|property is not defined/,
    follow: withCompleteSchemas,
  },
  {
    names: /(?:mi|mini|magi|code|dev)stral|[mp]ixtral/i,
    refusal:
      /with (?:a )?length (?:of )?9|tool_use\.id: String should match|(?:call_|\]\.)id': string too long/,
    follow: withShortCallIds,
  },
];

/** A rule that cannot be told from the provider's or the model's name is learnt from the first refusal. */
export function fitted(sendRequest: SendRequest, provider: string, modelName: () => string): SendRequest {
  const learnt = new Set<Rule>();
  const sendFitted: SendRequest = async (request, listener) => {
    if (request.protocol !== 'native') return sendRequest(request, listener);
    const names = `${provider} ${modelName()}`;
    const followed = RULES.filter((rule) => learnt.has(rule) || rule.names.test(names));
    try {
      return await followed.reduce((inner, { follow }) => follow(inner), sendRequest)(request, listener);
    } catch (error) {
      const broken = RULES.find((rule) => !followed.includes(rule) && rule.refusal.test(saidIn(error)));
      if (!broken) throw error;
      learnt.add(broken);
      listener.restart();
      return sendFitted(request, listener);
    }
  };
  return sendFitted;
}

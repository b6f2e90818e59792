/** Lends a step's tools to an agent in another process, at an address of that step's own. */

import { Secrets } from '../../agent/secrets.ts';
import { inRehearsal } from '../../context/rehearsal.ts';
import { reasonOf } from '../../definitions/errors.ts';
import { CallFailure } from '../../definitions/failures.ts';
import { randomKey } from '../../definitions/random-key.ts';
import type { ServedTool } from '../../gateway/served-tools.ts';
import type { OutsideAgent, OutsideReply, Turn } from './executor.ts';

export type AskOutsideAgent = (turn: Omit<Turn, 'tools'> & { toolsUrl: string }) => Promise<OutsideReply>;

export function throughGateway(ask: AskOutsideAgent): OutsideAgent['respond'] {
  return async ({ messages, tools, signal }) => {
    const { serveOverHttp } = await import('../../gateway/http.ts');
    // Kept apart from the program's secrets, which would otherwise grow with every step.
    const address = new Secrets();
    const key = address.add(randomKey());
    const served = tools.map(
      (tool): ServedTool => ({
        ...tool,
        call: (input, callSignal) => tool.call(address.hideInJson(input), callSignal),
      }),
    );
    const gateway = await serveOverHttp(served, { port: 0, key, isLive: !inRehearsal() });
    try {
      signal.throwIfAborted();
      const reply = await ask({ messages, signal, toolsUrl: address.add(gateway.url) });
      return { ...reply, text: address.hideIn(reply.text) };
    } catch (error) {
      throw new CallFailure(address.hideInReason(reasonOf(error)));
    } finally {
      await gateway.close();
    }
  };
}

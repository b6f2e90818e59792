import type { AgentResponse } from '../agent/step.ts';
import { conversationsIn } from '../definitions/past-calls.ts';
import type { Run } from '../definitions/records.ts';
import { programSecrets } from '../project/origin.ts';
import { type Recording, record } from '../simulation/recording.ts';
import { stringifiable } from './stringifiable.ts';

/** Rules that repeat the real calls of a step, of the steps of one conversation, or of a run. */
export function recordRules(past: AgentResponse | readonly AgentResponse[] | Run): Recording {
  const conversations = conversationsIn(Array.isArray(past) ? { steps: past } : past);
  const { simulations, warnings } = record(conversations, programSecrets);
  return stringifiable({ simulations, warnings });
}

/** How each kind of simulated version answers. None of them is given the tool that it stands in for. */

import { madeBy } from '../agent/schema.ts';
import { inputFault, type Tool, type ToolFace } from '../agent/tool.ts';
import { standingIn } from '../context/rehearsal.ts';
import { EnsayoError, reasonOf } from '../definitions/errors.ts';
import { asText } from '../definitions/json.ts';
import { type Reason, reason } from '../definitions/reason.ts';
import type { Simulation, SimulationFunction } from '../definitions/simulation.ts';
import { madeUpAnswer } from './made-up.ts';
import { byRules } from './rules.ts';
import { sandboxAnswer } from './sandbox.ts';
import type { Stage } from './stage.ts';

type Answer = Tool['execute'];

export function simulatedAnswer(
  face: ToolFace,
  simulation: Exclude<Simulation, { type: 'tool' }>,
  stage: Stage,
): Answer {
  const { name } = face;
  switch (simulation.type) {
    case 'fixed':
      return () => simulation.text ?? simulation.json;
    case 'rules':
      return byRules(face, simulation.rules, stage);
    case 'function':
      return byFunction(face, simulation.load, stage);
    case 'model':
      return madeUpAnswer(face, simulation, stage);
    case 'sandbox':
      return sandboxAnswer(face, simulation, stage);
    default:
      return brokenAnswer(name, reason('simulation.unknownKind'), stage);
  }
}

export function brokenAnswer(name: string, why: Reason, stage: Stage): Answer {
  return () => {
    throw stage.breakDown(name, why, 'errored');
  };
}

function byFunction(face: ToolFace, load: () => Promise<SimulationFunction>, stage: Stage): Answer {
  const { name } = face;
  return async (given, { signal }) => {
    const input = await madeBy(face.input, given);
    const answer = await load().catch((error: unknown) => {
      throw stage.breakDown(name, reasonOf(error), 'errored');
    });
    try {
      return await answer(input, { state: stage.state, signal });
    } catch (error) {
      // A function throws to simulate a failure, but nobody throws these on purpose.
      if (!(error instanceof TypeError || error instanceof ReferenceError)) throw error;
      throw stage.breakDown(name, reason('simulation.functionBug', { error: error.message }), 'errored');
    }
  };
}

/** Codes of errors that the other tool did not give: it was never reached. */
const NEVER_RAN = new Set(['unreachable', 'missing_variable', 'cannot_import']);

/** The other tool gets the same input; as JSON text, if text is what it takes. */
export function otherToolsAnswer(name: string, other: Tool, stage: Stage): Answer {
  return async (given, context) => {
    const input = other.input ? given : asText(given);
    const fault = await inputFault(other, input);
    if (fault)
      throw stage.breakDown(name, reason('simulation.targetRejects', { tool: other.name, fault }), 'failed');
    try {
      return await standingIn(stage, () => other.execute(input, context));
    } catch (error) {
      if (!(error instanceof EnsayoError && NEVER_RAN.has(error.code))) throw error;
      const cause = other.secrets.hideInReason(error.reason);
      throw stage.breakDown(name, reason('simulation.targetNotRun', { tool: other.name, cause }), 'errored');
    }
  };
}

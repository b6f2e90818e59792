/** A simulated version whose answers a model makes up. */

import { askOnce } from '../agent/ask-once.ts';
import type { Model } from '../agent/model.ts';
import { askingAs } from '../agent/model-hooks.ts';
import { unfence } from '../agent/reply/loose-json.ts';
import type { Tool, ToolFace } from '../agent/tool.ts';
import { reasonOf } from '../definitions/errors.ts';
import { failure } from '../definitions/failures.ts';
import { asText, type Json, parseJson } from '../definitions/json.ts';
import type { Simulation } from '../definitions/simulation.ts';
import { clip } from '../definitions/text.ts';
import type { AttemptState } from './attempt-state.ts';

type ModelSimulation = Extract<Simulation, { type: 'model' }>;

const EARLIER_CALLS_SHOWN = 20;
const LONGEST_SHOWN = 2000;

function instructionsFor({ name, description }: ToolFace, { instructions }: ModelSimulation): string {
  const lines = [
    `You stand in for the tool "${name}" in a test. ${description}`,
    'You are given the input of a call. Answer with a realistic output of that tool, and nothing else.',
    'It must agree with the outputs of earlier calls.',
    instructions,
  ];
  return lines.filter(Boolean).join('\n');
}

/** The tokens that this uses do not count in the step's usage, which is only the agent's. */
export function madeUpAnswer(
  face: ToolFace,
  simulation: ModelSimulation,
  state: AttemptState,
): Tool['execute'] {
  return async (input, { signal, scope }) => {
    const earlier = state.madeUp;
    const background =
      earlier.length > 0 ? `Earlier calls:\n${earlier.slice(-EARLIER_CALLS_SHOWN).join('\n')}\n\n` : '';
    let output: Json;
    try {
      const response = await askOnce(simulation.model as Model, {
        instructions: instructionsFor(face, simulation),
        input: `${background}Input: ${asText(input)}`,
        outputSchema: face.output?.json,
        signal,
        hooks: askingAs(scope.hooks, { role: 'simulation', tool: face.name, node: undefined }),
      });
      scope.ledger.scripted ||= response.scripted === true;
      if (response.status !== 'answered')
        throw failure('simulation.noMadeUpAnswer', { why: response.errorData ?? response.error ?? '' });
      const text = unfence(response.output);
      output = (face.output || /^[{[]/.test(text) ? parseJson(text) : undefined) ?? response.output;
    } catch (error) {
      throw state.cannotAnswer(face.name, reasonOf(error));
    }
    earlier.push(
      `${face.name} ${clip(asText(input), LONGEST_SHOWN)} gave ${clip(asText(output), LONGEST_SHOWN)}`,
    );
    return output;
  };
}

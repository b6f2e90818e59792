/** One builder for each kind of tool. All go through `buildTool`, so every real tool is guarded. */
import { runsAgent } from '../agent/agent-tool.ts';
import { madeBy, type Schema, toSchema } from '../agent/schema.ts';
import type { Executor, Tool } from '../agent/tool.ts';
import { invalid, within } from '../definitions/errors.ts';
import type { HttpToolDefinition, ToolFunction } from '../definitions/tool.ts';
import type { ToolFaceDefinition } from '../definitions/tool-face.ts';

import { apiCaller } from '../integrations/http/api-tool.ts';
import { httpEndpoint } from '../integrations/http/endpoint.ts';
import { guarded } from '../simulation/guard.ts';
import { buildSimulation } from './build-simulation.ts';
import type { Origin } from './origin.ts';

const DEFAULT_TIMEOUT_MS = 60_000;

export type Workings = Pick<Tool, 'execute'> & Partial<Tool>;

/** What the definition says comes before what the workings bring with them. */
export function buildTool(
  name: string,
  definition: ToolFaceDefinition,
  origin: Origin,
  workingsFor: (input: Schema | undefined) => Workings,
): Tool {
  const { input: inputSource, output: outputSource, simulation: simulationSource } = definition;
  const input = inputSource && within(['input'], () => inputSchema(inputSource));
  const workings = workingsFor(input);
  const simulation = simulationSource
    ? within(['simulation'], () => buildSimulation(simulationSource, origin))
    : workings.simulation;
  if (simulation?.type === 'tool' && simulation.tool === name) {
    throw invalid(
      ['simulation', 'tool'],
      `"${name}" cannot answer for itself. Pick another tool or a fixed response.`,
    );
  }
  if (workings.simulation && !simulation) {
    throw invalid(
      ['simulation'],
      'The exported tool has a simulated version, which its entry cannot take away.',
    );
  }
  return guarded({
    name,
    description: definition.description ?? workings.description ?? '',
    input: input ?? workings.input,
    output: outputSource ? within(['output'], () => toSchema(outputSource)) : workings.output,
    approval: definition.approval ?? workings.approval,
    readOnly: definition.readOnly ?? workings.readOnly,
    leaveOutOfTrials: definition.leaveOutOfTrials ?? workings.leaveOutOfTrials,
    // An agent's model and tools have time limits of their own.
    timeoutMs:
      definition.timeoutMs ?? workings.timeoutMs ?? (workings.executor ? undefined : DEFAULT_TIMEOUT_MS),
    secrets: origin.secrets,
    statement: workings.statement,
    endpoint: workings.endpoint,
    claimsReadOnly: workings.claimsReadOnly,
    builtin: workings.builtin,
    isPure: workings.isPure,
    executor: workings.executor,
    wraps: workings.execute,
    execute: workings.execute,
    simulation,
  });
}

function inputSchema(source: NonNullable<ToolFaceDefinition['input']>): Schema {
  const schema = toSchema(source);
  const { type, properties, anyOf, oneOf, allOf, $ref } = schema.json;
  const isObjectSchema = type ? type === 'object' : Boolean(properties ?? anyOf ?? oneOf ?? allOf ?? $ref);
  if (isObjectSchema || Object.keys(schema.json).length === 0) return schema;
  throw invalid(
    [],
    'Give the schema of an object, such as { type: object, properties: { id: { type: string } } }. ' +
      'For a tool that takes text, leave "input" out.',
  );
}

/** The function gets the input as the schema makes it, and of the call's context only the signal. */
export function runsFunction(run: ToolFunction, schema: Schema | undefined): Workings {
  return {
    async execute(input, context) {
      return run(await madeBy(schema, input), {
        get signal() {
          return context.signal;
        },
      });
    },
  };
}

export const functionTool = (
  name: string,
  definition: ToolFaceDefinition & { run: ToolFunction },
  origin: Origin,
): Tool => buildTool(name, definition, origin, (input) => runsFunction(definition.run, input));

export const apiTool = (name: string, definition: HttpToolDefinition, origin: Origin): Tool =>
  buildTool(name, definition, origin, (input) => ({
    claimsReadOnly: definition.method === 'GET' || undefined,
    endpoint: httpEndpoint({ ...definition, operation: definition.method, address: definition.url }, origin),
    execute: apiCaller(definition, input?.json, origin),
  }));

export const agentTool = (
  name: string,
  definition: ToolFaceDefinition,
  agent: Executor,
  origin: Origin,
): Tool => buildTool(name, definition, origin, () => runsAgent(agent));

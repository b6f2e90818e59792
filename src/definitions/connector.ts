import * as z from 'zod';
import { action } from './action.ts';
import { marked } from './marks.ts';
import { mcpSettings } from './mcp.ts';
import { openapiSettings } from './openapi.ts';
import { code, failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import { mayBeLost, reference } from './references.ts';
import { simulationFunction, simulationKinds, type ToolReference } from './simulation.ts';
import { toolFace, toolPolicy } from './tool-face.ts';
import { name } from './values.ts';

const anotherConnector = settings({
  type: z.literal('connector'),
  connector: z.union([mayBeLost(reference('target')), code<readonly ToolReference[]>(Array.isArray)]),
});

const common = {
  prefix: z
    .string()
    .regex(/^(?:[a-zA-Z_][a-zA-Z0-9_-]{0,39})?$/, failsWith(reason('definitions.identifier', { most: 40 })))
    .optional()
    .describe(
      "It goes before each action's own name to make the tool's name. The default is the connector's name and an underscore. A character that providers refuse becomes _, and a name that is too long or not unique ends in a hash.",
    ),
  actions: z
    .record(name, settings({ description: toolFace.description, ...toolPolicy }))
    .default({})
    .describe("Settings for single actions, by the action's own name."),
  defaultSimulation: marked(
    z.union([z.discriminatedUnion('type', [...simulationKinds, anotherConnector]), simulationFunction]),
    { simulation: true },
  )
    .optional()
    .describe(
      'The simulated version of every action that has none and is not read-only. An action opts out with { type: none }. With { type: connector, connector: NAME }, that connector answers, for read-only actions too.',
    ),
  trustReadOnly: z
    .boolean()
    .optional()
    .describe(
      "Take the source's word for which actions only read: a GET, or MCP's readOnlyHint. An action's own readOnly: false still wins.",
    ),
  timeoutMs: toolPolicy.timeoutMs,
};

export const openapiConnector = settings({ type: z.literal('openapi'), ...openapiSettings, ...common });
export const mcpConnector = settings({ type: z.literal('mcp'), ...mcpSettings, ...common });
export const connector = z.discriminatedUnion('type', [openapiConnector, mcpConnector]);

export const LOCK_FORMAT = 1;

const lockedConnector = settings({
  type: name,
  /** A hash of the setting that names its source, which may itself hold a secret. */
  source: name,
  version: z.int().min(1),
  actions: z.array(action),
});

export const lock = settings({
  format: z.literal(LOCK_FORMAT, failsWith(reason('definitions.laterFormat', { format: LOCK_FORMAT }))),
  connectors: z.record(name, lockedConnector),
});

export type ConnectorDefinition = z.output<typeof connector>;
export type LockedConnector = z.output<typeof lockedConnector>;
export type Lock = z.output<typeof lock>;

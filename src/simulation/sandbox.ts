/** A database tool's statement, asked of a private copy of a seed. It is never told the tool's connection. */

import type { Tool, ToolFace } from '../agent/tool.ts';
import { type Reason, reason } from '../definitions/reason.ts';
import type { SandboxSimulation } from '../definitions/sandbox.ts';
import { DIALECT_NAMES } from '../definitions/sql.ts';
import { askDatabase } from '../integrations/sql/database.ts';
import type { AttemptState } from './attempt-state.ts';

const NO_STATEMENT = reason('simulation.notADatabaseTool');

/** Says why a sandbox cannot answer for this tool, if it cannot. */
export const sandboxFault = ({ name, statement }: ToolFace): Reason | undefined =>
  statement ? undefined : reason('simulation.sandboxRefused', { tool: name, why: NO_STATEMENT });

export function sandboxAnswer(
  face: ToolFace,
  sandbox: SandboxSimulation,
  state: AttemptState,
): Tool['execute'] {
  const { name, statement } = face;
  state.sandboxes.add(face, sandbox);
  return (input, { signal }) => {
    if (!statement) throw state.cannotAnswer(name, NO_STATEMENT, 'errored');
    return state.sandboxes.use(name, (copy) => {
      if (statement.dialect && statement.dialect !== copy.dialect) {
        const [real, rehearsed] = [DIALECT_NAMES[statement.dialect], DIALECT_NAMES[copy.dialect]];
        state.warn(reason('simulation.otherDialect', { tool: name, real, rehearsed }));
      }
      return askDatabase(copy, { ...face, statement }, input, signal);
    });
  };
}

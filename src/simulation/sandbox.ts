/** A database tool's statement, asked of a private copy of a seed. It is never told the tool's connection. */
import type { Tool, ToolFace } from '../agent/tool.ts';
import type { SandboxSimulation } from '../definitions/sandbox.ts';
import { DIALECT_NAMES } from '../definitions/sql.ts';
import { askDatabase } from '../integrations/sql/database.ts';
import type { Stage } from './stage.ts';

const NO_STATEMENT = 'a sandbox answers only for a database tool (type: sql)';

/** Says why this sandbox cannot answer for this tool, if it cannot. It opens nothing. */
export function sandboxFault({ name, statement }: ToolFace, _sandbox: SandboxSimulation): string | undefined {
  return statement
    ? undefined
    : `"${name}" cannot have a sandbox: ${NO_STATEMENT}. Pick another simulated version.`;
}

export function sandboxAnswer(face: ToolFace, sandbox: SandboxSimulation, stage: Stage): Tool['execute'] {
  const { name, statement } = face;
  stage.sandboxes.add(face, sandbox);
  return (input, { signal }) => {
    if (!statement) throw stage.breakDown(name, NO_STATEMENT, 'errored');
    return stage.sandboxes.use(name, (copy) => {
      if (statement.dialect && statement.dialect !== copy.dialect) {
        const [real, rehearsed] = [statement.dialect, copy.dialect].map((dialect) => DIALECT_NAMES[dialect]);
        stage.warnings.add(`"${name}" is a ${real} tool with a ${rehearsed} sandbox, whose SQL differs.`);
      }
      return askDatabase(copy, { ...face, statement }, input, signal);
    });
  };
}

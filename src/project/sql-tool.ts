import type { Schema } from '../agent/schema.ts';
import { Shape } from '../agent/shape.ts';
import type { Tool } from '../agent/tool.ts';
import { invalid } from '../definitions/errors.ts';
import type { Json } from '../definitions/json.ts';
import { noSuchName } from '../definitions/names.ts';
import { reason } from '../definitions/reason.ts';
import { writtenName } from '../definitions/references.ts';
import {
  type DatabaseAddress,
  DIALECT_NAMES,
  type Dialect,
  type SqlStatement,
  type SqlToolDefinition,
  sqlLimits,
} from '../definitions/sql.ts';
import type { ToolDefinition } from '../definitions/tool.ts';
import { addressOf, CONNECTION_FORMS, dialectOf, openConnection } from '../integrations/sql/address.ts';
import { askDatabase } from '../integrations/sql/database.ts';
import { sqlEndpoint } from '../integrations/sql/endpoint.ts';
import { withPlaceholders } from '../integrations/sql/sql-text.ts';
import { buildTool } from './build-tool.ts';
import type { Origin } from './origin.ts';

/** The connection is not read, and no driver is loaded, before the first real call. */
export function sqlTool(name: string, given: ToolDefinition & { type: 'sql' }, origin: Origin): Tool {
  const definition = { ...given, connection: writtenName(given.connection) };
  const { connection, query, readOnly = true, maxRows = sqlLimits.rows } = definition;
  const { timeoutMs = sqlLimits.timeoutMs } = definition;
  const upload = origin.uploadNamed?.(given.connection)?.asDatabase(['connection'], readOnly);
  const dialect = statedDialect(upload ? { ...definition, connection: 'sqlite:' } : definition);
  const statement = { query, readOnly, maxRows, dialect };
  const description = [definition.description, howToWrite(statement)].filter(Boolean).join(' ');
  origin.secrets.expect(() => openConnection(origin, connection));

  return buildTool(name, { ...definition, description, readOnly, timeoutMs }, origin, (input) => {
    checkArguments(statement, input);
    return {
      statement,
      endpoint: sqlEndpoint(definition, origin),
      execute(value, { signal }) {
        const ask = (address: DatabaseAddress): Promise<Json> =>
          askDatabase(address, { statement, input, timeoutMs }, value, signal);
        if (upload) return upload((location) => ask({ dialect: 'sqlite', location }), signal);
        return ask(addressOf(openConnection(origin, connection), origin));
      },
    };
  });
}

/** As far as the definition shows it, without reading any variable. */
function statedDialect({ connection, dialect }: SqlToolDefinition): Dialect | undefined {
  if (connection.startsWith('${')) return dialect;
  const shown = dialectOf(connection.trim());
  if (!shown) throw invalid(['connection'], reason('projects.noDatabase', { advice: CONNECTION_FORMS }));
  if (dialect && dialect !== shown) {
    throw invalid(['dialect'], reason('projects.otherDialect', { dialect: DIALECT_NAMES[shown] }));
  }
  return shown;
}

function howToWrite({ query, dialect, readOnly }: SqlStatement): string | undefined {
  if (query !== undefined) return undefined;
  const language = dialect ? `, in the ${DIALECT_NAMES[dialect]} dialect` : '';
  return `The input is one SQL statement${language}.${readOnly ? ' The database is read-only.' : ''}`;
}

function checkArguments({ query, dialect }: SqlStatement, input: Schema | undefined): void {
  if (query === undefined) {
    if (!input) return;
    throw invalid(['input'], reason('projects.inputWithoutQuery'));
  }
  const known = input ? Shape.of(input.json).propertyNames : ['input'];
  const candidates = dialect ? [dialect] : (Object.keys(DIALECT_NAMES) as Dialect[]);
  const strays = candidates.map((each) =>
    withPlaceholders(query, each).names.find((used) => !known.includes(used)),
  );
  const [stray] = strays;
  if (stray && strays.every(Boolean)) throw invalid(['query'], noSuchName('argument', stray, known));
}

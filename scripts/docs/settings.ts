/** The reference of every setting, from the project file's JSON Schema. */
import { projectJsonSchema } from '../../src/definitions/project.ts';
import { code, escaped, page, table } from './markdown.ts';

/** The parts of JSON Schema that the page shows. */
interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  not?: Schema;
  $ref?: string;
  definitions?: Record<string, Schema>;
}

type Row = [setting: string, type: string, fallback: string, meaning: string];

/** The title of each section, and the page that explains its subject. */
const SECTIONS: Record<string, [title: string, explainedIn: string]> = {
  models: ['Models', 'models.md'],
  tools: ['Tools', 'tools.md'],
  builtins: ['Built-in tools', 'tools.md#built-in-tools'],
  connectors: ['Connectors', 'connectors.md'],
  agents: ['Agents', 'agents.md'],
  evaluations: ['Evaluations', 'evaluations.md'],
  scenario: ['Scenario', 'evaluations.md'],
  check: ['Check', 'evaluations.md#checks'],
  simulation: ['Simulated version', 'rehearsals.md#simulated-versions'],
  auth: ['Credentials', 'tools.md#apis'],
};

/** Settings whose value has a section of its own, although the JSON Schema repeats it in place. */
const SECTION_OF_SETTING: Record<string, string> = { auth: 'auth', defaultSimulation: 'simulation' };
/** Settings whose inner keys are not worth a row each. */
const SHOWN_WHOLE = ['headers', 'specHeaders', 'history', 'layout'];
const TYPE_NAMES: Record<string, string> = { string: 'text', integer: 'whole number' };

const root = projectJsonSchema() as Schema;

const valuesOf = ({ additionalProperties: values }: Schema): Schema | undefined =>
  typeof values === 'object' ? values : undefined;

function choicesOf(schema: Schema): Schema[] {
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  // A choice that only code can give, such as a function, is marked with `not`.
  return choices ? choices.flatMap(choicesOf).filter((each) => !each.not) : [schema];
}

function titleOf(section: string): string {
  const title = SECTIONS[section]?.[0];
  if (!title) throw new Error(`Add "${section}" to SECTIONS.`);
  return title;
}

function linkTo(section: string): string {
  const title = titleOf(section).toLowerCase();
  return `[${title}](#${title.replaceAll(' ', '-')})`;
}

const typeOf = (schema: Schema): string => [...new Set(choicesOf(schema).map(typeOfChoice))].join(' or ');

function typeOfChoice(schema: Schema): string {
  if (schema.$ref) return linkTo(schema.$ref.replace('#/definitions/', ''));
  if (schema.enum) return schema.enum.map((value) => code(String(value))).join(', ');
  if (schema.const !== undefined) return code(String(schema.const));
  if (schema.items) return `list (${typeOf(schema.items)})`;
  const values = valuesOf(schema);
  if (values && Object.keys(values).length > 0) return `map (${typeOf(values)})`;
  return schema.type ? (TYPE_NAMES[schema.type] ?? schema.type) : 'any';
}

function defaultOf({ default: value }: Schema, isRequired: boolean): string {
  if (value === undefined) return isRequired ? 'required' : '';
  return typeof value === 'object' ? '' : code(String(value));
}

function meaningOf(schema: Schema): string {
  const shared = root.definitions?.[choicesOf(schema)[0]?.$ref?.replace('#/definitions/', '') ?? ''];
  return escaped(schema.description ?? shared?.description ?? '');
}

/** The rows of all the settings inside a value, at any depth. */
function rowsInside(value: Schema, path = ''): Row[] {
  return choicesOf(value).flatMap((schema) => {
    if (schema.items) return rowsInside(schema.items, `${path}[]`);
    const values = valuesOf(schema);
    if (values) return rowsInside(values, `${path}.NAME`);
    return Object.entries(schema.properties ?? {}).flatMap(([key, setting]): Row[] => {
      const name = path ? `${path}.${key}` : key;
      const section = SECTION_OF_SETTING[key];
      const type = section ? linkTo(section) : typeOf(setting);
      const fallback = defaultOf(setting, schema.required?.includes(key) ?? false);
      const inner = section || SHOWN_WHOLE.includes(key) ? [] : rowsInside(setting, name);
      return [[code(name), type, fallback, meaningOf(setting)], ...inner];
    });
  });
}

const settingsTable = (rows: Row[]): string => table(['Setting', 'Type', 'Default', 'Meaning'], rows);

/** A setting that several kinds share is listed once, under all of them. */
function tablesOfKinds(kinds: Map<string, Row[]>, lead: string): string[] {
  const kindsByRow = new Map<string, { row: Row; names: string[] }>();
  for (const [name, rows] of kinds) {
    for (const row of rows) {
      const names = kindsByRow.get(row.join())?.names ?? [];
      kindsByRow.set(row.join(), { row, names: [...names, code(name)] });
    }
  }
  const mostSharedFirst = [...kindsByRow.values()].sort((a, b) => b.names.length - a.names.length);
  const groups = new Map<string, Row[]>();
  for (const { row, names } of mostSharedFirst) {
    const heading = names.length === kinds.size ? 'For all of them' : `For ${names.join(', ')}`;
    groups.set(heading, [...(groups.get(heading) ?? []), row]);
  }
  return [
    `${lead} ${[...kinds.keys()].map(code).join(', ')}.`,
    ...[...groups].flatMap(([heading, rows]) => [`### ${heading}`, settingsTable(rows)]),
  ];
}

function tablesOf(section: string, schema: Schema): string[] {
  if (section === 'builtins') {
    const tools = Object.entries(schema.properties ?? {});
    return tablesOfKinds(new Map(tools.map(([name, tool]) => [name, rowsInside(tool)])), 'The tools are');
  }
  const choices = choicesOf(valuesOf(schema) ?? schema);
  if (choices.length === 1) return [settingsTable(choices.flatMap((only) => rowsInside(only)))];
  const key = section === 'models' ? 'provider' : 'type';
  const kinds = choices.map((choice): [string, Row[]] => [
    String(choice.properties?.[key]?.const),
    rowsInside(choice).filter(([setting]) => setting !== code(key)),
  ]);
  const implied = choices.find((choice) => !choice.required?.includes(key))?.properties?.[key]?.const;
  const lead = implied ? `${code(key)}, by default ${code(String(implied))},` : code(key);
  return tablesOfKinds(new Map(kinds), `${lead} is one of`);
}

export function settingsPage(): string {
  const { $schema: _schema, format: _format, ...topLevel } = root.properties ?? {};
  const tools = choicesOf(valuesOf(topLevel.tools ?? {}) ?? {});
  const auth = tools.find((tool) => tool.properties?.auth)?.properties?.auth ?? {};
  const sections = Object.entries({ ...topLevel, ...root.definitions, auth });
  return page('Settings', 'the schemas in src/definitions', [
    'These are the settings of the [project file](projects.md). The [library](library.md) takes the same ones.',
    `The file has the sections ${Object.keys(topLevel).map(code).join(', ')}. Each is optional, and holds its entries by name.`,
    ...sections.flatMap(([section, schema]) => [
      `## ${titleOf(section)}`,
      `See [the explanation and examples](${SECTIONS[section]?.[1]}).`,
      ...tablesOf(section, schema),
    ]),
  ]);
}

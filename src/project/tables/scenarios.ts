/** Turns rows, and the meanings of their columns, into the settings of scenarios. */

import { type DayOrder, orderIn, readsBothWays, withYearFirst } from '../../definitions/dates.ts';
import { DefinitionError, mapProblems, type Path, type Problem } from '../../definitions/errors.ts';
import { type ScenarioDefinition, scenario as scenarioSchema } from '../../definitions/evaluation.ts';
import { type Json, type JsonObject, mapValues } from '../../definitions/json.ts';
import { parse } from '../../definitions/parse.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import { fixedResponse, names, wholeNumber } from './cell-values.ts';
import { type Meaning, SIMULATE } from './columns.ts';
import type { Layout } from './header.ts';
import { type Cell, type CellReader, checksOf } from './row-checks.ts';
import { namerOf } from './row-names.ts';
import { type CellWarning, faultAt, type Place, placeIn, problemAt, type Row, warningAbout } from './rows.ts';
import { splitIn } from './split-cells.ts';

export interface TableScenario {
  settings: JsonObject;
  /** Absent when there are problems. */
  definition?: ScenarioDefinition;
  problems: Problem[];
  /** Whether it is named after its message, for want of a name of its own. */
  isUnnamed?: boolean;
  /** `error` with the row and column of each of its problems. */
  locate(error: unknown): unknown;
}

const COUNTS = ['times', 'maxCalls', 'maxSteps'];
const TOTAL = /^(?:grand |sub)?total(?:s|es| general)?:?$/i;
const AMOUNT = /^[\d\s.,%\p{Sc}-]+$/u;

/** Gives the rows under the header, from the first, each time it is called. */
export type RowSource = () => AsyncIterable<Row> | Iterable<Row>;

/**
 * Holds one scenario's rows at a time. In a table with no names, each row is a scenario. Where a row's meaning depends
 * on the rest of its column, the table is read once more.
 */
export async function* scenariosIn(body: RowSource, layout: Layout): AsyncGenerator<TableScenario> {
  const indexOf = (wanted: Meaning): number => layout.columns.findIndex(({ meaning }) => meaning === wanted);
  const [nameColumn, dateColumn] = [indexOf('name'), indexOf('now')];
  async function* rows(): AsyncGenerator<Row> {
    for await (const row of body()) if (!addsNothing(row, layout)) yield row;
  }
  async function* textsIn(column: number): AsyncGenerator<string> {
    for await (const { cells } of rows()) if (cells[column]) yield cells[column];
  }
  const hasNames = async (): Promise<boolean> => {
    for await (const _ of nameColumn < 0 ? [] : textsIn(nameColumn)) return true;
    return false;
  };

  let nameOf: ((row: Row) => string) | undefined;
  let dayOrder: Promise<DayOrder | undefined> | undefined;
  const finished = async (draft: ScenarioDraft): Promise<TableScenario> => ({
    ...draft.finish(await dayOrder),
    isUnnamed: nameOf !== undefined,
  });
  let draft: ScenarioDraft | undefined;
  for await (const row of rows()) {
    if (isTotalRow(row, layout)) throw faultAt(placeIn(layout.name, row.number), reason('tables.totalRow'));
    const given = row.cells[nameColumn];
    if (!draft && !given && !(await hasNames())) nameOf = await namerOf(rows(), layout.columns);
    if (readsBothWays(row.cells[dateColumn] ?? '')) dayOrder ??= orderIn(textsIn(dateColumn));
    if (!draft || nameOf || (given && comparableName(draft.name) !== comparableName(given))) {
      if (draft) yield await finished(draft);
      draft = new ScenarioDraft(nameOf?.(row) ?? given ?? '', row, layout);
      if (!nameOf && !given) draft.reportMissingName(row);
    }
    draft.add(row);
  }
  if (draft) yield await finished(draft);
}

/** A name typed again with another kind of space, accent or capital is the same name. */
const comparableName = (name: string): string => name.normalize('NFKC').replace(/\s+/g, ' ').toLowerCase();

/** Whether the row holds only notes, or repeats the header. */
const addsNothing = ({ cells, warnings }: Row, { header, columns }: Layout): boolean =>
  cells.every((text, index) => columns[index]?.meaning === 'ignore' || !(text || warnings?.has(index))) ||
  header.cells.every((text, index) => text === (cells[index] ?? ''));

/** "Total" in the first column, and nothing else but numbers. With no numbers, that word may be a message. */
function isTotalRow({ cells }: Row, { header, columns }: Layout): boolean {
  const first = header.cells.findIndex(Boolean);
  if (!TOTAL.test(cells[first] ?? '')) return false;
  const others = cells.slice(first + 1).filter(Boolean);
  return others.length > 0 ? others.every((text) => AMOUNT.test(text)) : columns[first]?.meaning !== 'say';
}

function matters({ kind }: CellWarning, meaning: Meaning): boolean {
  if (kind === 'merged') return meaning === 'say';
  if (kind === 'date') return meaning !== 'now';
  return kind === 'broken' || !COUNTS.includes(meaning);
}

class ScenarioDraft {
  readonly name: string;
  readonly #layout: Layout;
  readonly #rows: { row: Row; cells: Cell[] }[] = [];
  readonly #problems: Problem[] = [];
  /** The cell that each setting came from, by its path. */
  readonly #places = new Map<string, Place>();

  constructor(name: string, first: Row, layout: Layout) {
    this.name = name;
    this.#layout = layout;
    this.#places.set('', placeIn(layout.name, first.number)).set('name', this.#placeOf(first, 'name'));
  }

  reportMissingName(first: Row): void {
    this.#fault(this.#placeOf(first, 'name'), reason('tables.unnamedScenario'));
  }

  add(row: Row): void {
    const { name: table, header, columns } = this.#layout;
    const cells: Cell[] = [];
    for (const [column, text] of row.cells.entries()) {
      const { meaning, header: title } = columns[column] ?? {};
      const warning = row.warnings?.get(column) ?? warningAbout(text);
      if (!(text || warning) || meaning === 'ignore') continue;
      const place = placeIn(table, row.number, column, title);
      if (meaning && warning && matters(warning, meaning)) this.#fault(place, warning.message);
      if (meaning) cells.push({ meaning, text, column, place });
      else if (!title) this.#fault(place, reason('tables.noHeaderAbove', { text: quote(text, 60) }));
    }
    const split = this.#problems.length === 0 && splitIn(row, header, columns);
    if (split)
      this.#fault(placeIn(table, row.number, split.column, columns[split.column]?.header), split.message);
    this.#rows.push({ row, cells });
  }

  finish(dayOrder: DayOrder | undefined): TableScenario {
    const settings: JsonObject = { name: this.name, ...this.#wholeScenario(dayOrder) };
    if (settings.user) settings.expect = this.#checksOfUser();
    else settings.steps = this.#rows.map(({ row, cells }, index) => this.#step(row, cells, index));
    const problems = this.#problems;
    const locate = locator(this.#places);
    if (problems.length > 0) return { settings, problems, locate };
    try {
      const definition = scenarioSchema.safeParse(settings).data ?? parse(scenarioSchema, settings);
      return { settings, definition, problems, locate };
    } catch (error) {
      if (!(error instanceof DefinitionError)) throw error;
      return { settings, problems: [...(locate(error) as DefinitionError).problems], locate };
    }
  }

  /** The settings that may stand on any of the scenario's rows. */
  #wholeScenario(dayOrder: DayOrder | undefined): JsonObject {
    const settings: JsonObject = {};
    const given = new Map<Meaning, string>();
    for (const cell of this.#rows.flatMap(({ cells }) => cells)) {
      const { meaning, text, place } = cell;
      const set = (key: string, inner: string | undefined, value: Json): void => {
        const earlier = given.get(meaning) ?? text;
        if (earlier !== text) this.#fault(place, reason('tables.givenAbove', { text: quote(earlier, 60) }));
        given.set(meaning, text);
        settings[key] = inner ? { ...(settings[key] as JsonObject), [inner]: value } : value;
        this.#places.set(key, place).set(`${key}/${inner}`, place);
      };
      this.#readCell(cell, () => {
        if (meaning === 'tags') settings.tags = [...new Set([settings.tags ?? [], names(text)].flat())];
        else if (meaning === 'now') set('now', undefined, withYearFirst(text, dayOrder));
        else if (meaning === 'goal' || meaning === 'persona') set('user', meaning, text);
        else if (meaning === 'maxSteps') set('user', meaning, wholeNumber(text));
        else if (meaning.startsWith(SIMULATE))
          set('simulations', meaning.slice(SIMULATE.length), fixedResponse(text));
      });
    }
    const first = this.#rows[0]?.row;
    if (settings.user && first && !given.has('goal'))
      this.#fault(this.#placeOf(first, 'goal'), reason('tables.needsGoal'));
    return settings;
  }

  #step(row: Row, cells: Cell[], index: number): JsonObject {
    const say = cells.find(({ meaning }) => meaning === 'say')?.text ?? '';
    if (!say) this.#fault(this.#placeOf(row, 'say'), reason('tables.nothingToSay'));
    const expect = this.#checks(cells, `steps/${index}/expect`, 0);
    return expect.length > 0 ? { say, expect } : { say };
  }

  #checksOfUser(): JsonObject[] {
    const checks: JsonObject[] = [];
    for (const { cells } of this.#rows) {
      const say = cells.find(({ meaning }) => meaning === 'say');
      if (say) this.#fault(say.place, reason('tables.sayAndUser'));
      checks.push(...this.#checks(cells, 'expect', checks.length));
    }
    return checks;
  }

  #checks(cells: Cell[], path: string, before: number): JsonObject[] {
    const meanings = this.#layout.columns.map(({ meaning }) => meaning);
    return checksOf(cells, meanings, this.#readCell).map((check, index) => {
      const at = `${path}/${before + index}`;
      this.#places.set(at, check.main.place);
      for (const [key, { place }] of Object.entries(check.cells)) this.#places.set(`${at}/${key}`, place);
      return withToolsSpelled(check.settings, this.#layout);
    });
  }

  readonly #readCell: CellReader = ({ place }, read) => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof DefinitionError)) throw error;
      this.#fault(place, error.reason);
    }
  };

  #placeOf(row: Row, wanted: Meaning): Place {
    const { name, columns } = this.#layout;
    const column = columns.findIndex(({ meaning }) => meaning === wanted);
    return placeIn(name, row.number, column < 0 ? undefined : column, columns[column]?.header);
  }

  /** Only a cell's first fault is kept, since the others follow from it. */
  #fault(where: Place, message: ReasonOrText): void {
    if (!this.#problems.some((problem) => problem.place === where.place))
      this.#problems.push(problemAt(where, message));
  }
}

const TOOL_KEYS = ['called', 'notCalled', 'order', 'tool'];

const withToolsSpelled = (check: JsonObject, { toolNamed }: Layout): JsonObject =>
  mapValues(check, (value, key) => {
    if (!TOOL_KEYS.includes(key)) return value;
    return Array.isArray(value) ? value.map((tool) => toolNamed(String(tool))) : toolNamed(String(value));
  });

function locator(places: Map<string, Place>): TableScenario['locate'] {
  const placeOf = (path: Path): Place => places.get(path.join('/')) ?? placeOf(path.slice(0, -1));
  return (error) =>
    mapProblems(error, (problem) =>
      problem.place ? problem : problemAt(placeOf(problem.path), problem.message),
    );
}

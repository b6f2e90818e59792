/** Turns rows, and the meanings of their columns, into the settings of scenarios. */
import { DefinitionError, mapProblems, type Path, type Problem } from '../../definitions/errors.ts';
import { type ScenarioDefinition, scenario as scenarioSchema } from '../../definitions/evaluation.ts';
import type { Json, JsonObject } from '../../definitions/json.ts';
import { parse } from '../../definitions/parse.ts';
import { quote } from '../../definitions/text.ts';
import { fixedResponse, moment, names, wholeNumber } from './cell-values.ts';
import { type Column, type Meaning, SIMULATE } from './columns.ts';
import { type Cell, checksOf, type Reading } from './row-checks.ts';
import { type Doubt, placeIn, problemAt, type Row } from './rows.ts';

export interface Layout {
  /** The table as messages name it. */
  name: string;
  header: Row;
  columns: Column[];
}

export interface TableScenario {
  settings: JsonObject;
  /** Absent when there are problems. */
  definition?: ScenarioDefinition;
  problems: Problem[];
  /** `error` with the row and column of each of its problems. */
  locate(error: unknown): unknown;
}

const COUNTS = ['times', 'maxCalls', 'maxSteps'];
const IN_QUOTES = 'If a text holds the separator, put that text in quotes.';

/** Holds one scenario's rows at a time. Without a column for names, each row is a scenario. */
export async function* scenariosIn(
  rows: AsyncIterable<Row> | Iterable<Row>,
  layout: Layout,
): AsyncGenerator<TableScenario> {
  const nameColumn = layout.columns.findIndex(({ meaning }) => meaning === 'name');
  let draft: Draft | undefined;
  let count = 0;
  for await (const row of rows) {
    if (addsNothing(row, layout)) continue;
    const name = nameColumn < 0 ? `scenario ${++count}` : (row.cells[nameColumn] ?? '');
    // An accent may be a character of its own, and looks the same.
    if (!draft || !name || draft.name.normalize() !== name.normalize()) {
      if (draft) yield draft.finish();
      draft = new Draft(name, row, layout);
    }
    draft.add(row);
  }
  if (draft) yield draft.finish();
}

/** Notes alone, or the header again. */
const addsNothing = ({ cells, doubts }: Row, { header, columns }: Layout): boolean =>
  cells.every((text, index) => columns[index]?.meaning === 'ignore' || !(text || doubts?.has(index))) ||
  header.cells.every((text, index) => text === (cells[index] ?? ''));

function matters({ kind }: Doubt, meaning: Meaning): boolean {
  if (kind === 'merged') return meaning === 'say';
  if (kind === 'date') return meaning !== 'now';
  return kind === 'broken' || !COUNTS.includes(meaning);
}

class Draft {
  readonly name: string;
  readonly #layout: Layout;
  readonly #rows: { row: Row; cells: Cell[] }[] = [];
  readonly #problems: Problem[] = [];
  /** The cell that each setting came from, by its path. */
  readonly #places = new Map<string, string>();

  constructor(name: string, first: Row, layout: Layout) {
    this.name = name;
    this.#layout = layout;
    this.#places.set('', placeIn(layout.name, first.number)).set('name', this.#placeOf(first, 'name'));
    if (!name)
      this.#fault(this.#placeOf(first, 'name'), 'This is empty. Name the scenario on each of its rows.');
  }

  add(row: Row): void {
    const { name: table, header, columns } = this.#layout;
    const cells: Cell[] = [];
    for (const [column, text] of row.cells.entries()) {
      const { meaning, header: title } = columns[column] ?? {};
      const doubt = row.doubts?.get(column);
      if (!(text || doubt) || meaning === 'ignore') continue;
      const place = placeIn(table, row.number, column, title);
      if (meaning && doubt && matters(doubt, meaning)) this.#fault(place, doubt.message);
      if (meaning) cells.push({ meaning, text, column, place });
      else if (!title) this.#fault(place, `${quote(text, 60)} has no header above it. Add one. ${IN_QUOTES}`);
    }
    const isSplit = row.cells.length > header.cells.length && row.isSpaced && !header.isSpaced;
    if (isSplit && this.#problems.length === 0)
      this.#fault(placeIn(table, row.number), `This row has more cells than the header. ${IN_QUOTES}`);
    this.#rows.push({ row, cells });
  }

  finish(): TableScenario {
    const settings: JsonObject = { name: this.name, ...this.#wholeScenario() };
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
  #wholeScenario(): JsonObject {
    const settings: JsonObject = {};
    const given = new Map<Meaning, string>();
    for (const cell of this.#rows.flatMap(({ cells }) => cells)) {
      const { meaning, text, place } = cell;
      const set = (key: string, inner: string | undefined, value: Json): void => {
        const earlier = given.get(meaning) ?? text;
        if (earlier !== text)
          this.#fault(place, `A scenario has one of these, and a row above gives ${quote(earlier, 60)}.`);
        given.set(meaning, text);
        settings[key] = inner ? { ...(settings[key] as JsonObject), [inner]: value } : value;
        this.#places.set(key, place).set(`${key}/${inner}`, place);
      };
      this.#reading(cell, () => {
        if (meaning === 'tags') settings.tags = [...new Set([settings.tags ?? [], names(text)].flat())];
        else if (meaning === 'now') set('now', undefined, moment(text));
        else if (meaning === 'goal' || meaning === 'persona') set('user', meaning, text);
        else if (meaning === 'maxSteps') set('user', meaning, wholeNumber(text));
        else if (meaning.startsWith(SIMULATE))
          set('simulations', meaning.slice(SIMULATE.length), fixedResponse(text));
      });
    }
    const first = this.#rows[0]?.row;
    if (settings.user && first && !given.has('goal'))
      this.#fault(this.#placeOf(first, 'goal'), 'A simulated user needs a "goal". Give one.');
    return settings;
  }

  #step(row: Row, cells: Cell[], index: number): JsonObject {
    const say = cells.find(({ meaning }) => meaning === 'say')?.text ?? '';
    if (!say)
      this.#fault(this.#placeOf(row, 'say'), 'There is nothing to say. Give the message of this step.');
    const expect = this.#checks(cells, `steps/${index}/expect`, 0);
    return expect.length > 0 ? { say, expect } : { say };
  }

  #checksOfUser(): JsonObject[] {
    const checks: JsonObject[] = [];
    for (const { cells } of this.#rows) {
      const say = cells.find(({ meaning }) => meaning === 'say');
      if (say) this.#fault(say.place, 'Give a scenario messages to say, or a simulated user, not both.');
      checks.push(...this.#checks(cells, 'expect', checks.length));
    }
    return checks;
  }

  #checks(cells: Cell[], path: string, before: number): JsonObject[] {
    const meanings = this.#layout.columns.map(({ meaning }) => meaning);
    return checksOf(cells, meanings, this.#reading).map((check, index) => {
      const at = `${path}/${before + index}`;
      this.#places.set(at, check.main.place);
      for (const [key, { place }] of Object.entries(check.cells)) this.#places.set(`${at}/${key}`, place);
      return check.settings;
    });
  }

  readonly #reading: Reading = ({ place }, read) => {
    try {
      read();
    } catch (error) {
      if (!(error instanceof DefinitionError)) throw error;
      this.#fault(place, error.message);
    }
  };

  #placeOf(row: Row, wanted: Meaning): string {
    const { name, columns } = this.#layout;
    const column = columns.findIndex(({ meaning }) => meaning === wanted);
    return placeIn(name, row.number, column < 0 ? undefined : column, columns[column]?.header);
  }

  #fault(place: string, message: string): void {
    this.#problems.push(problemAt(place, message));
  }
}

function locator(places: Map<string, string>): TableScenario['locate'] {
  const placeOf = (path: Path): string => places.get(path.join('/')) ?? placeOf(path.slice(0, -1));
  return (error) =>
    mapProblems(error, (problem) =>
      problem.place ? problem : problemAt(placeOf(problem.path), problem.message),
    );
}

import { english } from '../definitions/reason.ts';
import type { Changes } from '../project/connectors/changes.ts';
import { inline, type Palette } from '../reports/text-report.ts';

/** Names every action, however many there are, since a person accepts the new version from this list. */
export function connectorChangeLines(changes: Changes, paint: Palette): string[] {
  const { connector, version, isNew, added, removed, changed, madeReal, strays, warnings } = changes;
  const list = (title: string, names: string[]): string[] =>
    names.length > 0 ? [`  ${title}: ${names.map((name) => inline(name)).join(', ')}`] : [];
  return [
    paint.bold(`${connector}: version ${version}${isNew ? '' : ', unchanged'}`),
    ...list('Adds', added),
    ...list('Removes', removed),
    ...list('Changes', changed),
    ...list('Makes real in a rehearsal', madeReal).map(paint.red),
    ...list('Not in this version, so remove them from its "actions"', strays).map(paint.yellow),
    ...warnings.map((warning) => paint.yellow(`  Warning: ${inline(english(warning), 1000)}`)),
  ];
}

import { LOCK_FORMAT, type Lock } from '../../definitions/connector.ts';
import { own } from '../../definitions/json.ts';
import { english, withWarnings } from '../../definitions/reason.ts';
import { type Changes, changesIn } from '../../project/connectors/changes.ts';
import { openConnectors, sourceHash } from '../../project/connectors/saved-version.ts';
import { lockPath, readLock, writeLock } from '../../project/files/lock-file.ts';
import { readProject } from '../../project/files/project-file.ts';
import { shownPath } from '../../project/files/text-file.ts';
import { inline, type Palette } from '../../reports/text-report.ts';
import type { CommonOptions, Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { Prompts } from '../prompts.ts';

interface SyncOptions extends CommonOptions {
  check?: boolean;
  yes?: boolean;
}

/** It assembles nothing, so it also works on a project that the saved versions no longer fit. */
export const handler: Handler<SyncOptions> = async ({ options, terminal }) => {
  const { definition, origin, source } = readProject(options.project);
  const saved = readLock(origin.folder).connectors;
  const connectors = await openConnectors(definition.connectors, origin, {}).catch((error: unknown) => {
    throw source.locate(error);
  });

  const next: Lock = { format: LOCK_FORMAT, connectors: {} };
  const changes = connectors.map((connector) => {
    const change = changesIn(connector, own(saved, connector.name));
    next.connectors[connector.name] = {
      type: connector.definition.type,
      source: sourceHash(connector.definition),
      version: change.version,
      actions: connector.actions,
    };
    return change;
  });
  const dropped = Object.keys(saved).filter((name) => !Object.hasOwn(next.connectors, name));
  const isOutdated = dropped.length > 0 || changes.some(({ isNew }) => isNew);

  const { paint, show } = terminal;
  for (const change of changes) show(...connectorChangeLines(change, paint));
  for (const name of dropped) show(`${name}: no longer in the project`);

  const isAccepted = async (): Promise<boolean> =>
    options.yes || !terminal.canAsk || (await new Prompts(terminal).confirm('Accept?')) === true;
  const isSaved = isOutdated && !options.check && (await isAccepted());
  if (isSaved) writeLock(origin.folder, next);
  const file = shownPath(lockPath(origin.folder));
  if (isSaved) show(`Saved in ${file}. Commit it.`);
  else show(isOutdated ? `${file} was left as it was.` : 'There is nothing to save.');
  const listed = changes.map((change) => ({ ...change, ...withWarnings(change.warnings) }));
  if (options.json) terminal.printJson({ saved: isSaved, connectors: listed });
  return isOutdated && !isSaved ? EXIT.failed : EXIT.ok;
};

/** Names every action, however many there are, since a person accepts the new version from this list. */
function connectorChangeLines(changes: Changes, paint: Palette): string[] {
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

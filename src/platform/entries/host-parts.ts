/** Only the operator defines what runs code or reads the host. Others may keep such a part, but not change it. */
import { isDeepStrictEqual } from 'node:util';
import { invalid, type Path } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { dialectOf } from '../../integrations/sql/address.ts';
import { connectionFault } from '../../integrations/sql/destination.ts';
import { httpUrl } from '../../network/request.ts';
import { forbidden } from '../refusal.ts';
import type { Entry } from './entry.ts';
import { simulationsIn, UPLOAD } from './references.ts';

interface HostPart {
  path: Path;
  /** What it is, as in "Only the operator can define …". */
  what: string;
  /** All that decides what it runs or reads. */
  value: unknown;
  instead?: string;
}

type Settings = Pick<Entry, 'kind' | 'settings'>;

const UPLOAD_IT = `Upload the file, and give "${UPLOAD}NAME".`;

const isUpload = (value: unknown): boolean => String(value).startsWith(UPLOAD);
const isServer = (value: unknown): boolean => (dialectOf(String(value).trim()) ?? 'sqlite') !== 'sqlite';
const isAddress = (value: unknown): boolean => httpUrl(String(value)) !== undefined;

function partsOf(settings: JsonObject): HostPart[] {
  const { type, provider, command, env, connection, spec, allowRefs, seed, scenarios, allow } = settings;
  const part = (isThere: unknown, key: string, what: string, value: unknown, instead?: string): HostPart[] =>
    isThere ? [{ path: [key], what, value, instead }] : [];
  const isFile = (value: unknown, isRemote: (value: unknown) => boolean): boolean =>
    typeof value === 'string' && !isUpload(value) && !isRemote(value);
  const readsFiles = Array.isArray(allowRefs) && !allowRefs.every(isAddress);
  return [
    ...part(type === 'module', 'path', 'a module', [settings.path, settings.export]),
    ...part(command, 'command', 'a command', [command, env], 'Give the "url" of a running server.'),
    ...part(provider === 'local', 'provider', 'a model that runs on the server', [
      settings.model,
      settings.threads,
    ]),
    ...part(isFile(connection, isServer), 'connection', 'a database file', connection, UPLOAD_IT),
    ...part(isFile(spec, isAddress), 'spec', 'the path of a document', spec, UPLOAD_IT),
    ...part(readsFiles, 'allowRefs', 'files that a document may read', [spec, allowRefs]),
    ...part(typeof seed === 'string' && !isUpload(seed), 'seed', 'such a seed', seed, UPLOAD_IT),
    ...part(
      typeof scenarios === 'string',
      'scenarios',
      'a scenario file',
      scenarios,
      'Give a list, or import it.',
    ),
    ...part(
      Array.isArray(allow) && allow.length > 0,
      'allow',
      'private hosts to read',
      allow,
      'Ask for --allow-host.',
    ),
  ];
}

function hostParts(entry: Settings): HostPart[] {
  const inner = simulationsIn(entry).flatMap(({ path, simulation }) =>
    partsOf(simulation).map((part) => ({ ...part, path: [...path, ...part.path] })),
  );
  return [...partsOf(entry.settings), ...inner];
}

/** The call would be refused too, but by then its owner may not be there to mend it. */
function refuseLocalConnection({ settings: { connection } }: Settings, earlier: Settings | undefined): void {
  if (!isServer(connection) || connection === earlier?.settings.connection) return;
  const fault = connectionFault(String(connection).trim());
  if (fault) throw invalid(['connection'], fault);
}

export function refuseHostParts(entry: Settings, earlier: Settings | undefined): void {
  refuseLocalConnection(entry, earlier);
  const known = earlier ? hostParts(earlier) : [];
  // A scenario may move in its list. A module may not move from being a tool to simulating one.
  const placeOf = ({ path }: HostPart): string => path.filter((key) => typeof key === 'string').join();
  const isKnown = (part: HostPart): boolean =>
    known.some((each) => placeOf(each) === placeOf(part) && isDeepStrictEqual(each.value, part.value));
  const part = hostParts(entry).find((each) => !isKnown(each));
  if (!part) return;
  const message = `Only the operator can define ${part.what}, in the project that "ensayo serve --project" loads.`;
  throw forbidden([message, part.instead].filter(Boolean).join(' '), part.path);
}

import * as z from 'zod';
import { openapiConnector } from '../../definitions/connector.ts';
import { type JsonObject, toJson } from '../../definitions/json.ts';
import { settings } from '../../definitions/parse.ts';
import { reason } from '../../definitions/reason.ts';
import { toolName } from '../../definitions/values.ts';
import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import { keyOf } from '../entries/entry.ts';
import type { Saved } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { conflict } from '../refusal.ts';
import { getPublication } from './catalogue.ts';
import { storeConnector } from './save.ts';

const { prefix, auth, headers } = openapiConnector.shape;

export const subscription = settings({
  version: z
    .int()
    .describe('The version that you have read, so that your credentials go only where it showed.'),
  name: toolName.optional().describe("The new connector's name. By default, the publication's."),
  prefix,
  auth,
  headers,
});

export async function subscribe(
  platform: Platform,
  actor: Actor,
  id: string,
  { version, name, ...own }: z.output<typeof subscription>,
): Promise<Saved> {
  const { listing, settings: published, source } = await getPublication(platform, id);
  if (version !== listing.version)
    throw conflict(reason('connectors.versionMoved', { version: listing.version }), ['version']);
  return storeConnector(platform, actor, {
    kind: 'connectors',
    name: name ?? listing.name,
    isNew: true,
    keepsTargets: true,
    settings: { ...published, ...(toJson(own) as JsonObject) },
    content: { source, subscription: id },
    alongside: (trx, { entry }) =>
      audit(trx, actor, 'connector.subscribed', keyOf(entry), {
        publication: id,
        publisher: listing.publisher,
        version,
      }),
  });
}

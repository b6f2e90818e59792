/** What the API answers about a connector's simulated versions, its versions, and the catalogue. */
import * as z from 'zod';
import { optionalWarningFields, reasonSchema, warningFields } from '../records/values.ts';
import { pageSchema } from './page.ts';

const names = z.array(z.string());
const simulation = z.looseObject({ type: z.string() }).nullable();

export const simulationsSchema = z.object({
  defaultSimulation: simulation,
  actions: z.record(z.string(), z.object({ simulation })),
  meta: z.object({ editable: z.boolean(), etag: z.string().optional(), ...optionalWarningFields }),
});

const versionChangesSchema = z.object({
  version: z.int(),
  added: names,
  removed: names,
  changed: names,
  madeReal: names.describe('A rehearsal would really call these, and would not have before.'),
  simulations: z
    .array(z.object({ action: z.string().nullable(), from: z.unknown(), to: z.unknown() }))
    .describe('The simulated versions that change. An action of null stands for the default one.'),
  servers: names.describe('Where its calls go.'),
  newServers: names.describe('Those that they did not go to before. With any, its secrets are cleared.'),
});

export const versionsSchema = pageSchema(
  versionChangesSchema.extend({
    acceptedBy: z.string(),
    acceptedByData: reasonSchema.optional(),
    acceptedAt: z.string(),
  }),
).extend({ offered: z.int().nullable().describe("For a subscription, the publisher's later version.") });

export const offerSchema = versionChangesSchema.extend({
  offer: z.string().nullable().describe('What to accept. Null when there is nothing new.'),
  withdrawn: z.literal(true).optional().describe('Its publication is no longer in the catalogue.'),
  clearedSecrets: names.describe('The settings that accepting it would remove.'),
  ...warningFields,
});

export const listingSchema = z.object({
  id: z.string(),
  name: z.string(),
  publisher: z.string(),
  description: z.string(),
  version: z.int(),
  actionCount: z.int(),
  publishedAt: z.string(),
});

const publishedActionSchema = z.object({
  name: z.string(),
  description: z.string(),
  input: z.unknown(),
  readOnly: z.boolean().describe('The publisher has confirmed that it only reads.'),
  claimsReadOnly: z.boolean().describe('Its source says that it only reads.'),
  simulated: z.boolean().describe('It has a simulated version that answers for a subscriber.'),
  cannotAnswer: z
    .boolean()
    .describe(
      "Its simulated version needs something of the publisher's, so a subscriber's rehearsed calls fail.",
    ),
});

export const publicationSchema = listingSchema.extend({
  settings: z.looseObject({}).describe('What a subscription starts with, simulated versions included.'),
  credentials: z
    .object({ auth: z.unknown().optional(), headers: names, query: names })
    .describe('What the publisher itself sends, by kind and name.'),
  servers: names.describe("Where a subscriber's calls and credentials would go."),
  actions: z.array(publishedActionSchema),
});

export type SimulationsView = z.output<typeof simulationsSchema>;
export type VersionChanges = z.output<typeof versionChangesSchema>;
export type Versions = z.output<typeof versionsSchema>;
export type OfferView = z.output<typeof offerSchema>;
export type Listing = z.output<typeof listingSchema>;
export type PublicationView = z.output<typeof publicationSchema>;

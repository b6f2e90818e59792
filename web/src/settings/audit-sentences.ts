/** An item of the audit log, in sentences: what was done, and then its details. */
import type { AuditItem } from '../../../src/definitions/api/accounts.ts';
import type { Level } from '../../../src/definitions/entry-meta.ts';
import { own } from '../../../src/definitions/json.ts';
import type { Role } from '../../../src/definitions/roles.ts';
import { KINDS } from '../simulation/kinds.tsx';
import { list } from '../words/format.ts';
import { LEVELS, PERSONAL_LEVELS, ROLES } from '../words/names.ts';
import { type Phrase, t } from '../words/t.ts';

interface Sharing {
  organisation: Level;
  people: Record<string, Level>;
  owner: string | null;
}

/** Each action has only some of these. The others, such as a name or a version, go straight into its sentence. */
interface Details
  extends Partial<Record<'fields' | 'hosts' | 'added' | 'removed' | 'madeReal' | 'newServers', string[]>> {
  role?: Role;
  member?: string;
  from?: Role | Sharing;
  to?: Role | Sharing;
  changes?: { field: string; from: string; to: string }[];
  reason?: string;
}

type DetailedItem = Omit<AuditItem, 'details'> & { details: Details };

const THINGS: Record<string, Phrase> = {
  tools: 'the tool "{{name}}"',
  builtins: 'the built-in tool "{{name}}"',
  connectors: 'the connector "{{name}}"',
  models: 'the model "{{name}}"',
  agents: 'the agent "{{name}}"',
  evaluations: 'the evaluation "{{name}}"',
  employees: 'the virtual employee "{{name}}"',
  files: 'the file "{{name}}"',
};

/** By the whole action, or else by its verb. */
const ACTIONS: Record<string, Phrase> = {
  'simulation.changed': '{{who}} changed a simulated version in {{thing}}.',
  'shares.changed': '{{who}} changed who {{thing}} is shared with.',
  'version.accepted': '{{who}} accepted version {{version}} for {{thing}}.',
  'connector.published': '{{who}} published {{thing}} to the catalogue, as version {{version}}.',
  'connector.withdrawn': '{{who}} withdrew {{thing}} from the catalogue.',
  'connector.subscribed': '{{who}} subscribed to a publication by {{publisher}}, as {{thing}}.',
  'member.added': '{{who}} added {{name}}, with the role {{role}}.',
  'member.joined': '{{who}} joined, with the role {{role}}.',
  'member.changed': '{{who}} changed the role of {{name}} from {{from}} to {{to}}.',
  'member.removed': '{{who}} removed {{name}} from the organisation.',
  'member.left': '{{who}} left the organisation.',
  'invitation.created': '{{who}} invited {{email}}, with the role {{role}}.',
  'invitation.accepted': '{{who}} accepted the invitation for {{email}}.',
  'invitation.revoked': '{{who}} revoked the invitation for {{email}}.',
  'key.created': '{{who}} made the key "{{name}}" for {{member}}.',
  'key.revoked': '{{who}} revoked the key "{{name}}" of {{member}}.',
  'approval.implied': '{{who}} called "{{tool}}" directly, and so approved the call.',
  'approval.approved': '{{who}} approved a call to "{{tool}}" by the agent "{{agent}}".',
  'approval.refused': '{{who}} refused a call to "{{tool}}" by the agent "{{agent}}".',
  'approval.withdrawn': '{{who}} withdrew a call by the agent "{{agent}}" that was waiting for approval.',
  'run.deleted': '{{who}} deleted a run of "{{evaluation}}".',
  'trial.deleted': '{{who}} deleted a trial of "{{evaluation}}".',
  'project.granted': '{{who}} set the hosts that the project may reach.',
  created: '{{who}} created {{thing}}.',
  changed: '{{who}} changed {{thing}}.',
  deleted: '{{who}} deleted {{thing}}.',
};

const LISTS = {
  fields: 'Settings: {{names}}.',
  hosts: 'Hosts: {{names}}.',
  added: 'Actions added: {{names}}.',
  removed: 'Actions removed: {{names}}.',
  madeReal: 'Actions that now really run in a test: {{names}}.',
  newServers: 'New servers: {{names}}.',
} satisfies Record<string, Phrase>;

const roleName = (role: Details['from']): string => (typeof role === 'string' ? t(ROLES[role]) : '');

const personIn = ({ people }: DetailedItem, id: string): string => own(people, id) ?? t('A former member');

export function sentenceOf(item: DetailedItem): string {
  const { actor, action, subject, details } = item;
  const [kind = '', ...name] = subject.split('/');
  const thing = own(THINGS, kind);
  const isJoining = action === 'member.added' && subject === `members/${actor.id}`;
  const phrase =
    own(ACTIONS, isJoining ? 'member.joined' : action) ?? own(ACTIONS, action.split('.')[1] ?? '');
  return t(phrase ?? '{{who}} did "{{action}}" to {{thing}}.', {
    ...details,
    action,
    who: actor.id === null ? t('The operator') : actor.name,
    thing: thing ? t(thing, { name: name.join('/') }) : subject,
    member: personIn(item, details.member ?? ''),
    role: roleName(details.role),
    from: roleName(details.from),
    to: roleName(details.to),
  });
}

const changeOf = (what: string, from: string, to: string): string[] =>
  from === to ? [] : [t('{{what}}: from "{{from}}" to "{{to}}".', { what, from, to })];

function sharingChanges(item: DetailedItem, from: Sharing, to: Sharing): string[] {
  const ownerIn = ({ owner }: Sharing): string => (owner ? personIn(item, owner) : t('Nobody'));
  const levelIn = ({ people }: Sharing, id: string): string => t(PERSONAL_LEVELS[own(people, id) ?? 'none']);
  return [
    ...changeOf(t('Owner'), ownerIn(from), ownerIn(to)),
    ...changeOf(t('Everyone in the organisation'), t(LEVELS[from.organisation]), t(LEVELS[to.organisation])),
    ...Object.keys({ ...from.people, ...to.people }).flatMap((id) =>
      changeOf(personIn(item, id), levelIn(from, id), levelIn(to, id)),
    ),
  ];
}

/** A field such as "actions.create.simulation" is called by its action or tool. */
function simulationChange({ field, from, to }: NonNullable<Details['changes']>[number]): string {
  const kindName = (kind: string): string => {
    const known = own(KINDS, kind);
    return known ? t(known.label) : kind;
  };
  const wholes: Record<string, Phrase> = {
    simulation: 'Simulated version',
    defaultSimulation: "The connector's default",
  };
  const whole = own(wholes, field);
  const what = whole ? t(whole) : field.replace(/^actions\.|^.*simulations\.|\.simulation$/g, '');
  return (
    changeOf(what, kindName(from), kindName(to))[0] ??
    t('{{what}}: "{{kind}}" was edited.', { what, kind: kindName(to) })
  );
}

export function detailsOf(item: DetailedItem): string[] {
  const { from, to, changes = [], reason } = item.details;
  const lists = (Object.keys(LISTS) as (keyof typeof LISTS)[]).flatMap((key) => {
    const names = item.details[key] ?? [];
    return names.length > 0 ? t(LISTS[key], { names: list(names) }) : [];
  });
  return [
    ...(item.action.endsWith('.created') ? [] : lists),
    ...(typeof from === 'object' && typeof to === 'object' ? sharingChanges(item, from, to) : []),
    ...new Set(changes.map(simulationChange)),
    ...(reason ? [t('Reason: {{reason}}', { reason })] : []),
  ];
}

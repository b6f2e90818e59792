import type { ReactNode } from 'react';
import { usePages } from '../api/queries.ts';
import type { JsonObject } from '../api/types.ts';
import { Card, Folded } from '../ui/card.tsx';
import { Empty } from '../ui/states.tsx';
import { Described, Table } from '../ui/table.tsx';
import { Value } from '../ui/value.tsx';
import { moment } from '../words/format.ts';
import { type Phrase, t } from '../words/t.ts';

interface Item {
  id: string;
  at: string;
  actor: { id: string | null; name: string };
  action: string;
  subject: string;
  details: JsonObject;
}

/** By the whole action, or else by its verb. Its subject says what kind of thing it was done to. */
const ACTIONS: Record<string, Phrase> = {
  'simulation.changed': 'Changed a simulated version',
  'shares.changed': 'Changed who it is shared with',
  'version.accepted': 'Accepted a version',
  'invitation.accepted': 'Accepted an invitation',
  'member.changed': 'Changed a role',
  'approval.implied': 'Called a tool that needs approval',
  'approval.approved': 'Approved a call',
  'approval.refused': 'Refused a call',
  'project.granted': 'Allowed the hosts of a project',
  created: 'Created',
  changed: 'Changed',
  deleted: 'Deleted',
  added: 'Added',
  removed: 'Removed',
  left: 'Left the organisation',
  revoked: 'Revoked',
  published: 'Published to the catalogue',
  subscribed: 'Subscribed',
  withdrawn: 'Withdrew',
};

function describe(action: string): string {
  const phrase = ACTIONS[action] ?? ACTIONS[action.split('.')[1] ?? ''];
  return phrase ? t(phrase) : action;
}

export function AuditLog(): ReactNode {
  return (
    <Card flush title={t('Audit log')}>
      <Table
        rows={usePages<Item>('/audit')}
        keyOf={({ id }) => id}
        empty={<Empty title={t('None')} />}
        columns={[
          {
            title: t('What'),
            cell: ({ action, subject, details }) => (
              <Described
                text={subject.replace(/[0-9a-f]{32}$/, (id) =>
                  String(details.email ?? details.name ?? details.tool ?? id),
                )}
              >
                <span className="font-medium">{describe(action)}</span>
              </Described>
            ),
          },
          {
            title: t('Who'),
            cell: ({ actor, at }) => (
              <Described text={moment(at)}>{actor.id === null ? t('the operator') : actor.name}</Described>
            ),
          },
          {
            title: t('Details'),
            cell: ({ details }) =>
              Object.keys(details).length > 0 && (
                <div className="md:w-64">
                  <Folded title={t('Show')}>
                    <Value of={details} />
                  </Folded>
                </div>
              ),
          },
        ]}
      />
    </Card>
  );
}

/** The notices about a run that have not arrived: those given up on, and those being tried again. */

import type { ReactNode } from 'react';
import type { Page } from '../../../src/definitions/api/page.ts';
import type { NoticeView } from '../../../src/definitions/api/runs.ts';
import { api } from '../api/address.ts';
import { useRead } from '../api/queries.ts';
import { Notice } from '../ui/notice.tsx';
import { say, t } from '../words/t.ts';
import { POLL_MS } from './status.tsx';

/** The server waits longer after each failed try, so the app asks less and less often too. */
function whileWaiting({ items }: Page<NoticeView>): number | false {
  const tries = items.flatMap((each) => (each.status === 'waiting' ? each.tries : []));
  return tries.length > 0 && POLL_MS * 2 ** Math.min(...tries);
}

export function Undelivered({ id }: { id: string }): ReactNode {
  return useRead(api('/runs/{id}/notices', { id }), whileWaiting).items.map(
    ({ id: key, status, error, errorData }) =>
      error !== undefined && (
        <Notice key={key} tone="unsure">
          {status === 'failed'
            ? t('A notice about this run was not delivered.')
            : t('A notice about this run has not been delivered yet, and will be tried again.')}{' '}
          {say(errorData, error)}
        </Notice>
      ),
  );
}

/**
 * Fair queuing. An organisation's tasks get one turn after another, from the turn that is being served. So the first
 * task of a newcomer is level with the next of an organisation that has thousands in line.
 */
import type { Trx } from '../store/tables.ts';
import type { Lane } from './tables.ts';

export const OUT_OF_LINE = 0;

/** Gives a function that hands out turns. Two transactions may hand out the same one, which does no harm. */
export function turnsIn(trx: Trx): (organisationId: string, lane: Lane) => Promise<number> {
  const given = new Map<string, number>();
  return async (organisationId, lane) => {
    const key = `${organisationId} ${lane}`;
    const last = given.get(key);
    const turn = last === undefined ? await firstFreeTurn(trx, organisationId, lane) : last + 1;
    given.set(key, turn);
    return turn;
  };
}

async function firstFreeTurn(trx: Trx, organisationId: string, lane: Lane): Promise<number> {
  const inLane = trx.selectFrom('tasks').select('turn').where('lane', '=', lane).limit(1);
  const inLine = inLane.where('turn', '>', OUT_OF_LINE);
  const { served, own, begun } = await trx
    .selectNoFrom([
      inLane.orderBy('turn').as('begun'),
      inLine.orderBy('turn').as('served'),
      inLine.where('organisation_id', '=', organisationId).orderBy('turn', 'desc').as('own'),
    ])
    .executeTakeFirstOrThrow();
  if (own !== null) return own + 1;
  // A task whose worker dies comes back with the turn that it had, so none that is added later may get a lower one.
  return served ?? Math.abs(begun ?? OUT_OF_LINE) + 1;
}

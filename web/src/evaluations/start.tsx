/** Starting a run or a trial. The plan is shown first. */

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Play, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { EntryView } from '../../../src/definitions/api/entries.ts';
import { api } from '../api/address.ts';
import { refusal } from '../api/problem.ts';
import { change, useAll } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { named, phrased, Radios, SelectField } from '../form/choice-fields.tsx';
import type { Draft } from '../form/draft.ts';
import { Form, Submit } from '../form/form.tsx';
import { LinesField, NumberField } from '../form/parsed-fields.tsx';
import { useField } from '../form/scope.tsx';
import { useForm } from '../form/use-form.ts';
import { PlanTable } from '../runs/views/plan.tsx';
import { Columns, Folded } from '../ui/card.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Failure, Notice, Warnings } from '../ui/notice.tsx';
import { Loading } from '../ui/states.tsx';
import { t } from '../words/t.ts';

interface Props {
  evaluation: EntryView;
  isChanged: boolean;
}

export function StartButtons(props: Props): ReactNode {
  return (
    <>
      <DialogButton look="primary" icon={Play} label={t('Run')} title={t('The plan for this run')}>
        {() => <StartForm kind="runs" {...props} />}
      </DialogButton>
      <DialogButton icon={Scale} label={t('Start a trial')} title={t('Is a lighter agent good enough?')}>
        {() => <StartForm kind="trials" {...props} />}
      </DialogButton>
    </>
  );
}

/** The query for a trial's plan, with those of its terms that are valid so far. */
function trialQuery({ model, agent, margin }: Draft): Record<string, string | number | undefined> {
  const isMargin = typeof margin === 'number' && margin > 0 && margin < 1;
  return {
    trial: 'true',
    model: model as string | undefined,
    agent: agent as string | undefined,
    margin: isMargin ? margin : undefined,
  };
}

function StartForm({ kind, evaluation, isChanged }: Props & { kind: 'runs' | 'trials' }): ReactNode {
  const navigate = useNavigate();
  const { name } = evaluation;
  const isTrial = kind === 'trials';

  async function save({ differsBy, ...body }: Draft): Promise<void> {
    if (isTrial && !body[String(differsBy)])
      throw refusal({ path: [String(differsBy)], message: t('This is required.') });
    const { id } = await change('POST', api(`/evaluations/{name}/${kind}`, { name }), { body });
    navigate(`/${kind}/${id}`);
  }

  const form = useForm({
    stored: isTrial ? { differsBy: 'model', margin: 0.05 } : {},
    keepsValue: true,
    save,
  });
  const planAddress = api('/evaluations/{name}/plan', { name, ...(isTrial && trialQuery(form.value)) });
  const { data: plan, error } = useQuery({
    queryKey: [planAddress],
    queryFn: () => request('GET', planAddress),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Form of={form} actsForReal>
      {isChanged && (
        <Notice tone="unsure">
          {t('Your unsaved changes are not part of this. Save first to include them.')}
        </Notice>
      )}
      {isTrial && <Terms />}
      <Failure of={error} />
      <Warnings of={plan?.trialWarningsData} />
      {plan ? <PlanTable plan={plan} /> : !error && <Loading />}
      <Folded title={t('More settings')}>
        <Columns>
          <NumberField at="repeat" label={t('Repeats')} placeholder="1" />
          <NumberField at="concurrency" label={t('Attempts at once')} />
          <NumberField at="budget" label={t('Budget')} />
        </Columns>
        <LinesField at="only" label={t('Only these scenarios or tags')} hint={t('One on each line.')} />
      </Folded>
      {plan && (
        <Submit icon={Play} label={t('Start')}>
          {!form.value.only && (
            <span className="text-muted">{t('{{count}} scenarios', { count: plan.scenarioCount })}</span>
          )}
        </Submit>
      )}
    </Form>
  );
}

function Terms(): ReactNode {
  const { value: { model: _model, agent: _agent, ...rest } = {}, set } = useField<Draft>();
  const [models, agents] = [useAll('/models'), useAll('/agents')];
  const differsBy = rest.differsBy as 'model' | 'agent';
  return (
    <>
      <Radios
        label={t('The candidate is')}
        options={phrased({ model: 'The same agent on another model', agent: 'Another agent' })}
        value={differsBy}
        onChange={(chosen) => set({ ...rest, differsBy: chosen })}
      />
      <Columns>
        <SelectField
          at={differsBy}
          label={t('Candidate')}
          options={named(differsBy === 'model' ? models : agents)}
        />
        <NumberField
          at="margin"
          scale={0.01}
          label={t('Margin')}
          hint={t('The points of pass rate that you can afford to lose.')}
        />
      </Columns>
    </>
  );
}

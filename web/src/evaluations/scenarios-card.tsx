import { ChevronRight, Copy, FileSpreadsheet, MessagesSquare, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ScenarioView } from '../../../src/definitions/api/entries.ts';
import { OwnFaults } from '../form/field.tsx';
import { RemoveButton } from '../form/list-field.tsx';
import { IfEditable, Scope, useField } from '../form/scope.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { useSearch } from '../ui/search.tsx';
import { Boundary, Empty } from '../ui/states.tsx';
import { More, useSome } from '../ui/table.tsx';
import { t } from '../words/t.ts';
import { ImportForm, withFreeNames } from './import-form.tsx';
import { ScenarioFields } from './scenario-fields.tsx';

const openingOf = ({ steps, user }: ScenarioView): string => steps?.[0]?.say ?? user?.goal ?? '';

export function ScenariosCard(): ReactNode {
  const { value: scenarios = [], faults, set } = useField<ScenarioView[]>('scenarios');
  const [open, setOpen] = useState<number>();
  const faulty = new Set(faults.map(({ path }) => path[1]));
  const [found, search] = useSearch(
    [...scenarios.entries()],
    ([, each]) => `${each.name} ${openingOf(each)} ${each.tags}`,
  );
  const some = useSome(found, 50);
  // A scenario that is open or has a fault is always shown, even past the end of the page.
  const inSight = new Set([...some.items.map(([index]) => index), open, ...faulty]);

  function insert(index: number, scenario: ScenarioView): void {
    set(scenarios.toSpliced(index, 0, scenario));
    setOpen(index);
  }

  function remove(index: number): void {
    set(scenarios.toSpliced(index, 1));
    setOpen(undefined);
  }

  const additions = (
    <IfEditable>
      <DialogButton wide icon={FileSpreadsheet} label={t('Import a spreadsheet')}>
        {(close) => (
          <ImportForm
            existing={scenarios}
            onImport={(all) => {
              set(all);
              close();
            }}
          />
        )}
      </DialogButton>
      <Button icon={Plus} onClick={() => insert(scenarios.length, { steps: [{}] })}>
        {t('Add a scenario')}
      </Button>
    </IfEditable>
  );
  return (
    <Card
      flush
      title={t('Scenarios')}
      text={t('{{count}} scenarios', { count: scenarios.length })}
      actions={
        <>
          {search}
          {additions}
        </>
      }
    >
      {scenarios.length === 0 && (
        <Empty
          icon={MessagesSquare}
          title={t('No scenarios')}
          text={t('Write test conversations, or import a spreadsheet.')}
        />
      )}
      <div className="divide-y">
        {[...scenarios.entries()]
          .filter(([index]) => inSight.has(index))
          .map(([index, scenario]) => (
            <div key={index}>
              <div className="flex items-center gap-1 pr-3">
                <button
                  type="button"
                  aria-expanded={index === open}
                  onClick={() => setOpen(index === open ? undefined : index)}
                  className="flex flex-1 items-center gap-2 px-4 py-2.5 text-left aria-expanded:[&>svg]:rotate-90"
                >
                  <ChevronRight className="text-muted" />
                  <span className="flex-1">
                    <span className="block truncate font-medium">{scenario.name ?? t('New scenario')}</span>
                    <span className="block truncate text-muted text-xs">{openingOf(scenario)}</span>
                  </span>
                  {faulty.has(index) && <Badge tone="bad">{t('Needs correcting')}</Badge>}
                </button>
                <IfEditable>
                  <IconButton
                    icon={Copy}
                    label={t('Duplicate')}
                    onClick={() => insert(index + 1, withFreeNames([scenario], scenarios)[0] ?? scenario)}
                  />
                  <RemoveButton onClick={() => remove(index)} />
                </IfEditable>
              </div>
              {index === open && (
                <div className="space-y-4 px-4 pb-4">
                  <Scope at={['scenarios', index]}>
                    <Boundary>
                      <ScenarioFields />
                    </Boundary>
                  </Scope>
                </div>
              )}
            </div>
          ))}
      </div>
      <More of={some} />
      <div className="px-4 pb-3 empty:hidden">
        <OwnFaults at="scenarios" />
      </div>
    </Card>
  );
}

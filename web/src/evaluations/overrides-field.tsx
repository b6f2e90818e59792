import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { named, Select } from '../form/choice-fields.tsx';
import { type Draft, withValue } from '../form/draft.ts';
import { IfEditable, useField } from '../form/scope.tsx';
import { SimulationControl } from '../simulation/simulation-control.tsx';
import { useTools } from '../tools/choices.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Panel } from '../ui/card.tsx';
import { t } from '../words/t.ts';

/** An evaluation's, or one scenario's, own simulated versions. */
export function OverridesField(): ReactNode {
  const { value: overrides = {}, set } = useField<Draft>('simulations');
  const tools = useTools();
  const [chosen, choose] = useState('');
  const put = (tool: string, simulation: Draft | undefined): void =>
    set(withValue(overrides, [tool], simulation) as Draft);

  function add(): void {
    put(chosen, { type: 'fixed', text: '' });
    choose('');
  }

  return (
    <>
      {Object.keys(overrides).map((name) => (
        <Panel
          key={name}
          title={name}
          actions={
            <IfEditable>
              <IconButton icon={Trash2} label={t('Remove')} onClick={() => put(name, undefined)} />
            </IfEditable>
          }
        >
          <SimulationControl
            at={['simulations', name]}
            place="override"
            name={name}
            isDatabase={tools.some(({ tool, type }) => tool === name && type === 'sql')}
          />
        </Panel>
      ))}
      <IfEditable>
        <div className="flex flex-wrap items-end gap-2">
          <div className="flex-1 basis-48">
            <Select
              label={t('Tool to override')}
              options={named(tools.map(({ tool }) => tool).filter((tool) => !Object.hasOwn(overrides, tool)))}
              value={chosen}
              onChange={choose}
            />
          </div>
          <Button icon={Plus} disabled={!chosen} onClick={add}>
            {t('Add an override')}
          </Button>
        </div>
      </IfEditable>
    </>
  );
}

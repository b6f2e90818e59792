import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { RunRow } from '../api/types.ts';
import { percent, shortMoment } from '../words/format.ts';
import { t } from '../words/t.ts';

const ACTION = 'var(--color-action)';
const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--color-muted)', fontSize: 12 } };
const TOOLTIP = { background: 'var(--color-surface)', borderColor: 'var(--color-line)', borderRadius: 8 };

/** `runs` are newest first. The band is each one's 95% interval. */
export default function PassRateChart({ runs }: { runs: RunRow[] }): ReactNode {
  const navigate = useNavigate();
  const points = runs.map(({ id, startedAt, summary }) => ({ id, startedAt, ...summary })).toReversed();
  return (
    <ComposedChart
      responsive
      className="h-56 w-full"
      aria-label={t('Pass rate over time')}
      data={points}
      margin={{ top: 8, right: 16 }}
      onClick={({ activeIndex }) =>
        activeIndex != null && navigate(`/runs/${points[Number(activeIndex)]?.id}`)
      }
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis {...AXIS} dataKey="startedAt" tickFormatter={shortMoment} minTickGap={40} />
      <YAxis {...AXIS} domain={[0, 1]} tickFormatter={percent} width={52} />
      <Tooltip
        contentStyle={TOOLTIP}
        itemStyle={{ color: 'var(--color-ink)' }}
        labelFormatter={(time) => shortMoment(String(time))}
        formatter={(value) => [value].flat().map(Number).map(percent).join(' – ')}
      />
      <Area
        dataKey="interval"
        name={t('95% interval')}
        stroke="none"
        fill={ACTION}
        fillOpacity={0.12}
        activeDot={false}
        isAnimationActive={false}
      />
      <Line
        dataKey="passRate"
        name={t('Pass rate')}
        stroke={ACTION}
        strokeWidth={2}
        dot={{ fill: ACTION }}
        isAnimationActive={false}
      />
    </ComposedChart>
  );
}

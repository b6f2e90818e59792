import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { RunRow } from '../../../src/definitions/api/runs.ts';
import { passRateRange } from '../../../src/definitions/pass-rate.ts';
import { percent, shortMoment } from '../words/format.ts';
import { t } from '../words/t.ts';
import { rateText } from './views/rates.ts';

interface Point extends Pick<RunRow, 'id' | 'startedAt'> {
  least: number;
  band: [number, number];
  text: string;
}

const ACTION = 'var(--color-action)';
const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--color-muted)', fontSize: 12 } };
const TOOLTIP = { background: 'var(--color-surface)', borderColor: 'var(--color-line)', borderRadius: 8 };

/** The line goes through the rate that is certain. The band is the 95% interval, and all that errors leave open. */
function pointOf({ id, startedAt, summary }: RunRow): Point {
  const [least, most] = passRateRange(summary);
  const [from, to] = summary.interval;
  return { id, startedAt, least, band: [Math.min(from, least), Math.max(to, most)], text: rateText(summary) };
}

/** `runs` are newest first. */
export default function PassRateChart({ runs }: { runs: RunRow[] }): ReactNode {
  const navigate = useNavigate();
  const points = runs.map(pointOf).toReversed();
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
        formatter={(value, _name, { payload }) =>
          Array.isArray(value) ? value.map(Number).map(percent).join(' – ') : (payload as Point).text
        }
      />
      <Area
        dataKey="band"
        name={t('Plausible')}
        stroke="none"
        fill={ACTION}
        fillOpacity={0.12}
        activeDot={false}
        isAnimationActive={false}
      />
      <Line
        dataKey="least"
        name={t('Pass rate')}
        stroke={ACTION}
        strokeWidth={2}
        dot={{ fill: ACTION }}
        isAnimationActive={false}
      />
    </ComposedChart>
  );
}

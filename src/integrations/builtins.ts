import type { Tool } from '../agent/tool.ts';
import type { BuiltinName } from '../definitions/builtins.ts';
import { isObject } from '../definitions/json.ts';
import type { JsonSchema } from '../definitions/values.ts';
import { calculate } from './calculator.ts';
import { clockNow, timeIn } from './current-time.ts';

export interface Builtin {
  description: string;
  input?: JsonSchema;
  readOnly: boolean;
  execute: Tool['execute'];
}

export const builtinTools: Record<BuiltinName, Builtin> = {
  calculator: {
    description: 'Work out an arithmetic expression, such as (12.5 + 3) * 4 or round(sqrt(2), 3).',
    readOnly: true,
    execute: (expression) => calculate(String(expression)),
  },
  current_time: {
    description: 'Give the current date and time.',
    input: {
      type: 'object',
      properties: { timeZone: { type: 'string', description: 'Such as Europe/Madrid. UTC if left out.' } },
    },
    readOnly: true,
    execute(input, { scope }) {
      const timeZone = isObject(input) && typeof input.timeZone === 'string' ? input.timeZone : undefined;
      return timeIn(scope.now ?? clockNow(), timeZone);
    },
  },
};

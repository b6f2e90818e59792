import { expect, test } from 'vitest';
import * as z from 'zod';
import { evaluation } from './evaluation.ts';
import { anyAgent } from './project.ts';
import { reference, referencesIn } from './references.ts';

const found = (schema, definition) =>
  referencesIn(schema, definition).map(({ role, name, path, overrides }) =>
    [role, name, path.join('.'), overrides].filter(Boolean).join(' '),
  );

test('the mark is all that a new block needs, however deep it is nested', () => {
  const block = z.discriminatedUnion('type', [
    z.object({ type: z.literal('call'), tool: reference('use').describe('It is called.') }),
    z.object({ type: z.literal('note'), tool: z.string() }),
    z.object({ type: z.literal('repeat'), body: z.array(z.lazy(() => block)).default([]) }),
  ]);
  const inner = { type: 'repeat', body: [{ type: 'call', tool: 'refund' }] };
  const outer = { type: 'repeat', body: [{ type: 'note', tool: 'hammer' }, inner] };
  expect(found(block, outer)).toEqual(['use refund body.1.body.0.tool']);
});

test('the model of an outside agent is not a reference', () => {
  const agent = { model: 'main', tools: ['refund'] };
  expect(found(anyAgent, agent)).toEqual(['models main model', 'use refund tools.0']);
  expect(found(anyAgent, { ...agent, type: 'external' })).toEqual(['use refund tools.0']);
});

test('what an override names is known to be for the overridden tool', () => {
  const scenarios = [{ simulations: { refund: { type: 'tool', tool: 'staging' } } }];
  expect(found(evaluation, { scenarios })).toEqual([
    'subject refund scenarios.0.simulations.refund',
    'target staging scenarios.0.simulations.refund.tool refund',
  ]);
});

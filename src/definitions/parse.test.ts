import { expect, test } from 'vitest';
import { reasonOf } from './errors.ts';
import { scenario } from './evaluation.ts';
import { parse } from './parse.ts';
import { inLanguage } from './reason.ts';

function faultsInSpanish(step) {
  try {
    return parse(scenario, { name: 'one', steps: [step] });
  } catch (error) {
    return inLanguage('es', reasonOf(error));
  }
}

test.each([
  [{ sya: 'Hola' }, 'steps[0].sya: La clave "sya" no existe. ¿Querías decir "say"?'],
  [
    { say: 'Hola', expect: [5] },
    'steps[0].expect[0]: Se esperaba un conjunto de ajustes (clave: valor), pero hay 5.',
  ],
  [{ say: 'Hola', expect: [{ maxCalls: -1 }] }, 'steps[0].expect[0].maxCalls: Debe ser al menos 0.'],
  [{ say: 'Hola', expect: [{ matches: '(' }] }, expect.stringContaining('/(/: falta cerrar un paréntesis.')],
])('the fault in %j is said once, and wholly in Spanish', (step, said) => {
  expect(faultsInSpanish(step)).toEqual(said);
});

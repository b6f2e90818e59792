/** Why a check passed or failed, and why an attempt could not be made. */
import { defineMessages } from './template.ts';

export const checks = defineMessages({
  'checks.contains': { en: 'The answer contains {texts: and }.', es: 'La respuesta contiene {texts: y }.' },
  'checks.expectedContains': {
    en: 'Expected the answer to contain {texts: and }, but it was {answer}.',
    es: 'Se esperaba que la respuesta contuviera {texts: y }, pero fue {answer}.',
  },
  'checks.notContains': {
    en: 'The answer does not contain {texts: or }.',
    es: 'La respuesta no contiene {texts: ni }.',
  },
  'checks.expectedNotContains': {
    en: 'Expected the answer not to contain {texts: or }, but it was {answer}.',
    es: 'Se esperaba que la respuesta no contuviera {texts: ni }, pero fue {answer}.',
  },
  'checks.equals': { en: 'The answer is {texts}.', es: 'La respuesta es {texts}.' },
  'checks.expectedEquals': {
    en: 'Expected the answer to be {texts}, but it was {answer}.',
    es: 'Se esperaba que la respuesta fuera {texts}, pero fue {answer}.',
  },
  'checks.matches': { en: 'The answer matches {texts}.', es: 'La respuesta cumple {texts}.' },
  'checks.expectedMatches': {
    en: 'Expected the answer to match {texts}, but it was {answer}.',
    es: 'Se esperaba que la respuesta cumpliera {texts}, pero fue {answer}.',
  },
  'checks.fitsSchema': { en: 'The answer fits the schema.', es: 'La respuesta cumple el esquema.' },
  'checks.expectedSchema': {
    en: 'Expected the answer to fit the schema, but {fault}: {answer}.',
    es: 'Se esperaba que la respuesta cumpliera el esquema, pero {fault}: {answer}.',
  },
  'checks.expectedAnswer': { en: 'Expected an answer.', es: 'Se esperaba una respuesta.' },

  // {manner} is a list of the four entries after these.
  'checks.called': { en: '"{tool}" was called{manner:}.', es: 'Se llamó a "{tool}"{manner:}.' },
  'checks.notCalled': { en: '"{tool}" was not called{manner:}.', es: 'No se llamó a "{tool}"{manner:}.' },
  'checks.expectedCalled': {
    en: 'Expected "{tool}" to be called{manner:}, but {fact}.',
    es: 'Se esperaba que se llamara a "{tool}"{manner:}, pero {fact}.',
  },
  'checks.expectedNotCalled': {
    en: 'Expected "{tool}" not to be called{manner:}, but {fact}.',
    es: 'No se esperaba ninguna llamada a "{tool}"{manner:}, pero {fact}.',
  },
  'checks.successfully': { en: ' successfully', es: ' con éxito' },
  'checks.unsuccessfully': { en: ' unsuccessfully', es: ' sin éxito' },
  'checks.withInput': { en: ' with {input}', es: ' con {input}' },
  'checks.times': { en: ' {count} {count:time|times}', es: ' {count} {count:vez|veces}' },
  'checks.inOrder': { en: 'Called {tools:, then }.', es: 'Se llamó a {tools: y luego a }.' },
  'checks.expectedOrder': {
    en: 'Expected {tools:, then }, but {fact}.',
    es: 'Se esperaba {tools: y luego }, pero {fact}.',
  },
  'checks.withinMaxCalls': {
    en: 'It made {count} {count:call|calls}, within the limit of {most}.',
    es: 'Hizo {count} {count:llamada|llamadas}, dentro del límite de {most}.',
  },
  'checks.overMaxCalls': {
    en: 'Expected at most {most} {most:call|calls}, but it made {count} {count:call|calls}: {names}.',
    es: 'El máximo era {most} {most:llamada|llamadas}, pero hizo {count} {count:llamada|llamadas}: {names}.',
  },

  // Each of these can be the {fact} of a failed check.
  'checks.noCalls': { en: 'no tool was called', es: 'no se llamó a ninguna herramienta' },
  'checks.callsWere': { en: 'the calls were: {names}', es: 'las llamadas fueron: {names}' },
  'checks.calledWith': {
    en: 'it was called {count} {count:time|times}, with {inputs: and }',
    es: 'se llamó {count} {count:vez|veces}, con {inputs: y }',
  },
  'checks.andFailedCalls': { en: '{fact}. Failed calls: {count}', es: '{fact}. Llamadas fallidas: {count}' },
  'checks.andRejected': { en: '{fact}. {rejected}', es: '{fact}, y {rejected}' },
  'checks.rejectedCallsTo': {
    en: '{count} {count:call|calls} to "{tool}" {count:was|were} rejected',
    es: 'se {count:rechazó|rechazaron} {count} {count:llamada|llamadas} a "{tool}"',
  },
  'checks.rejectedCalls': {
    en: '{count} {count:call was|calls were} rejected',
    es: 'se {count:rechazó|rechazaron} {count} {count:llamada|llamadas}',
  },
  'checks.rejectedReplies': {
    en: '{count} {count:reply was|replies were} rejected',
    es: 'se {count:rechazó|rechazaron} {count} {count:respuesta|respuestas}',
  },

  'checks.alsoRejected': { en: '{rejected}.', es: 'Además, {rejected}.' },
  'checks.modelWrote': { en: 'The model wrote {input}.', es: 'El modelo escribió {input}.' },
  'checks.quotingRejection': { en: '{failure} {quotation}', es: '{failure} {quotation}' },

  'checks.nothingToJudge': {
    en: 'There was no answer to judge by {rubric}.',
    es: 'No hubo respuesta que juzgar según {rubric}.',
  },
  'checks.noJudge': {
    en: 'The evaluation has no "judgeModel".',
    es: 'La evaluación no tiene un modelo juez.',
  },
  'checks.noVerdict': {
    en: 'The judge gave no readable verdict: {reply}.',
    es: 'El juez no dio un veredicto legible: {reply}.',
  },
  'checks.byScript': { en: 'Labelled by the scripted model', es: 'Etiquetado por el modelo con guion' },
  'checks.byModel': { en: 'Model-labelled by {model}', es: 'Etiquetado por el modelo {model}' },
  'checks.holds': { en: '{label}: {rubric} holds.', es: '{label}: se cumple {rubric}.' },
  'checks.doesNotHold': { en: '{label}: {rubric} does not hold.', es: '{label}: no se cumple {rubric}.' },

  'checks.sqlGave': { en: '{sql} gave {wanted}.', es: '{sql} dio {wanted}.' },
  'checks.sqlGaveOther': {
    en: 'Expected {sql} to give {wanted}, but it gave {rows}.',
    es: 'Se esperaba que {sql} diera {wanted}, pero dio {rows}.',
  },
  'checks.sqlGaveTooMuch': {
    en: 'Expected {sql} to give {wanted}, but it gave more than the limit of {limit}. Narrow it.',
    es: 'Se esperaba que {sql} diera {wanted}, pero superó el límite de {limit}. Acota la consulta.',
  },
  'checks.sqlFailed': {
    en: 'Expected {sql} to give {wanted}, but it could not be run: {cause}',
    es: 'Se esperaba que {sql} diera {wanted}, pero no se pudo ejecutar: {cause}',
  },
  'checks.matchingRows': { en: 'rows that match {pattern}', es: 'filas que coinciden con {pattern}' },
  'checks.someRow': { en: 'at least one row', es: 'al menos una fila' },
  'checks.noRows': { en: 'no rows', es: 'cero filas' },
  'checks.noSandbox': {
    en: 'this attempt has no sandbox. Give a database tool { type: sandbox, seed: … }.',
    es: 'este intento no tiene ninguna copia aislada. Da una a alguna herramienta de base de datos como versión simulada.',
  },
  'checks.severalSandboxes': {
    en: 'this attempt has several sandboxes. Add "tool", with one of: {names}.',
    es: 'este intento tiene varias copias aisladas. Indica la herramienta, entre: {names}.',
  },

  'checks.userFailed': {
    en: 'The simulated user could not play its part. {cause}',
    es: 'El usuario simulado no pudo hacer su papel. {cause}',
  },
  'checks.userGaveNoMessage': { en: 'It gave no message: {reply}.', es: 'No dio ningún mensaje: {reply}.' },
  'checks.userSaidNothing': { en: 'It ended before saying anything.', es: 'Terminó antes de decir nada.' },
  'checks.userStopped': {
    en: 'The simulated user was stopped after {count} {count:step|steps}.',
    es: 'Se detuvo al usuario simulado tras {count} {count:paso|pasos}.',
  },
  'checks.endedBeforeReply': {
    en: 'The attempt ended before the model had replied.',
    es: 'El intento terminó antes de que el modelo respondiera.',
  },
  'checks.interrupted': {
    en: 'This attempt was interrupted after it had begun a real call to "{tool}", which is not read-only. It was not run again, so that the call is not made twice. Check whether that call took effect.',
    es: 'Este intento se interrumpió tras empezar una llamada real a "{tool}", que no es de solo lectura. No se repitió, para no hacer la llamada dos veces. Comprueba si tuvo efecto.',
  },
});

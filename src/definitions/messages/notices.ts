import { defineMessages } from './template.ts';

export const notices = defineMessages({
  'notices.runFailed': {
    en: 'A run of "{evaluation}" could not be carried out.',
    es: 'No se pudo completar una ejecución de "{evaluation}".',
  },
  'notices.attemptsErrored': {
    en: '{errored} of {count} {count:attempt|attempts} of "{evaluation}" could not be run.',
    es: 'No se {errored:pudo|pudieron} ejecutar {errored} de {count} {count:intento|intentos} de "{evaluation}".',
  },
  'notices.scenariosFailed': {
    en: '{count} {count:scenario|scenarios} of "{evaluation}" failed.',
    es: '{count:Falló|Fallaron} {count} {count:escenario|escenarios} de "{evaluation}".',
  },
  'notices.rateFellTo': {
    en: 'The pass rate of "{evaluation}" fell from {from} to {to}.',
    es: 'La tasa de aciertos de "{evaluation}" bajó de {from} a {to}.',
  },
  'notices.rateFell': {
    en: 'The pass rate of "{evaluation}" fell. It was {from}.',
    es: 'La tasa de aciertos de "{evaluation}" bajó. Era de {from}.',
  },
  'notices.why': { en: 'The reason: {why}', es: 'El motivo: {why}' },
  'notices.counts': {
    en: '{passed} passed, {failed} failed, {errored} errored.',
    es: '{passed} {passed:superado|superados}, {failed} {failed:fallido|fallidos}, {errored} con error.',
  },
  'notices.countsAndUnchecked': {
    en: '{passed} passed, {failed} failed, {errored} errored, {unchecked} with no checks.',
    es: '{passed} {passed:superado|superados}, {failed} {failed:fallido|fallidos}, {errored} con error, {unchecked} sin comprobaciones.',
  },
  'notices.passRate': { en: 'Pass rate {rate}.', es: 'Tasa de aciertos de {rate}.' },
  'notices.regressed': {
    en: 'These passed before, and fail now: {names}.',
    es: 'Estos se superaban antes y ahora fallan: {names}.',
  },
  'notices.failing': { en: 'These scenarios fail: {names}.', es: 'Estos escenarios fallan: {names}.' },
  'notices.signature': {
    en: 'Organisation {organisation}, run {id}.',
    es: 'Organización {organisation}, ejecución {id}.',
  },
  'notices.overBudget': { en: 'It stopped at its budget.', es: 'Se detuvo al alcanzar su presupuesto.' },
  'notices.modelFailed': { en: 'A model could not answer.', es: 'Un modelo no pudo responder.' },
  'notices.errorMayQuote': {
    en: 'Only the run shows the error, since it may quote a conversation.',
    es: 'El error solo se muestra en la ejecución, porque puede citar una conversación.',
  },
  'notices.errorWithheld': {
    en: 'Only the run shows the error, since it has a tool that not every builder may read.',
    es: 'El error solo se muestra en la ejecución, porque tiene una herramienta que no todos los constructores pueden leer.',
  },
  'notices.noChannel': {
    en: 'Give a "webhook", an "email", or both.',
    es: 'Indica un webhook, un correo o ambos.',
  },
  'notices.wholeAddress': {
    en: 'Give a whole address, starting with http:// or https://.',
    es: 'Escribe una dirección completa, que empiece por http:// o https://.',
  },
  'notices.noMailServer': {
    en: 'notify.email: no mail can be sent until an admin gives "send_email" a mail server and a sender.',
    es: 'No se podrá enviar correo hasta que un administrador dé a "send_email" un servidor de correo y un remitente.',
  },
  'notices.webhookUnreachable': {
    en: 'The webhook could not be reached: {why}.',
    es: 'No se pudo conectar con el webhook: {why}.',
  },
  'notices.webhookRefused': {
    en: 'The webhook answered HTTP {status}.',
    es: 'El webhook respondió HTTP {status}.',
  },
  'notices.noLongerWanted': {
    en: 'The evaluation no longer asks for this notice.',
    es: 'La evaluación ya no pide este aviso.',
  },
});

/** API tools, the gateway and outside agents. */
import { defineMessages } from './template.ts';

export const integrations = defineMessages({
  'integrations.argumentInHost': {
    en: 'An argument cannot be part of the host. Move it to the path or the query.',
    es: 'Un argumento no puede formar parte del servidor. Muévelo a la ruta o a la consulta.',
  },
  'integrations.giveWholeAddress': {
    en: 'Give a whole address, starting with http:// or https://.',
    es: 'Indica una dirección completa, que empiece por http:// o https://.',
  },
  'integrations.badPathArgument': {
    en: 'The argument "{name}" cannot be empty, "." or "..": it is part of the path.',
    es: 'El argumento "{name}" no puede estar vacío ni ser "." o "..": forma parte de la ruta.',
  },
  'integrations.unusableUrl': {
    en: 'Its "url" cannot be used. {fault}',
    es: 'No se puede usar su "url". {fault}',
  },
  'integrations.fixedArgument': {
    en: 'The argument "{name}" is fixed by the tool, and cannot be given.',
    es: 'La herramienta fija el argumento "{name}", así que no se puede indicar.',
  },
  'integrations.argumentInHeader': {
    en: 'An argument cannot go in a header. Move {placeholder} to the "url".',
    es: 'Un argumento no puede ir en un encabezado. Mueve {placeholder} a la "url".',
  },
  'integrations.noToken': {
    en: 'No token could be had from its "tokenUrl": {cause}',
    es: 'No se pudo obtener un token de su "tokenUrl": {cause}',
  },
  'integrations.tokenUrlNotHttp': {
    en: 'it is not an http:// or https:// address.',
    es: 'no es una dirección http:// ni https://.',
  },
  'integrations.tokenRefused': { en: 'HTTP {status}: {body}', es: 'HTTP {status}: {body}' },
  'integrations.noAccessToken': {
    en: 'its reply has no "access_token".',
    es: 'su respuesta no tiene "access_token".',
  },
  'integrations.apiAnswered': { en: 'The API answered {status}.', es: 'La API respondió {status}.' },
  'integrations.redirectNotFollowed': {
    en: 'It redirects to {location}, which is not followed.',
    es: 'Redirige a {location}, y esa redirección no se sigue.',
  },
  'integrations.requestFailed': {
    en: 'The request to {origin} failed: {cause}.',
    es: 'Falló la solicitud a {origin}: {cause}.',
  },
  'integrations.rehearsalCannotApprove': {
    en: '"{tool}" needs approval, which a rehearsal cannot give.',
    es: '"{tool}" necesita aprobación, y un ensayo no puede darla.',
  },
  'integrations.nobodyToAsk': {
    en: '"{tool}" needs approval, and there is nobody to ask. It was not called.',
    es: '"{tool}" necesita aprobación, y no hay a quién pedírsela. No se llamó.',
  },
  'integrations.stepEnded': {
    en: '"{tool}" was not called: its step has ended.',
    es: 'No se llamó a "{tool}": su paso ha terminado.',
  },
  'integrations.outsideNeverPauses': {
    en: 'An outside agent never pauses, so it has no step to resume.',
    es: 'Un agente externo nunca se pausa, así que no tiene ningún paso que reanudar.',
  },
  'integrations.stepStopped': { en: 'The step was stopped.', es: 'Se detuvo el paso.' },
  'integrations.outsideTimedOut': {
    en: 'The outside agent gave no answer in {ms} ms. Raise its "timeoutMs".',
    es: 'El agente externo no respondió en {ms} ms. Aumenta su "timeoutMs".',
  },
  'integrations.outsideFailed': { en: 'The outside agent {fault}', es: 'El agente externo {fault}' },
  'integrations.outsideCutOff': {
    en: "The outside agent's reply was cut off.",
    es: 'La respuesta del agente externo quedó cortada.',
  },
  'integrations.outsideEmpty': {
    en: "The outside agent's reply was empty.",
    es: 'La respuesta del agente externo estaba vacía.',
  },
  'integrations.itSaid': { en: 'It said: {said}', es: 'Dijo: {said}' },
  'integrations.commandNotStarted': {
    en: '{command} could not be started. Check its "command" and "env": {cause}',
    es: '{command} no se pudo iniciar. Revisa su "command" y su "env": {cause}',
  },
  'integrations.printedTooMuch': {
    en: 'printed over {limit} characters.',
    es: 'imprimió más de {limit} caracteres.',
  },
  'integrations.mustBeHttp': {
    en: 'This must start with http:// or https://.',
    es: 'Esto debe empezar por http:// o https://.',
  },
  'integrations.urlMustBeHttp': {
    en: 'its "url" must start with http:// or https://.',
    es: 'su "url" debe empezar por http:// o https://.',
  },
  'integrations.faultAt': { en: 'at {origin} {fault}', es: 'en {origin} {fault}' },
  'integrations.couldNotAsk': { en: 'could not be asked: {fault}', es: 'no se pudo consultar: {fault}' },
  'integrations.notAsked': { en: 'was not asked: {cause}', es: 'no se consultó: {cause}' },
  'integrations.outsideUnreachable': {
    en: 'could not be reached: {cause}. Check "url", and that it is running.',
    es: 'no está accesible: {cause}. Revisa "url", y que esté en marcha.',
  },
  'integrations.outsideRefused': {
    en: 'answered HTTP {status}. It said: {said}',
    es: 'respondió HTTP {status}. Dijo: {said}',
  },
  'integrations.sentTooMuch': { en: 'sent over {limit} characters.', es: 'envió más de {limit} caracteres.' },
  'integrations.repliedWithCalls': {
    en: 'replied with tool calls. It has to make them itself, at the address in Ensayo-Tools-Url.',
    es: 'respondió con llamadas a herramientas. Tiene que hacerlas él mismo, en la dirección de Ensayo-Tools-Url.',
  },
  'integrations.outsideWrongFormat': {
    en: 'did not answer in its provider\'s format. Check "url". It sent: {sent}',
    es: 'no respondió en el formato de su proveedor. Revisa "url". Envió: {sent}',
  },
});

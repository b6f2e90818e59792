/** Why a model on a server gave no reply. */
import { defineMessages } from './template.ts';

export const models = defineMessages({
  'models.failed': { en: 'The model "{model}" {what}', es: 'El modelo "{model}" {what}' },
  'models.failedAt': {
    en: 'The model "{model}" at {origin} {what}',
    es: 'El modelo "{model}" en {origin} {what}',
  },

  // Each of these can be the {what} above.
  'models.answeredStatus': { en: 'answered HTTP {status}.', es: 'respondió HTTP {status}.' },
  'models.sentError': { en: 'sent an error in its reply.', es: 'envió un error en su respuesta.' },
  'models.itSaid': { en: 'It said: {said}', es: 'Dijo: {said}' },
  'models.notAsked': { en: 'was not asked: {cause}', es: 'no se consultó: {cause}' },
  'models.requestTooLong': {
    en: 'was not asked: the request has about {tokens} tokens, and "contextTokens" is {limit}.',
    es: 'no se consultó: la solicitud tiene unos {tokens} tokens, y "contextTokens" es {limit}.',
  },
  'models.notReached': {
    en: 'could not be reached: {cause}. {advice}',
    es: 'no está accesible: {cause}. {advice}',
  },
  'models.brokeOff': {
    en: 'broke off before its reply ended: {cause}.',
    es: 'se interrumpió antes de terminar su respuesta: {cause}.',
  },
  'models.wrongFormat': {
    en: 'did not answer in its provider\'s format. Check "baseUrl" and "provider". It sent: {sent}',
    es: 'no respondió en el formato de su proveedor. Revisa la dirección y el proveedor. Envió: {sent}',
  },
  'models.notJson': {
    en: 'sent a piece of its reply that is not JSON.',
    es: 'envió una parte de su respuesta que no es JSON.',
  },
  'models.filtered': {
    en: "gave no reply: its provider's content filter stopped it ({finishReason}).",
    es: 'no respondió: lo detuvo el filtro de contenido de su proveedor ({finishReason}).',
  },
  'models.callsTooLong': {
    en: 'sent calls of over {limit} characters.',
    es: 'envió llamadas de más de {limit} caracteres.',
  },
  'models.lineTooLong': {
    en: 'sent a line of over {limit} characters.',
    es: 'envió una línea de más de {limit} caracteres.',
  },
  'models.keepsRefusing': {
    en: 'refused one request {count} times. It may be too large. It {what}',
    es: 'rechazó {count} veces una misma solicitud. Puede que sea demasiado grande. La última vez {what}',
  },
  'models.rateLimited': {
    en: 'is at its rate limit, and lets nothing through. Try again later, or raise "maxRetries". It {what}',
    es: 'ha llegado a su límite de solicitudes y no acepta ninguna. Inténtalo más tarde o aumenta "maxRetries". La última vez {what}',
  },
  'models.otherError': { en: 'failed: {cause}', es: 'falló: {cause}' },

  'models.noEnd': { en: 'the stream has no end', es: 'la transmisión no tiene final' },
  'models.notDone': { en: 'it is not marked as done', es: 'no está marcada como terminada' },
  'models.tooManyBytes': { en: 'it passed {limit} bytes', es: 'superó los {limit} bytes' },
  'models.webPage': { en: 'a web page', es: 'una página web' },

  'models.checkKey': { en: 'Check "apiKey".', es: 'Revisa la clave de API.' },
  'models.checkKeyOrVariable': {
    en: 'Check "apiKey", or {variable}.',
    es: 'Revisa la clave de API, o {variable}.',
  },
  'models.checkModelAndUrl': {
    en: 'Check "model" and "baseUrl".',
    es: 'Revisa el ID del modelo y la dirección.',
  },
  'models.checkUrl': {
    en: 'Check "baseUrl", and that it is running.',
    es: 'Revisa la dirección y que esté en marcha.',
  },
  'models.noQuota': {
    en: 'The account of this "apiKey" has no quota left.',
    es: 'La cuenta de esta clave de API no tiene cuota.',
  },
  'models.raiseTimeout': {
    en: 'If it is only slow, raise "timeoutMs".',
    es: 'Si solo es lento, aumenta "timeoutMs".',
  },
  'models.raiseContext': { en: 'Raise "contextTokens".', es: 'Aumenta "contextTokens".' },
  'models.checkExtraBody': {
    en: 'Check "extraBody": it takes the fields of the Responses API, such as reasoning: { effort: low }.',
    es: 'Revisa "extraBody": lleva los campos de la API Responses, como reasoning: { effort: low }.',
  },
  'models.useCompatible': {
    en: 'For a server that has only chat completions, use the provider "openai-compatible".',
    es: 'Para un servidor que solo tiene chat completions, usa el proveedor "openai-compatible".',
  },
  'models.pullModel': {
    en: 'Check "model", or fetch it with "ollama pull".',
    es: 'Revisa el ID del modelo, o descárgalo con "ollama pull".',
  },
  'models.useXml': {
    en: 'Use "protocol: xml" with this "model".',
    es: 'Usa el protocolo XML con este modelo.',
  },

  'models.noKey': {
    en: 'The model "{model}" has no key. Give it an "apiKey".',
    es: 'El modelo "{model}" no tiene clave. Dale una clave de API.',
  },
  'models.noKeyOrVariable': {
    en: 'The model "{model}" has no key. Set {variable}, or give it an "apiKey".',
    es: 'El modelo "{model}" no tiene clave. Define {variable}, o dale una clave de API.',
  },
  'models.urlNotHttp': {
    en: 'The "baseUrl" of "{model}" must start with http:// or https://.',
    es: 'La dirección de "{model}" debe empezar por http:// o https://.',
  },
  'models.variableNotHttp': {
    en: '{variable}, the "baseUrl" of "{model}" must start with http:// or https://.',
    es: '{variable}, la dirección de "{model}", debe empezar por http:// o https://.',
  },
  'models.noScriptedReply': {
    en: 'The scripted model has no reply for {input}. Add one.',
    es: 'El modelo con guion no tiene respuesta para {input}. Añade una.',
  },
});

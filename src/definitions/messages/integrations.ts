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
});

/** OpenAPI documents, and the actions that are made of them. */
import { defineMessages } from './template.ts';

export const openapi = defineMessages({
  'openapi.skipped': { en: '{operation} was skipped. {cause}', es: 'Se omitió {operation}. {cause}' },
  'openapi.operationNotObject': { en: 'It is not an object.', es: 'No es un objeto.' },
  'openapi.parametersNotList': {
    en: 'Its "parameters" are not a list.',
    es: 'Sus "parameters" no son una lista.',
  },
  'openapi.unnamedParameter': {
    en: 'One of its parameters has no name.',
    es: 'Uno de sus parámetros no tiene nombre.',
  },
  'openapi.parameterMisplaced': {
    en: 'Its parameter {name} cannot be in {place}.',
    es: 'Su parámetro {name} no puede ir en {place}.',
  },
  'openapi.badParameterName': {
    en: '{name} cannot be the name of a {place}.',
    es: '{name} no es un nombre válido en "{place}".',
  },
  'openapi.badStyle': {
    en: 'The style {style} cannot be used in a {place}.',
    es: 'El estilo {style} no se puede usar en "{place}".',
  },
  'openapi.badHeaderValue': {
    en: 'The argument "{name}" is sent as a header, so it must be one line of Latin-1 text.',
    es: 'El argumento "{name}" se envía como encabezado, así que debe ser una sola línea de texto Latin-1.',
  },
  'openapi.refNotAllowed': {
    en: 'It is outside the document. To let it be read, list its folder or address in "allowRefs".',
    es: 'Está fuera del documento. Para que se pueda leer, incluye su carpeta o su dirección en "allowRefs".',
  },
  'openapi.refLoops': { en: 'It leads only to itself.', es: 'Solo lleva a sí misma.' },
  'openapi.refAnchor': {
    en: 'Only a pointer that starts with "#/" is understood.',
    es: 'Solo se entiende un puntero que empiece por "#/".',
  },
  'openapi.refMissing': { en: 'There is nothing there.', es: 'Ahí no hay nada.' },
  'openapi.badRef': {
    en: 'The $ref {reference} cannot be followed. {cause}',
    es: 'No se puede seguir la $ref {reference}. {cause}',
  },
  'openapi.notOpenapi': {
    en: 'It is not an OpenAPI document: it has no "openapi" or "swagger" version.',
    es: 'No es un documento OpenAPI: no tiene versión "openapi" ni "swagger".',
  },
  'openapi.unknownVersion': {
    en: 'Its version is {version}. Ensayo reads OpenAPI 2.0, 3.0 and 3.1.',
    es: 'Su versión es {version}. Ensayo lee OpenAPI 2.0, 3.0 y 3.1.',
  },
  'openapi.noPaths': {
    en: 'It has no "paths", so there is nothing to call.',
    es: 'No tiene "paths", así que no hay nada que llamar.',
  },
  'openapi.refsTooLarge': {
    en: 'What it refers to passes the limit of {files} files or {size}.',
    es: 'Sus referencias superan el límite de {files} archivos o {size}.',
  },
  'openapi.tooLarge': { en: 'It passes the limit of {size}.', es: 'Supera el límite de {size}.' },
  'openapi.notAFile': { en: 'It is not a file.', es: 'No es un archivo.' },
  'openapi.tookTooLong': { en: 'it took over {seconds} s', es: 'tardó más de {seconds} s' },
  'openapi.requestFailed': { en: 'The request failed: {cause}.', es: 'Falló la solicitud: {cause}.' },
  'openapi.needsCredentials': {
    en: 'Its server answered {status}. Give its credentials in "specHeaders".',
    es: 'Su servidor respondió {status}. Indica sus credenciales en "specHeaders".',
  },
  'openapi.serverAnswered': { en: 'Its server answered {status}.', es: 'Su servidor respondió {status}.' },
  'openapi.tooManyRedirects': {
    en: 'It redirects more than {limit} times.',
    es: 'Redirige más de {limit} veces.',
  },
  'openapi.isWebPage': {
    en: 'It is a web page or XML. Give the JSON or YAML document itself.',
    es: 'Es una página web o XML. Indica el propio documento JSON o YAML.',
  },
  'openapi.notJsonOrYaml': {
    en: 'It is not valid JSON or YAML: {cause}.',
    es: 'No es JSON ni YAML válido: {cause}.',
  },
  'openapi.badLine': {
    en: 'It is not valid JSON or YAML at line {line}, {text}: {cause}.',
    es: 'No es JSON ni YAML válido en la línea {line}, {text}: {cause}.',
  },
  'openapi.tooDeep': {
    en: 'It is nested more than {levels} levels deep, or holds itself.',
    es: 'Tiene más de {levels} niveles de anidamiento, o se contiene a sí mismo.',
  },
  'openapi.notAMediaType': { en: 'This is not a media type.', es: 'No es un tipo de contenido.' },
  'openapi.reservedHeader': {
    en: 'No argument can set a header or a cookie of this name.',
    es: 'Ningún argumento puede fijar un encabezado ni una cookie con este nombre.',
  },
  'openapi.pathStart': { en: 'A path starts with "/".', es: 'Una ruta empieza por "/".' },
  'openapi.badSavedRequest': {
    en: 'Its saved request cannot be used. Run "ensayo sync". {cause}',
    es: 'No se puede usar su solicitud guardada. Ejecuta "ensayo sync". {cause}',
  },
  'openapi.unusableBaseUrl': {
    en: 'Its "baseUrl" cannot be used. Give a whole address, starting with http:// or https://.',
    es: 'No se puede usar su "baseUrl". Indica una dirección completa, que empiece por http:// o https://.',
  },
  'openapi.serverNotWhole': {
    en: 'The document\'s server, "{server}", is not a whole address. Set "baseUrl" on the connector.',
    es: 'El servidor del documento, "{server}", no es una dirección completa. Indica la dirección de la API en el conector.',
  },
});

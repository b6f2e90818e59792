/** The built-in tools. */
import { defineMessages } from './template.ts';

export const builtins = defineMessages({
  'builtins.expressionEnds': {
    en: 'The expression ends too soon.',
    es: 'La expresión termina antes de tiempo.',
  },
  'builtins.noCommas': {
    en: 'Write numbers as 1234.5, with no commas.',
    es: 'Escribe los números como 1234.5, sin comas.',
  },
  'builtins.useOperators': {
    en: 'Use numbers, + - * / % ^ and brackets.',
    es: 'Usa números, + - * / % ^ y paréntesis.',
  },
  'builtins.unexpectedToken': {
    en: '{token} is not expected there. {hint}',
    es: 'No se esperaba {token} ahí. {hint}',
  },
  'builtins.percentSign': {
    en: '"%" gives a remainder. Write a percentage as a fraction, such as 0.15.',
    es: '"%" da el resto de una división. Escribe un porcentaje como fracción, por ejemplo 0.15.',
  },
  'builtins.dividesByZero': { en: 'It divides by zero.', es: 'Divide entre cero.' },
  'builtins.expressionTooDeep': {
    en: 'It is nested more than {levels} levels deep.',
    es: 'Tiene más de {levels} niveles de anidamiento.',
  },
  'builtins.whichLogarithm': {
    en: 'Say which logarithm: ln, log10 or log2.',
    es: 'Indica qué logaritmo: ln, log10 o log2.',
  },
  'builtins.wrongValueCount': {
    en: '"{name}" cannot take {count} values. Write numbers with no commas.',
    es: '"{name}" no admite {count} valores. Escribe los números sin comas.',
  },
  'builtins.expressionTooLong': {
    en: 'The expression passes the limit of {limit} characters.',
    es: 'La expresión supera el límite de {limit} caracteres.',
  },
  'builtins.ambiguousCommas': { en: 'Write numbers with no commas.', es: 'Escribe los números sin comas.' },
  'builtins.notARealNumber': {
    en: 'The result is not a real number, or is too large.',
    es: 'El resultado no es un número real, o es demasiado grande.',
  },
  'builtins.notATimeZone': {
    en: '{name} is not a time zone. Give one such as Europe/Madrid, or none.',
    es: '{name} no es una zona horaria. Indica una como Europe/Madrid, o ninguna.',
  },
  'builtins.notSetUp': {
    en: '"{tool}" is not set up. Set {what}: under builtins.{tool} in the project file, or in builtinTool(\'{tool}\', { … }).',
    es: 'Falta configurar "{tool}". Indica {what}: en builtins.{tool} del archivo del proyecto, o en builtinTool(\'{tool}\', { … }).',
  },
  'builtins.refusedRecipient': { en: '{address} ({said})', es: '{address} ({said})' },
  'builtins.recipientsRefused': {
    en: '"send_email" sent nothing. The mail server refused {refusals}.',
    es: '"send_email" no envió nada. El servidor de correo rechazó {refusals}.',
  },
  'builtins.mailSignIn': {
    en: '"send_email" could not sign in: {cause}. Check the settings "user" and "password".',
    es: '"send_email" no pudo iniciar sesión: {cause}. Revisa los ajustes "user" y "password".',
  },
  'builtins.mailServerUnreachable': {
    en: '"send_email" could not reach the mail server at {address}: {cause}.',
    es: '"send_email" no pudo conectar con el servidor de correo en {address}: {cause}.',
  },
  'builtins.mailNotSent': {
    en: '"send_email" sent nothing. {cause}.',
    es: '"send_email" no envió nada. {cause}.',
  },
  'builtins.mailConnectionLost': {
    en: '"send_email" lost its connection ({cause}). The mail may have been sent: do not send it again.',
    es: '"send_email" perdió la conexión ({cause}). Puede que el correo se haya enviado: no lo envíes de nuevo.',
  },
  'builtins.noRecipient': {
    en: 'Give "send_email" an address in "to".',
    es: 'Da a "send_email" una dirección en "to".',
  },
  'builtins.tooManyRecipients': {
    en: '"send_email" takes at most {limit} recipients.',
    es: '"send_email" admite como máximo {limit} destinatarios.',
  },
  'builtins.urlOrHost': {
    en: 'Give either "url", or "host" and "port".',
    es: 'Indica "url", o bien "host" y "port".',
  },
  'builtins.settingFrom': {
    en: '"from" to the address of the sender',
    es: 'en "from" la dirección del remitente',
  },
  'builtins.oneSender': {
    en: 'Give one address, such as help@shop.example or Shop <help@shop.example>.',
    es: 'Indica una sola dirección, como ayuda@tienda.example o Tienda <ayuda@tienda.example>.',
  },
  'builtins.notOneAddress': {
    en: '{text} is not one mail address, so "send_email" sent nothing. Give several as a list.',
    es: '{text} no es una sola dirección de correo, así que "send_email" no envió nada. Si son varias, indícalas en una lista.',
  },
  'builtins.badMailUrl': {
    en: 'Give an address such as smtp://user:password@host:587 or smtps://host. If the password has a sign such as "#", "/" or "%", give it as "password" instead.',
    es: 'Indica una dirección como smtp://usuario:contraseña@servidor:587 o smtps://servidor. Si la contraseña lleva un signo como "#", "/" o "%", indícala en "password".',
  },
  'builtins.trueOrFalse': { en: 'Set "{name}" to true or false.', es: 'Pon "{name}" en true o false.' },
  'builtins.badPort': {
    en: 'Give a whole number from 1 to 65535.',
    es: 'Indica un número entero de 1 a 65535.',
  },
  'builtins.settingMailServer': {
    en: '"url" (smtp://… or smtps://…) or "host", and "from"',
    es: '"url" (smtp://… o smtps://…) o "host", y "from"',
  },
  'builtins.settingLogin': {
    en: 'both "user" and "password", or neither',
    es: '"user" y "password" juntos, o ninguno de los dos',
  },
  'builtins.allowPage': {
    en: 'To let "fetch_page" read it, add it to the setting "allow" of that tool.',
    es: 'Para que "fetch_page" pueda leerla, añádela al ajuste "allow" de esa herramienta.',
  },
  'builtins.pageNotHttp': {
    en: '"fetch_page" cannot read {address}. Give an address that starts with https:// or http://.',
    es: '"fetch_page" no puede leer {address}. Indica una dirección que empiece por https:// o http://.',
  },
  'builtins.hostAlone': {
    en: 'Give a host name or an address alone, such as wiki.internal or 10.0.0.5. Any port is then allowed.',
    es: 'Indica solo un nombre de servidor o una dirección, como wiki.internal o 10.0.0.5. Se permitirá cualquier puerto.',
  },
  'builtins.cannotReadPage': {
    en: '"fetch_page" cannot read {url}: {cause}.',
    es: '"fetch_page" no puede leer {url}: {cause}.',
  },
  'builtins.tooManyRedirects': {
    en: 'it redirects more than {limit} times',
    es: 'redirige más de {limit} veces',
  },
  'builtins.pageUnreachable': {
    en: '"fetch_page" could not reach {origin}: {cause}.',
    es: '"fetch_page" no pudo conectar con {origin}: {cause}.',
  },
  'builtins.badRedirect': {
    en: 'it redirects to {location}, which is not a web address',
    es: 'redirige a {location}, que no es una dirección web',
  },
  'builtins.pageAnswered': { en: 'it answered {status}', es: 'respondió {status}' },
  'builtins.pageNotText': { en: 'it is {type}, not text', es: 'es {type}, no texto' },
  'builtins.pageBroken': { en: 'its content is broken ({cause})', es: 'su contenido está dañado ({cause})' },
  'builtins.pageBinary': { en: 'it is binary, not text', es: 'es binario, no texto' },
  'builtins.checkApiKey': { en: 'Check the setting "apiKey".', es: 'Revisa el ajuste "apiKey".' },
  'builtins.enginesFailed': {
    en: 'SearXNG gave "web_search" no results, and some of its engines failed ({failures}).',
    es: 'SearXNG no dio resultados a "web_search", y algunos de sus motores fallaron ({failures}).',
  },
  'builtins.enableJson': {
    en: 'Add "json" to search.formats in its settings.yml, and restart it.',
    es: 'Añade "json" a search.formats en su settings.yml y reinícialo.',
  },
  'builtins.tavilyPlanLimit': {
    en: 'The limit of the key or its plan is reached. Raise it at Tavily.',
    es: 'Se alcanzó el límite de la clave o de su plan. Auméntalo en Tavily.',
  },
  'builtins.tavilyPaidLimit': {
    en: 'The pay-as-you-go limit is reached. Raise it at Tavily.',
    es: 'Se alcanzó el límite de pago por uso. Auméntalo en Tavily.',
  },
  'builtins.nothingToSearch': {
    en: 'Give "web_search" some words to search for.',
    es: 'Da a "web_search" algunas palabras que buscar.',
  },
  'builtins.settingProvider': {
    en: '"provider" (searxng with "url", or brave or tavily with "apiKey")',
    es: '"provider" (searxng con "url", o brave o tavily con "apiKey")',
  },
  'builtins.settingApiKey': {
    en: '"apiKey" to your key for {service}',
    es: 'en "apiKey" tu clave de {service}',
  },
  'builtins.settingSearchUrl': {
    en: '"url" to the address of {service}',
    es: 'en "url" la dirección de {service}',
  },
  'builtins.unusableSearchUrl': {
    en: 'The setting "url" of "web_search" cannot be used. {fault}',
    es: 'No se puede usar el ajuste "url" de "web_search". {fault}',
  },
  'builtins.notASearchReply': {
    en: 'The reply to "web_search" is not one of {service}. Check the settings "provider" and "url".',
    es: 'La respuesta a "web_search" no es de {service}. Revisa los ajustes "provider" y "url".',
  },
  'builtins.searchUnreachable': {
    en: '"web_search" could not reach {service} at {origin}: {cause}.',
    es: '"web_search" no pudo conectar con {service} en {origin}: {cause}.',
  },
  'builtins.searchRedirects': {
    en: 'It redirects to {location}, which is not followed. Check the setting "url".',
    es: 'Redirige a {location}, y esa redirección no se sigue. Revisa el ajuste "url".',
  },
  'builtins.searchRefused': {
    en: '{service} answered "web_search" with HTTP {status}.',
    es: '{service} respondió a "web_search" con HTTP {status}.',
  },
});

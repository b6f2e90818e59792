/** Why the server refuses a request before any feature has looked at it, and the refusals of the routes themselves. */
import { defineMessages } from './template.ts';

export const requests = defineMessages({
  'requests.malformed': {
    en: 'This is not valid HTTP. Check its address and headers.',
    es: 'Esto no es HTTP válido. Revisa su dirección y sus cabeceras.',
  },
  'requests.headersTooLarge': {
    en: 'The address and headers are larger than the limit of {size} KiB. Send fewer.',
    es: 'La dirección y las cabeceras superan el límite de {size} KiB. Envía menos.',
  },
  'requests.tooSlow': {
    en: 'Send the headers within {headerSeconds} s, and the whole request within {requestSeconds} s.',
    es: 'Envía las cabeceras en {headerSeconds} s como mucho, y la petición entera en {requestSeconds} s.',
  },
  'requests.noSuchRoute': {
    en: 'There is no such route. /api/v1/openapi.json describes them all.',
    es: 'Esa ruta no existe. /api/v1/openapi.json las describe todas.',
  },
  'requests.wrongMethod': {
    en: 'This route does not take {method}. Use: {allowed}.',
    es: 'Esta ruta no admite {method}. Usa: {allowed}.',
  },
  'requests.controlCharacter': {
    en: 'This has a control character in it. Remove that.',
    es: 'Contiene un carácter de control. Quítalo.',
  },
  'requests.bodyTooLarge': {
    en: 'The body is larger than the limit of {size}. Send less at once.',
    es: 'Supera el límite de {size}. Envía menos de una vez.',
  },
  'requests.bodyNotJson': {
    en: 'The body is not valid JSON in UTF-8. Mend it.',
    es: 'El cuerpo de la petición no es JSON válido en UTF-8. Corrígelo.',
  },
  'requests.bodyNotJsonAt': {
    en: 'The body is not valid JSON in UTF-8, at position {position}. Mend it.',
    es: 'El cuerpo de la petición no es JSON válido en UTF-8, en la posición {position}. Corrígelo.',
  },
  'requests.bodyNotText': {
    en: 'The body is not text in UTF-8. Send JSON or text.',
    es: 'El cuerpo de la petición no es texto en UTF-8. Envía JSON o texto.',
  },
  'requests.bodyTooDeep': {
    en: 'The body is nested more than {levels} levels deep. Flatten it.',
    es: 'El cuerpo de la petición tiene más de {levels} niveles de anidamiento. Simplifícalo.',
  },
  'requests.serverFailed': {
    en: 'The server failed. Try again, or give its operator this request id: {id}.',
    es: 'El servidor falló. Inténtalo de nuevo o da a su operador este identificador: {id}.',
  },
  'requests.storeIsDown': {
    en: 'The store cannot be reached. Try again shortly.',
    es: 'No se puede acceder a la base de datos. Inténtalo de nuevo en un momento.',
  },
  'requests.diskIsFull': {
    en: "The store's disk is full. Ask the operator to make room, and try again.",
    es: 'El disco de la base de datos está lleno. Pide al operador que libere espacio e inténtalo de nuevo.',
  },

  'requests.noCredentials': {
    en: 'Sign in, or send an API key in the header "Authorization: Bearer KEY".',
    es: 'Inicia sesión o envía una clave de API en la cabecera "Authorization: Bearer CLAVE".',
  },
  'requests.notSignedIn': {
    en: 'You are not signed in. Sign in first.',
    es: 'No has iniciado sesión. Iníciala primero.',
  },
  'requests.unknownKey': {
    en: 'This API key is not known, or has expired. Ask an admin for a new one.',
    es: 'Esta clave de API no se conoce o ha caducado. Pide una nueva a un administrador.',
  },
  'requests.sessionEnded': {
    en: 'Your session has ended. Sign in again.',
    es: 'Tu sesión ha terminado. Vuelve a iniciarla.',
  },
  'requests.needsSession': {
    en: 'An API key cannot do this. Sign in, and send the cookie in its place.',
    es: 'Una clave de API no puede hacer esto. Inicia sesión y envía la cookie en su lugar.',
  },
  'requests.needsOrganisation': {
    en: 'Beside the cookie, send the header {header} with a name or an id.',
    es: 'Junto a la cookie, envía la cabecera {header} con un nombre o un identificador.',
  },
  'requests.notInOrganisation': {
    en: 'You are in no organisation {name}. GET /api/auth/session lists yours.',
    es: 'No perteneces a ninguna organización {name}. GET /api/auth/session muestra las tuyas.',
  },
  'requests.crossSite': {
    en: 'This request comes from another site. Open {url} itself.',
    es: 'Esta petición viene de otro sitio. Abre directamente {url}.',
  },
  'requests.liveInRehearsal': {
    en: 'This may call real tools, so it refuses a request from a rehearsal (it has the header {header}).',
    es: 'Esto puede llamar a herramientas reales, así que rechaza una petición que viene de un ensayo (lleva la cabecera {header}).',
  },
  'requests.tooManyFromYou': {
    en: 'There have been more than {limit} requests from you in a minute (--rate-limit).',
    es: 'Has hecho más de {limit} peticiones en un minuto (--rate-limit).',
  },
  'requests.tooManyBadCredentials': {
    en: 'There have been more than {limit} requests with bad credentials from your network address in a minute (--rate-limit).',
    es: 'Ha habido más de {limit} peticiones con credenciales incorrectas desde tu dirección de red en un minuto (--rate-limit).',
  },
  'requests.tooManySignIns': {
    en: 'There have been more than {limit} sign-in requests from your network address in a minute (--rate-limit).',
    es: 'Ha habido más de {limit} peticiones de inicio de sesión desde tu dirección de red en un minuto (--rate-limit).',
  },

  'requests.timeWithZone': {
    en: 'Give a time with its zone, such as 2030-01-31T00:00:00Z.',
    es: 'Indica una fecha y hora con su zona, como 2030-01-31T00:00:00Z.',
  },
  'requests.timeHasPassed': {
    en: 'This time has passed. Give a later one.',
    es: 'Ese momento ya ha pasado. Indica uno posterior.',
  },
  'requests.giveTime': {
    en: 'Give a time such as 2030-01-31T09:00:00Z.',
    es: 'Indica una fecha y hora como 2030-01-31T09:00:00Z.',
  },
  'requests.giveSettings': {
    en: 'Give a JSON object of settings.',
    es: 'Indica un objeto JSON con los ajustes.',
  },
  'requests.otherName': {
    en: 'The address names "{name}". Remove this, or save it at the address of its own name.',
    es: 'La dirección nombra a "{name}". Quita este campo o guárdalo en la dirección de su propio nombre.',
  },
  'requests.fileEnding': {
    en: 'Give the name of a file that ends in one of: {endings}.',
    es: 'Elige un archivo que termine en: {endings}.',
  },
  'requests.onlyForTrial': {
    en: 'This is for a trial. Add trial=true, or remove it.',
    es: 'Esto es para una prueba. Añade trial=true o quítalo.',
  },
  'requests.nameCandidate': {
    en: 'Name the candidate, with either "model" or "agent".',
    es: 'Indica el candidato, con "model" o con "agent".',
  },

  'requests.clientTools': {
    en: "An agent calls its own tools, and cannot call the client's. Remove this.",
    es: 'Un agente llama a sus propias herramientas, y no puede llamar a las del cliente. Quita este campo.',
  },
  'requests.textOnly': {
    en: 'An agent takes and gives text alone. Remove this.',
    es: 'Un agente solo recibe y da texto. Quita este campo.',
  },
  'requests.oneAnswer': {
    en: 'An agent gives one answer, since each would make its calls again. Give 1, or remove this.',
    es: 'Un agente da una sola respuesta, porque cada una repetiría sus llamadas. Indica 1 o quita este campo.',
  },
  'requests.useWebSearch': {
    en: 'Give the agent the tool "web_search", and remove this.',
    es: 'Da al agente la herramienta "web_search" y quita este campo.',
  },
  'requests.useOutputSchema': {
    en: 'Give the agent an "outputSchema", and remove this.',
    es: 'Da al agente un "outputSchema" y quita este campo.',
  },
  'requests.noLogProbabilities': {
    en: 'An agent has no log probabilities to give. Remove this.',
    es: 'Un agente no puede dar probabilidades logarítmicas. Quita este campo.',
  },
  'requests.endWithUser': {
    en: "End with a message of the user's that has some text.",
    es: 'Termina con un mensaje del usuario que tenga algo de texto.',
  },
  'requests.awaitingApproval': {
    en: '{error} The call waits in the approvals inbox. Do not ask again: once it is decided, the answer will be at {address}.',
    es: '{error} La llamada espera en la bandeja de aprobaciones. No vuelvas a pedirlo: cuando se decida, la respuesta estará en {address}.',
  },
  'requests.awaitingApprovalAs': {
    en: '{error} The call waits in the approvals inbox as {id}. Do not ask again: once it is decided, the answer will be at {address}.',
    es: '{error} La llamada espera en la bandeja de aprobaciones como {id}. No vuelvas a pedirlo: cuando se decida, la respuesta estará en {address}.',
  },
  'requests.noAnswer': {
    en: 'The agent gave no answer. {error} Its calls are at {address}.',
    es: 'El agente no dio ninguna respuesta. {error} Sus llamadas están en {address}.',
  },
  'requests.answerBrokeOff': {
    en: "The answer broke off, so do not rely on it: the model's reply was cut short, or went on in a way that undid it. The step was stopped, and its calls are at {address}.",
    es: 'La respuesta se interrumpió, así que no te fíes de ella: el modelo se cortó, o siguió de un modo que la anulaba. El paso se detuvo, y sus llamadas están en {address}.',
  },
});

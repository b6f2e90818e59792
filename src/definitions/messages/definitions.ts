import { defineMessages } from './template.ts';

export const definitions = defineMessages({
  'definitions.text': { en: 'text', es: 'un texto' },
  'definitions.number': { en: 'a number', es: 'un número' },
  'definitions.wholeNumber': { en: 'a whole number', es: 'un número entero' },
  'definitions.boolean': { en: 'true or false', es: 'verdadero o falso' },
  'definitions.list': { en: 'a list', es: 'una lista' },
  'definitions.settings': {
    en: 'a set of settings (key: value)',
    es: 'un conjunto de ajustes (clave: valor)',
  },
  'definitions.names': { en: 'a set of names (name: value)', es: 'un conjunto de nombres (nombre: valor)' },
  'definitions.function': { en: 'a function', es: 'una función' },

  'definitions.unknownKey': { en: 'Unknown key {key}. {advice}', es: 'La clave {key} no existe. {advice}' },
  'definitions.required': { en: 'This is required.', es: 'Es obligatorio.' },
  'definitions.requiredType': {
    en: 'This is required. Give {wanted}.',
    es: 'Es obligatorio. Indica {wanted}.',
  },
  'definitions.requiredChoice': {
    en: 'This is required. Choose one of: {names}.',
    es: 'Es obligatorio. Elige entre: {names}.',
  },
  'definitions.nullValue': {
    en: 'This is empty. Give {wanted}, or remove it.',
    es: 'Está vacío. Indica {wanted} o quítalo.',
  },
  'definitions.wrongType': {
    en: 'Expected {wanted}, but found {found}.',
    es: 'Se esperaba {wanted}, pero hay {found}.',
  },
  'definitions.unknownChoice': {
    en: '{found} is not known here. {advice}',
    es: 'Aquí no se conoce {found}. {advice}',
  },
  'definitions.empty': { en: 'This cannot be empty.', es: 'No puede estar vacío.' },
  'definitions.atLeast': { en: 'This must be at least {limit}.', es: 'Debe ser al menos {limit}.' },
  'definitions.moreThan': { en: 'This must be more than {limit}.', es: 'Debe ser mayor que {limit}.' },
  'definitions.atMost': { en: 'This must be at most {limit}.', es: 'Debe ser como máximo {limit}.' },
  'definitions.lessThan': { en: 'This must be less than {limit}.', es: 'Debe ser menor que {limit}.' },
  'definitions.wrongPattern': {
    en: 'This must match the pattern {pattern}.',
    es: 'Debe cumplir el patrón {pattern}.',
  },
  'definitions.wrongFormat': {
    en: 'This must have the format "{format}".',
    es: 'Debe tener el formato "{format}".',
  },
  'definitions.notValid': { en: 'This is not valid.', es: 'No es válido.' },
  'definitions.codeOnly': {
    en: 'This must be given in code.',
    es: 'Esto solo se puede indicar desde el código.',
  },
  'definitions.exactlyOne': {
    en: 'Give exactly one of: {keys}.',
    es: 'Indica exactamente uno de estos: {keys}.',
  },
  'definitions.goesWith': { en: 'This goes with "{key}". Remove it.', es: 'Esto va con "{key}". Quítalo.' },
  'definitions.laterFormat': {
    en: 'This Ensayo reads format {format}. A later format needs a later Ensayo.',
    es: 'Este Ensayo lee el formato {format}. Un formato posterior necesita un Ensayo más reciente.',
  },
  'definitions.pendingFormat': {
    en: 'This Ensayo resumes format {format} alone.',
    es: 'Este Ensayo solo reanuda el formato {format}.',
  },

  'definitions.label': {
    en: 'Use 1 to 200 characters on one line, with no space at either end.',
    es: 'Usa de 1 a 200 caracteres en una línea, sin espacios en los extremos.',
  },
  'definitions.identifier': {
    en: 'Use up to {most} letters, digits, "_" and "-", starting with a letter.',
    es: 'Usa hasta {most} letras sin tilde, cifras, "_" y "-", empezando por una letra.',
  },
  'definitions.tooLong': { en: 'Give at most {most} characters.', es: 'Usa como máximo {most} caracteres.' },
  'definitions.variableWithEquals': {
    en: 'The name of a variable has no "=".',
    es: 'El nombre de una variable no lleva "=".',
  },
  'definitions.variableName': {
    en: 'The name of a variable has no spaces or "=".',
    es: 'El nombre de una variable no lleva espacios ni "=".',
  },
  'definitions.headerName': {
    en: 'A header name has no spaces or colons.',
    es: 'El nombre de una cabecera no lleva espacios ni dos puntos.',
  },
  'definitions.httpMethod': {
    en: 'Give a method such as GET or POST.',
    es: 'Indica un método como GET o POST.',
  },
  'definitions.mailAddress': {
    en: 'Give one mail address.',
    es: 'Escribe una sola dirección de correo en cada línea.',
  },
  'definitions.schedule': {
    en: 'Give "nightly", or { cron, timeZone }.',
    es: 'Indica "nightly" o { cron, timeZone }.',
  },
  'definitions.notFinite': {
    en: '{number} is not a number that JSON can hold. Give another number or, if it is text, put it in quotes.',
    es: '{number} no es un número que JSON admita. Indica otro número o, si es un texto, ponlo entre comillas.',
  },
  'definitions.tooDeep': {
    en: 'This is circular, or nested more than {levels} levels deep.',
    es: 'Es circular o tiene más de {levels} niveles de anidamiento.',
  },
  'definitions.noTools': {
    en: 'An agent needs at least one tool. Add one to "tools".',
    es: 'Un agente necesita al menos una herramienta. Marca una.',
  },

  'definitions.badRegex': {
    en: 'Invalid regular expression: {regex}: {cause}. Put "\\" before a character that is meant literally.',
    es: 'Expresión regular no válida: {regex}: {cause}. Pon "\\" delante de un carácter que deba tomarse literalmente.',
  },
  'definitions.regexOpenGroup': { en: 'Unterminated group', es: 'falta cerrar un paréntesis' },
  'definitions.regexStrayBracket': { en: "Unmatched ')'", es: "sobra un ')'" },
  'definitions.regexOpenClass': { en: 'Unterminated character class', es: 'falta cerrar un corchete' },
  'definitions.regexNothingToRepeat': { en: 'Nothing to repeat', es: 'no hay nada que repetir' },
  'definitions.regexBadGroup': { en: 'Invalid group', es: 'hay un grupo no válido' },
  'definitions.regexBadRange': {
    en: 'Range out of order in character class',
    es: 'hay un rango de caracteres al revés',
  },
  'definitions.regexEndsInBackslash': { en: '\\ at end of pattern', es: 'termina en \\' },

  'definitions.responseTooLarge': {
    en: 'This is {bytes} bytes; the limit is 64 KiB ({limit}). Shorten it.',
    es: 'Ocupa {bytes} bytes y el límite es 64 KiB ({limit}). Acórtala.',
  },
  'definitions.responseNotJson': {
    en: 'Give an object or a list, or use "text".',
    es: 'Escribe un objeto o una lista, o elige "Texto".',
  },
  'definitions.overrideIsNone': {
    en: 'An override cannot take a simulated version away. Give another one, or remove this entry.',
    es: 'Una excepción no puede quitar una versión simulada. Indica otra o quita esta excepción.',
  },

  'definitions.patternEmpty': {
    en: 'This is empty. Say which inputs it means, or remove it.',
    es: 'Está vacío. Indica a qué entradas se refiere o quítalo.',
  },
  'definitions.patternNotJson': {
    en: 'A pattern holds only JSON. Write a date as text, and a regular expression as { $matches: TEXT }.',
    es: 'Un patrón solo contiene JSON. Escribe una fecha como texto, y una expresión regular como { $matches: TEXTO }.',
  },
  'definitions.giveBound': { en: 'Give a number or text.', es: 'Indica un número o un texto.' },
  'definitions.giveRegex': { en: 'Give a regular expression.', es: 'Indica una expresión regular.' },
  'definitions.giveList': { en: 'Give a list.', es: 'Indica una lista.' },

  'definitions.giveRows': {
    en: 'Give a list of rows, or { $contains: ROW }.',
    es: 'Indica una lista de filas o { $contains: FILA }.',
  },
  'definitions.noCheck': {
    en: 'Name what to check: {kinds}.',
    es: 'Completa esta comprobación o quítala. Puede ser: {kinds}.',
  },
  'definitions.twoChecks': {
    en: '"{kind}" and "{second}" are two checks. Give each its own item.',
    es: '"{kind}" y "{second}" son dos comprobaciones. Pon cada una por separado.',
  },
  'definitions.rowsAndEquals': {
    en: 'Give "rows" or "equals", not both.',
    es: 'Indica el valor o las filas, no ambos.',
  },
  'definitions.keyNotForCheck': {
    en: '"{key}" does not go with "{kind}".',
    es: '"{key}" no va con "{kind}".',
  },

  'definitions.ambiguousDate': {
    en: '"{text}" may have the day or the month first.',
    es: 'En "{text}" puede ir primero el día o el mes.',
  },
  'definitions.notADate': {
    en: '"{text}" is not a certain date.',
    es: '"{text}" no es una fecha inequívoca.',
  },
  'definitions.writeYearFirst': {
    en: 'Write the year first: 2026-03-31 or 2026-03-31T09:30Z.',
    es: 'Escribe primero el año: 2026-03-31 o 2026-03-31T09:30Z.',
  },
  'definitions.noSteps': {
    en: 'This is required. Give a list of steps, or a simulated "user".',
    es: 'Añade pasos o un usuario simulado.',
  },
  'definitions.stepsAndUser': {
    en: 'Give "steps" or a simulated "user", not both.',
    es: 'Indica pasos o un usuario simulado, no ambos.',
  },
  'definitions.checksOutsideStep': {
    en: 'Put these checks in the step that they are about.',
    es: 'Pon estas comprobaciones en el paso al que se refieren.',
  },

  'definitions.unknownKeyword': {
    en: 'JSON Schema has no keyword {keyword}. {advice} Start a note of your own with "x-".',
    es: 'JSON Schema no tiene la palabra clave {keyword}. {advice} Empieza una nota propia con "x-".',
  },
  'definitions.fieldsUnderProperties': {
    en: 'Put fields under "properties".',
    es: 'Pon los campos dentro de "properties".',
  },

  'definitions.nodeName': {
    en: 'Use letters, digits, "_" and "-", starting with a letter.',
    es: 'Usa letras sin tilde, cifras, "_" y "-", empezando por una letra.',
  },
  'definitions.nodeNamedInput': {
    en: '{placeholder} is the input of the flow. Give this node another name.',
    es: '{placeholder} es la entrada del flujo. Ponle otro nombre a este nodo.',
  },
  'definitions.placeholderInKey': {
    en: 'A placeholder cannot stand in the name of an argument.',
    es: 'El nombre de un argumento no puede llevar un marcador.',
  },
  'definitions.brokenPlaceholder': {
    en: "{placeholder} cannot be filled in. Between braces, write a node's name and then any fields, each after a dot. Double a brace that is text.",
    es: '{placeholder} no se puede rellenar. Entre llaves, escribe el nombre de un nodo y luego sus campos, cada uno tras un punto. Duplica una llave que sea texto.',
  },
  'definitions.missingField': { en: '"{node}" has no "{field}".', es: '"{node}" no tiene "{field}".' },
});

/** What is wrong with a pattern on a tool's input: a check's `with`, or a rule's `when`. */
import { defineMessages } from './template.ts';

export const patterns = defineMessages({
  'patterns.neverMatches': {
    en: 'No call could match this. {cause}',
    es: 'Ninguna llamada podría encajar con esto. {cause}',
  },
  'patterns.wrongType': {
    en: 'Expected {types: or }, but found {found}.',
    es: 'Se esperaba {types: o }, pero hay {found}.',
  },
  'patterns.useContains': {
    en: 'For one item of a list, write { $contains: ITEM }.',
    es: 'Para un elemento de una lista, escribe { $contains: ELEMENTO }.',
  },
  'patterns.noSeparators': {
    en: 'Write a number with no thousands separator, and with a point before any decimals.',
    es: 'Escribe el número sin separador de miles y con un punto antes de los decimales.',
  },
  'patterns.refused': {
    en: 'The tool refuses {value}: {fault}.',
    es: 'La herramienta rechaza {value}: {fault}.',
  },
  'patterns.unknownValue': {
    en: '{value} is not known here. {advice}',
    es: 'Aquí no se conoce {value}. {advice}',
  },
  'patterns.noList': {
    en: 'The tool takes no list here. For any of several values, write { $oneOf: [A, B] }.',
    es: 'La herramienta no recibe una lista aquí. Para cualquiera de varios valores, escribe { $oneOf: [A, B] }.',
  },
  'patterns.listLength': {
    en: 'The tool takes no list of that length here.',
    es: 'La herramienta no recibe aquí una lista de esa longitud.',
  },
  'patterns.onlyChoices': {
    en: 'The tool takes only: {choices}.',
    es: 'La herramienta solo recibe: {choices}.',
  },
  'patterns.cannotContain': {
    en: '$contains looks in text or in a list, and the tool takes neither here.',
    es: '$contains busca en un texto o en una lista, y la herramienta no recibe aquí ninguno de los dos.',
  },
  'patterns.cannotMatch': {
    en: '$matches looks in text, and the tool takes none here.',
    es: '$matches busca en un texto, y la herramienta no recibe ninguno aquí.',
  },
  'patterns.empty': { en: 'This cannot be empty.', es: 'No puede estar vacío.' },
  'patterns.nothingBetween': {
    en: 'Nothing that the tool takes is between {low} and {high}.',
    es: 'La herramienta no recibe nada que esté entre {low} y {high}.',
  },
  'patterns.textAgainstNumber': {
    en: 'The tool takes text here, which cannot be compared with a number. Use $matches or $oneOf.',
    es: 'La herramienta recibe aquí un texto, que no se puede comparar con un número. Usa $matches o $oneOf.',
  },
  'patterns.outOfRange': {
    en: 'The tool takes no number beyond {bound}.',
    es: 'La herramienta no recibe ningún número más allá de {bound}.',
  },
  'patterns.ambiguousDate': {
    en: '{text} is not a certain date. Write the year first: 2026-03-31 or 2026-03-31T09:30Z.',
    es: '{text} no es una fecha inequívoca. Escribe primero el año: 2026-03-31 o 2026-03-31T09:30Z.',
  },
  'patterns.slowRegex': {
    en: 'The regular expression {source} took too long. Write it without lookarounds and backreferences.',
    es: 'La expresión regular {source} tardó demasiado. Escríbela sin búsquedas anticipadas ni retrospectivas y sin referencias a grupos.',
  },

  'patterns.string': { en: 'text', es: 'un texto' },
  'patterns.number': { en: 'a number', es: 'un número' },
  'patterns.integer': { en: 'a whole number', es: 'un número entero' },
  'patterns.boolean': { en: 'true or false', es: 'verdadero o falso' },
  'patterns.array': { en: 'a list', es: 'una lista' },
  'patterns.object': { en: 'a set of names (name: value)', es: 'un conjunto de nombres (nombre: valor)' },
  'patterns.null': { en: 'null', es: 'null' },
});

/** Why a value does not fit a schema. A model may be sent the English, so replay files depend on it. */
import { defineMessages } from './template.ts';

export const validation = defineMessages({
  'validation.faults': { en: '{faults:; }', es: '{faults:; }' },
  'validation.ofField': { en: '"{path}" {rule}', es: '"{path}" {rule}' },
  'validation.ofWhole': { en: 'it {rule}', es: '{rule}' },
  'validation.required': { en: '"{path}" is required', es: 'falta "{path}"' },
  'validation.notAllowed': { en: '"{path}" is not allowed', es: '"{path}" no se admite' },
  'validation.takesText': { en: 'it takes text', es: 'recibe un texto' },
  'validation.notJson': { en: 'it is not JSON', es: 'no es JSON' },
  'validation.invalidInput': {
    en: 'The input is not valid: {fault}.',
    es: 'La entrada no es válida: {fault}.',
  },
  'validation.badSchema': {
    en: 'This schema cannot be used: {cause}.',
    es: 'No se puede usar este esquema: {cause}.',
  },
  'validation.badOwnSchema': {
    en: 'its schema cannot be used ({cause})',
    es: 'no se puede usar su esquema ({cause})',
  },
  'validation.slowPattern': {
    en: 'checking it against the pattern {pattern} took too long',
    es: 'se tardó demasiado en comprobar el patrón {pattern}',
  },
  'validation.slowPatterns': {
    en: 'checking it against the patterns of its schema took too long',
    es: 'se tardó demasiado en comprobar los patrones de su esquema',
  },
  'validation.wouldRound': {
    en: 'This integer is too long for the schema, which would round it. z.bigint() would keep it',
    es: 'Este entero es demasiado largo para el esquema, que lo redondearía. z.bigint() lo conservaría',
  },

  'validation.string': { en: 'string', es: 'un texto' },
  'validation.number': { en: 'number', es: 'un número' },
  'validation.integer': { en: 'integer', es: 'un número entero' },
  'validation.int': { en: 'int', es: 'un número entero' },
  'validation.boolean': { en: 'boolean', es: 'verdadero o falso' },
  'validation.array': { en: 'array', es: 'una lista' },
  'validation.object': { en: 'object', es: 'un objeto' },
  'validation.null': { en: 'null', es: 'nulo' },
  'validation.undefined': { en: 'undefined', es: 'un valor ausente' },

  // JSON Schema's keywords, in Ajv's English.
  'validation.type': { en: 'must be {types:,}', es: 'debe ser {types: o }' },
  'validation.enum': { en: 'must be one of {values}', es: 'debe ser uno de {values}' },
  'validation.const': { en: 'must be equal to constant', es: 'debe ser igual al valor fijado' },
  'validation.minimum': { en: 'must be >= {limit}', es: 'debe ser al menos {limit}' },
  'validation.maximum': { en: 'must be <= {limit}', es: 'debe ser como máximo {limit}' },
  'validation.exclusiveMinimum': { en: 'must be > {limit}', es: 'debe ser mayor que {limit}' },
  'validation.exclusiveMaximum': { en: 'must be < {limit}', es: 'debe ser menor que {limit}' },
  'validation.multipleOf': { en: 'must be multiple of {unit}', es: 'debe ser múltiplo de {unit}' },
  'validation.minLength': {
    en: 'must NOT have fewer than {limit} characters',
    es: 'debe tener una longitud mínima de {limit}',
  },
  'validation.maxLength': {
    en: 'must NOT have more than {limit} characters',
    es: 'debe tener una longitud máxima de {limit}',
  },
  'validation.minItems': {
    en: 'must NOT have fewer than {limit} items',
    es: 'debe tener al menos {limit} {limit:elemento|elementos}',
  },
  'validation.maxItems': {
    en: 'must NOT have more than {limit} items',
    es: 'debe tener como máximo {limit} {limit:elemento|elementos}',
  },
  'validation.minProperties': {
    en: 'must NOT have fewer than {limit} properties',
    es: 'debe tener al menos {limit} {limit:campo|campos}',
  },
  'validation.maxProperties': {
    en: 'must NOT have more than {limit} properties',
    es: 'debe tener como máximo {limit} {limit:campo|campos}',
  },
  'validation.pattern': { en: 'must match pattern "{pattern}"', es: 'debe cumplir el patrón "{pattern}"' },
  'validation.format': { en: 'must match format "{format}"', es: 'debe tener el formato "{format}"' },
  'validation.formatLimit': { en: 'should be {comparison} {limit}', es: 'debe ser {comparison} {limit}' },
  'validation.uniqueItems': { en: 'must NOT have duplicate items', es: 'no debe tener elementos repetidos' },
  'validation.sameItems': {
    en: 'must NOT have duplicate items (items ## {first} and {second} are identical)',
    es: 'no debe tener elementos repetidos (el {first} y el {second} son iguales)',
  },
  'validation.contains': {
    en: 'must contain at least {least} valid item(s)',
    es: 'debe contener al menos {least} {least:elemento válido|elementos válidos}',
  },
  'validation.containsBetween': {
    en: 'must contain at least {least} and no more than {most} valid item(s)',
    es: 'debe contener entre {least} y {most} elementos válidos',
  },
  'validation.dependentRequired': {
    en: 'must have {count:property|properties} {names} when property {name} is present',
    es: 'debe tener {count:el campo|los campos} {names} cuando tiene el campo {name}',
  },
  'validation.propertyNames': {
    en: 'property name must be valid',
    es: 'tiene un campo cuyo nombre no es válido',
  },
  'validation.unevaluatedProperties': {
    en: 'must NOT have unevaluated properties',
    es: 'tiene campos que el esquema no admite',
  },
  'validation.anyOf': {
    en: 'must match a schema in anyOf',
    es: 'debe cumplir alguno de los esquemas de anyOf',
  },
  'validation.oneOf': {
    en: 'must match exactly one schema in oneOf',
    es: 'debe cumplir exactamente uno de los esquemas de oneOf',
  },
  'validation.not': { en: 'must NOT be valid', es: 'no debe cumplir el esquema de not' },
  'validation.if': { en: 'must match "{branch}" schema', es: 'debe cumplir el esquema de "{branch}"' },
  'validation.falseSchema': { en: 'boolean schema is false', es: 'no se admite' },

  // Zod's issues, in its English.
  'validation.zodInvalid': { en: 'Invalid input', es: 'Entrada no válida' },
  'validation.zodType': {
    en: 'Invalid input: expected {expected}, received {received}',
    es: 'Se esperaba {expected}, pero hay {received}',
  },
  'validation.zodValue': { en: 'Invalid input: expected {value}', es: 'Se esperaba {value}' },
  'validation.zodOption': { en: 'Invalid option: expected one of {values}', es: 'Debe ser uno de {values}' },
  'validation.zodSmall': { en: 'Too small: expected {kind} to be {limit}', es: 'Debe ser {kind} {limit}' },
  'validation.zodBig': { en: 'Too big: expected {kind} to be {limit}', es: 'Debe ser {kind} {limit}' },
  'validation.zodShort': {
    en: 'Too small: expected string to have {limit} characters',
    es: 'Su longitud debe ser {limit}',
  },
  'validation.zodLong': {
    en: 'Too big: expected string to have {limit} characters',
    es: 'Su longitud debe ser {limit}',
  },
  'validation.zodFew': {
    en: 'Too small: expected array to have {limit} items',
    es: 'Su número de elementos debe ser {limit}',
  },
  'validation.zodMany': {
    en: 'Too big: expected array to have {limit} items',
    es: 'Su número de elementos debe ser {limit}',
  },
  'validation.zodMultiple': {
    en: 'Invalid number: must be a multiple of {unit}',
    es: 'Debe ser múltiplo de {unit}',
  },
  'validation.zodKeys': {
    en: 'Unrecognized {count:key|keys}: {keys}',
    es: '{count:Clave desconocida|Claves desconocidas}: {keys}',
  },
  'validation.zodPattern': {
    en: 'Invalid string: must match pattern {pattern}',
    es: 'Debe cumplir el patrón {pattern}',
  },
  'validation.zodPrefix': { en: 'Invalid string: must start with "{text}"', es: 'Debe empezar por "{text}"' },
  'validation.zodSuffix': { en: 'Invalid string: must end with "{text}"', es: 'Debe terminar en "{text}"' },
  'validation.zodIncludes': { en: 'Invalid string: must include "{text}"', es: 'Debe contener "{text}"' },
  'validation.zodEmail': { en: 'Invalid email address', es: 'No es una dirección de correo válida' },
  'validation.zodFormat': { en: 'Invalid {format}', es: 'No tiene el formato {format}' },
});

import { defineMessages } from './template.ts';

export const schedules = defineMessages({
  'schedules.noSuchZone': {
    en: 'There is no time zone {zone}. {advice}',
    es: 'No existe la zona horaria {zone}. {advice}',
  },
  'schedules.zoneExample': {
    en: 'Give one such as Europe/Madrid or UTC.',
    es: 'Indica una como Europe/Madrid o UTC.',
  },
  'schedules.cronExample': {
    en: 'Give minute, hour, day of the month, month and day of the week, such as "0 3 * * *".',
    es: 'Indica minuto, hora, día del mes, mes y día de la semana, como "0 3 * * *".',
  },
  'schedules.fieldCount': {
    en: '{cron} does not have five fields, or six with the second first.',
    es: '{cron} no tiene cinco campos, ni seis con el segundo delante.',
  },
  'schedules.hasH': {
    en: '{cron} has an H, which stands for no certain time.',
    es: '{cron} lleva una H, que no indica un momento concreto.',
  },
  'schedules.neverDue': { en: '{cron} is never due.', es: '{cron} no llega nunca.' },
  'schedules.badField': {
    en: '{cron} cannot be read: {field} is not valid in its place, which has the range {range}.',
    es: '{cron} no se puede leer: {field} no es válido en esa posición, cuyo rango es {range}.',
  },
  'schedules.hiddenProblem': {
    en: 'Nothing could be started. A builder or an admin can see why.',
    es: 'No se pudo iniciar nada. Un constructor o un administrador puede ver por qué.',
  },
});

/** Project files, scenario files and uploads. */
import { defineMessages } from './template.ts';

export const files = defineMessages({
  'files.notText': {
    en: 'This is not a text file in a known encoding. Save it again as UTF-8.',
    es: 'No es un archivo de texto con una codificación conocida. Guárdalo de nuevo como UTF-8.',
  },
});

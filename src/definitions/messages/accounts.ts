import { defineMessages } from './template.ts';

export const accounts = defineMessages({
  'accounts.notFound': {
    en: 'This organisation has no {noun} {name}. Check its spelling.',
    es: 'En esta organización no existe {noun} {name}. Revisa cómo se escribe.',
  },
});

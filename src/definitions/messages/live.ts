import { defineMessages } from './template.ts';

export const live = defineMessages({
  'live.hiddenError': {
    en: 'The reason may concern a tool that you may not read. An admin can see it.',
    es: 'El motivo puede afectar a una herramienta que no puedes leer. Un administrador puede verlo.',
  },
  'live.callFailed': { en: '"{tool}" failed.', es: '"{tool}" falló.' },
  'live.modelIsDown': {
    en: 'The model could not be reached. Try again, or tell a builder.',
    es: 'No se pudo conectar con el modelo. Inténtalo de nuevo o avisa a un constructor.',
  },
  'live.noSuchConversation': {
    en: 'This organisation has no conversation of yours with the id {id}. Check its spelling.',
    es: 'En esta organización no existe ninguna conversación tuya con el identificador {id}. Revisa cómo se escribe.',
  },
  'live.callCutOff': {
    en: 'This call was cut off, so it is unknown whether it took effect.',
    es: 'Esta llamada se interrumpió y no se sabe si tuvo efecto.',
  },
});

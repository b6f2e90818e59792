/** Pieces that many messages are made of. */
import { defineMessages } from './template.ts';

export const text = defineMessages({
  'text.sentences': { en: '{parts: }', es: '{parts: }' },
  'text.lines': { en: '{lines:\n}', es: '{lines:\n}' },
  'text.labelled': { en: '{parts:: }', es: '{parts:: }' },
  'text.or': { en: '{items: or }', es: '{items: o }' },
  'text.list': { en: '{items}', es: '{items}' },
  'text.longList': { en: '{items} and {count} more', es: '{items} y {count} más' },
  'text.moreLines': { en: '…and {count} more.', es: '…y {count} más.' },
  'text.noSuchName': { en: 'There is no {noun} {name}. {advice}', es: 'No existe {noun} {name}. {advice}' },
  'text.noneDefined': { en: 'None is defined.', es: 'No hay nada definido.' },
  'text.didYouMean': { en: 'Did you mean "{name}"?', es: '¿Querías decir "{name}"?' },
  'text.chooseOne': { en: 'Choose one of: {names}.', es: 'Elige entre: {names}.' },
});

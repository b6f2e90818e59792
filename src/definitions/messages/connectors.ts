import { defineMessages } from './template.ts';

export const connectors = defineMessages({
  'connectors.notInCatalogue': {
    en: 'The catalogue has no {id}. It may have been withdrawn.',
    es: '{id} no está en el catálogo. Puede que se haya retirado.',
  },
  'connectors.withdrawn': {
    en: 'Its publisher has withdrawn it. This version goes on working, but no later one is offered.',
    es: 'Quien lo publicó lo ha retirado. Esta versión sigue funcionando, pero no se ofrecerán otras.',
  },
  'connectors.staleOffer': {
    en: 'This offer no longer stands: "{name}" has changed since it was shown, or another was found. Look for a new version again.',
    es: 'Esta oferta ya no vale: "{name}" ha cambiado o se encontró otra. Busca de nuevo una versión.',
  },
  'connectors.secretsCleared': {
    en: 'Its calls now go to another server, so these were cleared: {names}.',
    es: 'Sus llamadas van ahora a otro servidor, así que se borró: {names}.',
  },
  'connectors.lookForVersion': {
    en: 'Look for a new version of the connector, and accept it.',
    es: 'Busca una versión nueva del conector y acéptala.',
  },
  'connectors.outdated': {
    en: 'Its actions are still those of the earlier source. {remedy}',
    es: 'Sus acciones siguen siendo las del origen anterior. {remedy}',
  },
  'connectors.keepsType': {
    en: 'A connector keeps its type. Save this one under another name.',
    es: 'Un conector no puede cambiar de tipo. Guarda este con otro nombre.',
  },
  'connectors.justChanged': {
    en: 'Someone has just made or deleted the connector "{name}". Read it again.',
    es: 'Alguien acaba de crear o eliminar el conector "{name}". Ábrelo de nuevo.',
  },
  'connectors.simulationOrNull': {
    en: 'Give a simulated version, or null.',
    es: 'Indica una versión simulada, o null.',
  },
  'connectors.publishOutdated': {
    en: 'The actions of "{name}" are of an earlier source. {remedy}',
    es: 'Las acciones de "{name}" son de un origen anterior. {remedy}',
  },
  'connectors.mayNotPublish': {
    en: 'Only the owner of "{name}", or an admin, can publish or withdraw it. Ask one of them.',
    es: 'Solo el propietario de "{name}" o un administrador puede publicarlo o retirarlo. Pídeselo.',
  },
  'connectors.publishSubscription': {
    en: '"{name}" is a subscription. Only its publisher can publish or withdraw it.',
    es: '"{name}" es una suscripción. Solo la organización de origen puede publicarlo o retirarlo.',
  },
  'connectors.notPublished': {
    en: 'The connector "{name}" is not in the catalogue. Publish it first.',
    es: 'El conector "{name}" no está en el catálogo. Publícalo antes.',
  },
  'connectors.publishCommand': {
    en: 'A command runs on the host, so it cannot be published. Serve it at a "url".',
    es: 'Un comando se ejecuta en el propio servidor, así que no se puede publicar. Ofrécelo en una dirección ("url").',
  },
  'connectors.publishWholeAddress': {
    en: 'Give a whole address before you publish it.',
    es: 'Indica una dirección completa antes de publicarlo.',
  },
  'connectors.secretInAddress': {
    en: 'Its address has a secret in its host or path. Move that to "auth" or "headers".',
    es: 'Su dirección lleva un secreto en el nombre del servidor o en la ruta. Pásalo a la autenticación o a las cabeceras.',
  },
  'connectors.keyInPath': {
    en: 'The path of its address seems to hold a key, which every organisation would see. Move that to "auth" or "headers".',
    es: 'La ruta de su dirección parece contener una clave, que verían todas las organizaciones. Pásala a la autenticación o a las cabeceras.',
  },
  'connectors.noActionAddress': {
    en: 'The document gives no whole address for "{action}". Set "baseUrl".',
    es: 'El documento no da una dirección completa para "{action}". Indica la dirección de la API.',
  },
  'connectors.versionMoved': {
    en: 'It is at version {version} now. Read it again, and subscribe to that.',
    es: 'Ahora va por la versión {version}. Ábrelo de nuevo y suscríbete a esa.',
  },
  'connectors.askPublisher': {
    en: '"{name}" is a subscription, so its simulated versions are the publisher\'s. Ask the publisher.',
    es: '"{name}" es una suscripción, así que sus versiones simuladas son de quien lo publica. Pídeselo a esa organización.',
  },
  'connectors.publishersSimulations': {
    en: '"{name}" is a subscription, so its simulated versions are the publisher\'s. Leave this as it is, or ask the publisher.',
    es: '"{name}" es una suscripción, así que sus versiones simuladas son de quien lo publica. Déjalo como está o pídeselo a esa organización.',
  },
  'connectors.publishersSetting': {
    en: '"{name}" is a subscription, so this setting is the publisher\'s. Leave this as it is, or ask the publisher.',
    es: '"{name}" es una suscripción, así que este ajuste es de quien lo publica. Déjalo como está o pídeselo a esa organización.',
  },
  'connectors.needsPublishers': {
    en: "it needs something of the publisher's, such as a tool or a model",
    es: 'necesita algo de la organización que publica el conector, como una herramienta o un modelo',
  },
});

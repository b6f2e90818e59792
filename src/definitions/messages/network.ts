/** Connections and requests. A cause starts in lower case and has no full stop, since it stands inside a sentence. */
import { defineMessages } from './template.ts';

export const network = defineMessages({
  'network.theirWords': { en: '{text}', es: '«{text}»' },
  'network.withFullStop': { en: '{text}.', es: '{text}.' },
  'network.connectionRefused': { en: 'connect ECONNREFUSED {address}', es: '{address} rechazó la conexión' },
  'network.noRoute': { en: 'connect {code} {address}', es: 'no hay ruta de red hasta {address} ({code})' },
  'network.unknownHost': {
    en: 'getaddrinfo {code} {host}',
    es: 'no se encontró el servidor {host} ({code})',
  },
  'network.connectTimedOut': {
    en: 'connect ETIMEDOUT {address}',
    es: 'se agotó el tiempo para conectar con {address}',
  },
  'network.noConnection': { en: 'connect ETIMEDOUT', es: 'se agotó el tiempo para conectar' },
  'network.readTimedOut': { en: 'read ETIMEDOUT', es: 'se agotó el tiempo de espera de la respuesta' },
  'network.connectionReset': { en: 'read ECONNRESET', es: 'el servidor cortó la conexión' },
  'network.hungUp': { en: 'socket hang up', es: 'el servidor cerró la conexión sin responder' },
  'network.aborted': { en: 'aborted', es: 'la respuesta se interrumpió' },
  'network.connectionLost': { en: 'Connection terminated unexpectedly', es: 'se perdió la conexión' },
  'network.selfSigned': { en: 'self-signed certificate', es: 'el certificado del servidor está autofirmado' },
  'network.unknownAuthority': {
    en: 'unable to verify the first certificate',
    es: 'el certificado del servidor no es de una autoridad de confianza',
  },
  'network.expiredCertificate': {
    en: 'certificate has expired',
    es: 'el certificado del servidor ha caducado',
  },
  'network.wrongCertificate': {
    en: "Hostname/IP does not match certificate's altnames: {host} is not among:{names}",
    es: 'el certificado del servidor no es de {host}, sino de:{names}',
  },
  'network.noSuchFile': {
    en: "ENOENT: no such file or directory, {action} '{file}'",
    es: "no existe el archivo '{file}' ({action})",
  },
  'network.refused': {
    en: '{cause}, so it is refused. {remedy}',
    es: '{cause}, así que se rechaza. {remedy}',
  },
  'network.privateAddress': {
    en: '{host} is a private or reserved address',
    es: '{host} es una dirección privada o reservada',
  },
  'network.leadsToPrivate': {
    en: '{host} leads to a private or reserved address',
    es: '{host} lleva a una dirección privada o reservada',
  },
  'network.notAHost': {
    en: '{host} is not a host name or an address.',
    es: '{host} no es un nombre de servidor ni una dirección.',
  },
  'network.silence': { en: 'nothing came for {ms} ms', es: 'no llegó nada en {ms} ms' },
  'network.stopped': { en: 'The request was stopped.', es: 'Se detuvo la solicitud.' },
  'network.closedWithoutAnswer': {
    en: 'the connection closed without an answer',
    es: 'la conexión se cerró sin respuesta',
  },
  'network.longWait': {
    en: '{failure} It asks for a wait of {seconds} s.',
    es: '{failure} Pide una espera de {seconds} s.',
  },
  'network.unknownCompression': {
    en: 'the compression {name} is not known',
    es: 'no se conoce la compresión {name}',
  },
});

/** Database tools, their connections and their sandboxes. */
import { defineMessages } from './template.ts';

export const database = defineMessages({
  'database.connectionForms': {
    en: 'Give sqlite:FILE, postgres://… or mysql://….',
    es: 'Indica sqlite:ARCHIVO, postgres://… o mysql://….',
  },
  'database.noDatabase': {
    en: 'The connection names no database. {advice}',
    es: 'La conexión no indica ninguna base de datos. {advice}',
  },
  'database.certificateUnreadable': {
    en: 'The connection\'s "{name}" cannot be read: {cause}.',
    es: 'No se puede leer "{name}" de la conexión: {cause}.',
  },
  'database.notPem': {
    en: 'The connection\'s "{name}" is not in PEM form. Give a file that has "-----BEGIN".',
    es: '"{name}" de la conexión no está en formato PEM. Indica un archivo que contenga "-----BEGIN".',
  },
  'database.noSeedFile': { en: 'there is no file {file}', es: 'no existe el archivo {file}' },
  'database.noTemplate': {
    en: 'its address names no template database. End it with /NAME',
    es: 'su dirección no indica una base de datos de plantilla. Termínala con /NOMBRE',
  },
  'database.notDropped': {
    en: 'The sandbox database {name} could not be dropped: {cause}',
    es: 'No se pudo eliminar la copia aislada {name}: {cause}',
  },
  'database.loneSurrogate': {
    en: 'The input holds half of a character (a lone surrogate), which a database cannot keep.',
    es: 'La entrada contiene medio carácter (un sustituto suelto), que una base de datos no puede guardar.',
  },
  'database.needsOneHost': {
    en: 'On a server, a connection has to name one host. A socket cannot be used.',
    es: 'En un servidor, una conexión debe indicar un solo host. No se puede usar un socket.',
  },
  'database.optionNotAllowed': {
    en: 'On a server, a connection cannot have the option {name}. It may have: {allowed}.',
    es: 'En un servidor, una conexión no puede llevar la opción {name}. Puede llevar: {allowed}.',
  },
  'database.fileNotAllowed': {
    en: "On a server, a connection cannot name a file. Give the certificate's own text, encoded for an address.",
    es: 'En un servidor, una conexión no puede nombrar un archivo. Indica el texto del certificado, codificado para una dirección.',
  },
  'database.unreachable': {
    en: 'The database could not be reached',
    es: 'No se pudo conectar con la base de datos',
  },
  'database.parameterTwice': {
    en: 'The connection gives "{name}" twice. Give it once.',
    es: 'La conexión indica "{name}" dos veces. Indícalo una sola vez.',
  },
  'database.tlsOnAndOff': {
    en: 'The connection turns TLS both on and off. Remove its "ssl".',
    es: 'La conexión activa y desactiva TLS a la vez. Quita su "ssl".',
  },
  'database.unknownTlsMode': {
    en: 'The connection has the unknown TLS mode {name}. Choose one of: {modes}.',
    es: 'La conexión lleva el modo TLS desconocido {name}. Elige entre: {modes}.',
  },
  'database.trustAuthority': {
    en: 'To trust a private certificate authority, give its certificate as "sslrootcert" in the connection.',
    es: 'Para confiar en una autoridad de certificación privada, indica su certificado como "sslrootcert" en la conexión.',
  },
  'database.mysqlUnreachable': {
    en: 'The MySQL database could not be reached',
    es: 'No se pudo conectar con la base de datos MySQL',
  },
  'database.mustReturnRows': {
    en: 'the database is read-only here, so a query has to return its rows.',
    es: 'aquí la base de datos es de solo lectura, así que una consulta debe devolver sus filas.',
  },
  'database.questionInPassword': {
    en: 'The connection cannot be read. Write a "?" in its password as %3F.',
    es: 'No se puede leer la conexión. Escribe el "?" de su contraseña como %3F.',
  },
  'database.unknownParameter': {
    en: 'The connection has the unknown parameter {name}. {advice}',
    es: 'La conexión lleva el parámetro desconocido {name}. {advice}',
  },
  'database.noUser': {
    en: 'its connection names no user. Give postgres://USER:PASSWORD@HOST/DATABASE',
    es: 'su conexión no indica ningún usuario. Indica postgres://USUARIO:CONTRASEÑA@SERVIDOR/BASE',
  },
  'database.postgresUnreachable': {
    en: 'The PostgreSQL database could not be reached',
    es: 'No se pudo conectar con la base de datos PostgreSQL',
  },
  'database.changeUndone': {
    en: 'the database is read-only here, so the change was undone.',
    es: 'aquí la base de datos es de solo lectura, así que se deshizo el cambio.',
  },
  'database.rowsTooLarge': {
    en: 'the first rows alone pass the limit of {size}. Select less.',
    es: 'las primeras filas ya superan el límite de {size}. Selecciona menos.',
  },
  'database.otherFile': {
    en: 'ATTACH and VACUUM INTO are not allowed: no other file can be opened.',
    es: 'No se permiten ATTACH ni VACUUM INTO: no se puede abrir ningún otro archivo.',
  },
  'database.namedPragma': { en: 'PRAGMA {name} is not allowed.', es: 'No se permite PRAGMA {name}.' },
  'database.noStatement': {
    en: 'There is no SQL statement to run.',
    es: 'No hay ninguna sentencia SQL que ejecutar.',
  },
  'database.nulCharacter': {
    en: 'The SQL holds a NUL character. Remove it.',
    es: 'El SQL contiene un carácter NUL. Quítalo.',
  },
  'database.pragma': { en: 'This PRAGMA is not allowed.', es: 'No se permite este PRAGMA.' },
  'database.onlyQueries': {
    en: 'The database is read-only here, so "{verb}" cannot run. Only a query, such as SELECT, can.',
    es: 'Aquí la base de datos es de solo lectura, así que no se puede ejecutar "{verb}". Solo se admite una consulta, como SELECT.',
  },
  'database.setConfig': {
    en: "The database is read-only here, so set_config can set only a name such as 'app.user'.",
    es: "Aquí la base de datos es de solo lectura, así que set_config solo puede fijar un nombre como 'app.user'.",
  },
  'database.cannotBeUndone': {
    en: 'The database is read-only here, so "{name}" cannot run: nothing could undo what it does.',
    es: 'Aquí la base de datos es de solo lectura, así que no se puede ejecutar "{name}": nada podría deshacer lo que hace.',
  },
  'database.ownTransaction': {
    en: 'Each call is one statement in a transaction of its own, so "{verb}" cannot be used.',
    es: 'Cada llamada es una sola sentencia en su propia transacción, así que no se puede usar "{verb}".',
  },
  'database.copy': {
    en: 'COPY is not allowed. Use SELECT or INSERT.',
    es: 'No se permite COPY. Usa SELECT o INSERT.',
  },
  'database.noSuchFile': { en: 'there is no such file', es: 'no existe ese archivo' },
  'database.fileNotOpened': {
    en: 'The SQLite database {file} could not be opened',
    es: 'No se pudo abrir la base de datos SQLite {file}',
  },
  'database.notOpened': {
    en: 'The SQLite database could not be opened',
    es: 'No se pudo abrir la base de datos SQLite',
  },
  'database.exitCode': { en: 'exit code {code}', es: 'código de salida {code}' },
  'database.processEnded': { en: 'its process ended ({cause})', es: 'su proceso terminó ({cause})' },
  'database.stopped': { en: 'it was stopped', es: 'se detuvo' },
});

import { defineMessages } from './template.ts';

export const accounts = defineMessages({
  'accounts.notFound': {
    en: 'This organisation has no {noun} {name}. Check its spelling.',
    es: 'En esta organización no existe {noun} {name}. Revisa cómo se escribe.',
  },
  'accounts.badCursor': {
    en: 'This is no cursor of this list. Give the "next" of the page before, unchanged.',
    es: 'Este cursor no es de esta lista. Indica el "next" de la página anterior, sin cambios.',
  },
  'accounts.role.admin': { en: 'admin', es: 'administrador' },
  'accounts.role.builder': { en: 'builder', es: 'constructor' },
  'accounts.role.member': { en: 'member', es: 'miembro' },
  'accounts.role.viewer': { en: 'viewer', es: 'lector' },
  'accounts.needsRole': {
    en: 'This needs the role {roles: or }, and yours is {role}. An admin can change your role.',
    es: 'Hace falta el rol de {roles: o }, y el tuyo es el de {role}. Un administrador puede cambiártelo.',
  },
  'accounts.justRemoved': {
    en: 'You have just been removed from this organisation. Ask one of its admins.',
    es: 'Te acaban de quitar de esta organización. Habla con uno de sus administradores.',
  },
  'accounts.lastAdmin': {
    en: 'This would leave the organisation without an admin. First give it another: a person, or a service account with a key that does not expire.',
    es: 'La organización se quedaría sin administrador. Nombra antes a otro: una persona, o una cuenta de servicio con una clave que no caduque.',
  },
  'accounts.keyForPerson': {
    en: '{name} is a person, and people sign in to make their own keys.',
    es: '{name} es una persona, y las personas inician sesión para crear sus propias claves.',
  },
  'accounts.tooManyKeys': {
    en: 'A member may have {count} keys. Revoke one first.',
    es: 'Un miembro puede tener {count} claves. Revoca una antes.',
  },
  'accounts.waitMinutes': {
    en: 'Try again in {count} minutes.',
    es: 'Inténtalo de nuevo en {count} minutos.',
  },
  'accounts.waitSeconds': { en: 'Try again in {count} s.', es: 'Inténtalo de nuevo en {count} s.' },
  'accounts.guessesFromAddress': {
    en: 'Too many wrong passwords or links have come from your network address.',
    es: 'Han llegado demasiadas contraseñas o enlaces incorrectos desde tu dirección de red.',
  },
  'accounts.guessesAtAccount': {
    en: 'Too many wrong passwords have been given for this email address.',
    es: 'Se han dado demasiadas contraseñas incorrectas para este correo.',
  },
  'accounts.alreadyMember': {
    en: '{email} is a member already. Change their role instead.',
    es: '{email} ya es miembro. Puedes cambiarle el rol.',
  },
  'accounts.nameNeeded': {
    en: 'A new account needs a name. Give yours.',
    es: 'Una cuenta nueva necesita un nombre. Escribe el tuyo.',
  },
  'accounts.hasAccount': {
    en: '{email} has an account already. Give its present password, or sign in first.',
    es: '{email} ya tiene una cuenta. Escribe su contraseña actual o inicia sesión antes.',
  },
  'accounts.accountJustMade': {
    en: 'This address has just been given an account. Try again, with its password.',
    es: 'Se acaba de crear una cuenta con este correo. Inténtalo de nuevo con su contraseña.',
  },
  'accounts.deadLink': {
    en: 'This link has been used, has expired, or is incomplete. Ask whoever gave it to you for a new one.',
    es: 'Este enlace ya se usó, ha caducado o está incompleto. Pide uno nuevo a quien te lo dio.',
  },
  'accounts.emailTooLong': {
    en: 'Use at most {count} characters.',
    es: 'Usa como máximo {count} caracteres.',
  },
  'accounts.notAnEmail': {
    en: 'Give an email address, such as ana@example.com.',
    es: 'Escribe un correo electrónico, como ana@example.com.',
  },
  'accounts.passwordTooLong': {
    en: 'A password has at most {count} characters. Give a shorter one.',
    es: 'Una contraseña tiene como máximo {count} caracteres. Escribe una más corta.',
  },
  'accounts.passwordTooShort': {
    en: 'Use at least {count} characters.',
    es: 'Usa al menos {count} caracteres.',
  },
  'accounts.wrongPassword': {
    en: 'This is not your present password. Type it again.',
    es: 'No es tu contraseña actual. Escríbela de nuevo.',
  },
  'accounts.wrongCredentials': {
    en: 'The email address or the password is wrong. Check both, or ask the operator to reset it.',
    es: 'El correo o la contraseña no son correctos. Revísalos o pide al operador que la restablezca.',
  },
  'accounts.exampleNameTaken': {
    en: 'The example needs the name of {entry}. Delete that first.',
    es: 'El ejemplo necesita un nombre que ya usa {entry}. Elimina eso antes.',
  },
});

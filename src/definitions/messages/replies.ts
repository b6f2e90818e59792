/** Why a model's reply was rejected. The model is sent the English, so replay files and measurements depend on it. */
import { defineMessages } from './template.ts';

export const replies = defineMessages({
  'replies.cutOff': {
    en: 'Your reply was cut off by the token limit. Write a shorter one.',
    es: 'El límite de tokens cortó tu respuesta. Escribe una más corta.',
  },
  'replies.empty': {
    en: 'Your reply had no tool call and no answer.',
    es: 'Tu respuesta no tenía ninguna llamada ni respuesta final.',
  },
  'replies.stillReasoning': {
    en: 'Your reply ended while you were still thinking.',
    es: 'Tu respuesta terminó mientras aún pensabas.',
  },
  'replies.insideString': {
    en: 'Your call ended inside a string. Write all of it again.',
    es: 'Tu llamada terminó dentro de una cadena. Vuelve a escribirla entera.',
  },
  'replies.insideTag': {
    en: 'Your reply ended in the middle of a tag.',
    es: 'Tu respuesta terminó en medio de una etiqueta.',
  },
  'replies.mayBeExample': {
    en: 'Your call stood among other text, so it may be only an example. To make it, write it alone.',
    es: 'Tu llamada estaba entre otro texto, así que puede ser solo un ejemplo. Para hacerla, escríbela sola.',
  },
  'replies.mayBeThinking': {
    en: 'Your call may have been part of your thinking. To make it, write it alone.',
    es: 'Puede que tu llamada fuera parte de tu razonamiento. Para hacerla, escríbela sola.',
  },
  'replies.notClosed': {
    en: 'Your <{tag}> was not closed with </{tag}>.',
    es: 'No cerraste <{tag}> con </{tag}>.',
  },
  'replies.closesNothing': { en: 'Your {tag} closes nothing.', es: 'Tu {tag} no cierra nada.' },
  'replies.incompleteCall': {
    en: 'Your call was not complete. Write all of it again.',
    es: 'Tu llamada estaba incompleta. Vuelve a escribirla entera.',
  },
  'replies.unknownForm': {
    en: 'Your call was in a form that cannot be read.',
    es: 'Tu llamada tenía una forma que no se puede leer.',
  },
  'replies.attributes': {
    en: 'Write the arguments inside <tool_input>, not as attributes.',
    es: 'Escribe los argumentos dentro de <tool_input>, no como atributos.',
  },
  'replies.inputMisplaced': {
    en: 'Write <tool_input> right after </tool>.',
    es: 'Escribe <tool_input> justo después de </tool>.',
  },
  'replies.inputWithoutTool': {
    en: 'Every <tool_input> needs its own <tool> right before it.',
    es: 'Cada <tool_input> necesita su propio <tool> justo antes.',
  },
  'replies.notJsonCall': {
    en: 'Your call was not valid JSON with a "name" and "arguments".',
    es: 'Tu llamada no era un JSON válido con "name" y "arguments".',
  },
  'replies.notPythonCall': {
    en: 'Your call could not be read. Give each argument once, by its name and with a plain value.',
    es: 'No se pudo leer tu llamada. Indica cada argumento una vez, por su nombre y con un valor simple.',
  },
  'replies.notStrict': {
    en: 'Your reply was not in the required tags.',
    es: 'Tu respuesta no estaba entre las etiquetas exigidas.',
  },
  'replies.callAfterAnswer': {
    en: 'You gave a final answer and then called a tool. Do one of them.',
    es: 'Diste una respuesta final y luego llamaste a una herramienta. Haz solo una de las dos cosas.',
  },
  'replies.inventedObservation': {
    en: 'You wrote an observation yourself. Call a tool, and wait for its result.',
    es: 'Escribiste tú una observación. Llama a una herramienta y espera su resultado.',
  },
  'replies.repeatsFeedback': {
    en: 'You repeated a note that was meant for you. Go back to the request, and meet it.',
    es: 'Repetiste una nota que era para ti. Vuelve a la solicitud y atiéndela.',
  },

  'replies.noneMade': { en: 'None of your calls was made.', es: 'No se hizo ninguna de tus llamadas.' },
  'replies.noSuchTool': {
    en: 'There is no tool {name}. Choose one of: {names}.',
    es: 'No existe la herramienta {name}. Elige entre: {names}.',
  },
  'replies.noTools': {
    en: 'There is no tool {name}. You have no tools.',
    es: 'No existe la herramienta {name}. No tienes herramientas.',
  },
  'replies.invalidAnswer': {
    en: 'Your answer is not valid: {fault}. Write it as JSON.',
    es: 'Tu respuesta no es válida: {fault}. Escríbela en JSON.',
  },
  'replies.arguments': { en: 'Its arguments are: {names}.', es: 'Sus argumentos son: {names}.' },
  'replies.fields': { en: 'Its fields are: {names}.', es: 'Sus campos son: {names}.' },
  'replies.optional': { en: '{name} (optional)', es: '{name} (opcional)' },

  // These follow 'The input of "…" is not valid:'.
  'replies.needsText': { en: 'it takes one piece of text', es: 'recibe un solo texto' },
  'replies.needsObject': { en: 'it takes a JSON object', es: 'recibe un objeto JSON' },
  'replies.badJson': { en: 'it is not complete, valid JSON', es: 'no es un JSON completo y válido' },
  'replies.openElement': { en: 'an element in it is not closed', es: 'tiene un elemento sin cerrar' },
  'replies.wroteSchema': {
    en: 'you wrote its schema, and not the values that the request calls for',
    es: 'escribiste su esquema, y no los valores que pide la solicitud',
  },
  'replies.noSuchArgument': { en: 'it has no argument {names}', es: 'no tiene ningún argumento {names}' },
  'replies.takesNoArguments': {
    en: 'it takes no arguments, so leave out {names}',
    es: 'no recibe argumentos, así que sobra {names}',
  },
  'replies.noSuchField': {
    en: '"{path}" has no field {names}, only {known}',
    es: '"{path}" no tiene ningún campo {names}, solo {known}',
  },
  'replies.takesNoFields': {
    en: '"{path}" has no field {names}, nor any other',
    es: '"{path}" no tiene ningún campo {names}, ni ningún otro',
  },

  // The provider rejected the call.
  'replies.providerRejected': {
    en: 'Your tool call could not be read: {said}',
    es: 'No se pudo leer tu llamada: {said}',
  },
  'replies.numberRounded': {
    en: 'A number in it has too many digits to arrive whole. Write that number as text, in quotes.',
    es: 'Uno de sus números tiene demasiadas cifras para llegar entero. Escríbelo como texto, entre comillas.',
  },
  'replies.youWrote': { en: 'You wrote: {written}', es: 'Escribiste: {written}' },
  'replies.noToolFits': {
    en: 'None of your tools is made for that request. Call nothing, and answer in words.',
    es: 'Ninguna de tus herramientas sirve para esa solicitud. No llames a ninguna y responde con palabras.',
  },
  'replies.guessed': {
    en: 'The request does not give {names}. Do not guess: call nothing, and say what you need.',
    es: 'La solicitud no indica {names}. No adivines: no llames a nada y di qué necesitas.',
  },
});

/** How a call or a step fails. A model is shown the English of a failed call, so replay files depend on it. */
import { defineMessages } from './template.ts';

export const agent = defineMessages({
  'agent.callStopped': { en: 'The call was stopped.', es: 'La llamada se detuvo.' },
  'agent.callUnfinished': { en: 'This call has not finished.', es: 'Esta llamada no ha terminado.' },
  'agent.callTimedOut': {
    en: '"{tool}" timed out after {ms} ms.',
    es: '"{tool}" agotó su tiempo tras {ms} ms.',
  },
  'agent.callRefused': {
    en: 'A person refused this call, so it was not made.',
    es: 'Una persona rechazó esta llamada, así que no se hizo.',
  },
  'agent.callRefusedBecause': {
    en: 'A person refused this call, so it was not made. Their reason: {why}',
    es: 'Una persona rechazó esta llamada, así que no se hizo. Su motivo: {why}',
  },
  'agent.invalidInput': {
    en: 'The input of "{tool}" is not valid: {fault}.',
    es: 'La entrada de "{tool}" no es válida: {fault}.',
  },
  'agent.effectUnknown': {
    en: 'Its effect is unknown: it may have been carried out, so check before calling it again.',
    es: 'Su efecto se desconoce: puede que se haya realizado, así que compruébalo antes de volver a llamarla.',
  },
  'agent.nestedNoAnswer': {
    en: 'The agent gave no answer. {why}',
    es: 'El agente no dio ninguna respuesta. {why}',
  },
  'agent.nestedNeedsApproval': {
    en: 'The agent wants to call "{tool}", which needs approval. Ask the agent itself.',
    es: 'El agente quiere llamar a "{tool}", que necesita aprobación. Pídeselo al propio agente.',
  },

  'agent.needsApproval': { en: '"{tool}" needs approval.', es: '"{tool}" necesita aprobación.' },
  'agent.stepStopped': { en: 'The step was stopped.', es: 'El paso se detuvo.' },
  'agent.iterationLimit': {
    en: 'It reached its limit of {count} {count:iteration|iterations}.',
    es: 'Llegó a su límite de {count} {count:iteración|iteraciones}.',
  },
  'agent.replyTooLong': {
    en: 'The reply passed the limit of {limit} characters.',
    es: 'La respuesta superó el límite de {limit} caracteres.',
  },
  'agent.unreadableReply': {
    en: 'The reply could not be read: {fault}',
    es: 'No se pudo leer la respuesta: {fault}',
  },
  'agent.handlerThrew': {
    en: 'handleParseErrors threw: {error}',
    es: 'handleParseErrors lanzó un error: {error}',
  },
  'agent.cannotResume': {
    en: 'This agent lacks "{tool}". Resume on one with the same settings.',
    es: 'A este agente le falta "{tool}". Reanuda con uno que tenga los mismos ajustes.',
  },
  'agent.noCallToResume': {
    en: 'This paused step has no call to resume.',
    es: 'Este paso en pausa no tiene ninguna llamada que reanudar.',
  },

  'agent.flowStopped': {
    en: 'The flow stopped at "{node}": {why}',
    es: 'El flujo se detuvo en "{node}": {why}',
  },
  'agent.notOffered': { en: '"{tool}" is not offered.', es: '"{tool}" no se ofrece.' },
  'agent.otherFlow': {
    en: 'This paused step is not one of this flow.',
    es: 'Este paso en pausa no es de este flujo.',
  },
  'agent.duplicateNode': {
    en: 'Two nodes are named "{name}". Rename one.',
    es: 'Hay dos nodos llamados "{name}". Cambia uno.',
  },
  'agent.differentToolsOneName': {
    en: 'Two different tools are named "{tool}". Rename one.',
    es: 'Hay dos herramientas distintas llamadas "{tool}". Cambia el nombre de una.',
  },
  'agent.duplicateTool': {
    en: 'Two tools are named "{tool}". Rename or remove one.',
    es: 'Hay dos herramientas llamadas "{tool}". Cambia el nombre de una o quítala.',
  },
  'agent.promptLacksTools': {
    en: 'A prompt must contain {placeholder}, or the model never learns of them. Add it.',
    es: 'Un Prompt debe contener {placeholder}, o el modelo no sabrá de las herramientas. Añádelo.',
  },

  'agent.toolList': { en: '{tools}', es: '{tools}' },
  'agent.longToolList': { en: '{tools} and {count} more', es: '{tools} y {count} más' },
  'agent.didYouMeanTool': { en: 'Did you mean "{tool}"?', es: '¿Querías decir "{tool}"?' },
});

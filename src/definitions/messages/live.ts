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
  'live.cutOffAfterCall': {
    en: 'This was cut off after it had begun a real call, so it will not be repeated. Check what its calls did.',
    es: 'Se interrumpió tras empezar una llamada real, así que no se repetirá. Comprueba qué hicieron sus llamadas.',
  },
  'live.cutOff': {
    en: 'This was cut off, since the server stopped. It had changed nothing, so you can ask again.',
    es: 'Se interrumpió porque el servidor se detuvo. No había cambiado nada, así que puedes pedirlo de nuevo.',
  },
  'live.agentDeleted': {
    en: 'The agent "{agent}" has been deleted.',
    es: 'El agente "{agent}" se ha eliminado.',
  },
  'live.changedWhileWaiting': {
    en: '"{tool}" was not called: it, or the agent, was changed or deleted while the call waited. Ask again.',
    es: 'No se llamó a "{tool}": la herramienta o el agente cambiaron mientras la llamada esperaba. Pídelo de nuevo.',
  },
  'live.serverFailed': {
    en: 'The server failed. Give its operator the id of this step: {id}.',
    es: 'El servidor falló. Da a su operador el identificador de este paso: {id}.',
  },
  'live.stopped': { en: 'The step was stopped.', es: 'El paso se detuvo.' },
  'live.nothingToStop': {
    en: 'This step waits for an approval, so nothing of it is running. Refuse the call instead.',
    es: 'Este paso espera una aprobación, así que no hay nada en marcha que detener. Puedes rechazar la llamada.',
  },
  'live.alreadyDecided': {
    en: 'Someone has decided on this call already. Read it again to see how.',
    es: 'Alguien ya ha decidido sobre esta llamada. Ábrela de nuevo para ver qué decidió.',
  },
  'live.mayNotDecide': {
    en: 'Only someone who may use "{tool}" can decide on this call. Ask its owner or an admin.',
    es: 'Solo quien puede usar "{tool}" puede decidir sobre esta llamada. Pídeselo a su propietario o a un administrador.',
  },
  'live.approvalOutdated': {
    en: '"{tool}", or the agent, has been changed or deleted since this call was asked for, so it might do something else now. Refuse it, and ask the agent again.',
    es: '"{tool}" o el agente se han cambiado o eliminado desde que se pidió esta llamada, así que ahora podría hacer otra cosa. Recházala y pídeselo de nuevo al agente.',
  },
  'live.conversationAgentDeleted': {
    en: 'The agent "{agent}" has been deleted. Start another conversation.',
    es: 'El agente "{agent}" se ha eliminado. Empieza otra conversación.',
  },
  'live.waitsForApproval': {
    en: 'This conversation waits for the approval {id}. Have it approved, or refuse it, first.',
    es: 'Esta conversación espera la aprobación {id}. Antes, consigue que alguien la apruebe o recházala.',
  },
  'live.stepUnderWay': {
    en: 'The agent is still at work on the last message. Send this once that step has ended.',
    es: 'El agente sigue con el último mensaje. Envía este cuando termine.',
  },
  'live.conversationFull': {
    en: 'A conversation holds {count} steps or {size}, and this one is full. Start another.',
    es: 'En una conversación caben {count} pasos o {size}, y esta está llena. Empieza otra.',
  },
  'live.conversationBusy': {
    en: 'The agent is at work in this conversation. Delete it once that step has ended.',
    es: 'El agente está trabajando en esta conversación. Elimínala cuando termine.',
  },
  'live.alreadyBegun': {
    en: 'The first try at this request reached the agent, so a second could repeat its calls. They are at {location}.',
    es: 'Esta petición ya llegó al agente una vez, así que repetirla podría repetir sus llamadas. Están en {location}.',
  },
  'live.noModelForSideRequest': {
    en: 'This is a side request, such as for a title, and there is no model here to answer it without tools. Send it to another agent.',
    es: 'Es una petición auxiliar, como la de un título, y aquí no hay un modelo que la responda sin herramientas. Envíala a otro agente.',
  },
  'live.backlog': {
    en: 'This employee has {count} pieces of work that have not ended. Decide on its approvals, or wait.',
    es: 'Este empleado tiene {count} trabajos sin terminar. Decide sobre sus aprobaciones o espera.',
  },
  'live.notStarted': { en: 'This was not started. {why}', es: 'No se inició. {why}' },
  'live.employeeDeleted': {
    en: 'This virtual employee has just been deleted.',
    es: 'Este empleado virtual se acaba de eliminar.',
  },
  'live.employeePaused': {
    en: 'The virtual employee "{name}" is paused. Save it with "paused": false first.',
    es: 'El empleado virtual "{name}" está en pausa. Reanúdalo antes.',
  },
  'live.invalidInput': {
    en: 'The input of "{tool}" is not valid: {fault}.',
    es: 'La entrada de "{tool}" no es válida: {fault}.',
  },
  'live.laterFormat': {
    en: 'This step was stored by a later Ensayo, and needs that one.',
    es: 'Este paso lo guardó una versión posterior de Ensayo, y hace falta esa versión para leerlo.',
  },
  'live.sameCall': {
    en: 'the tool that answers for it makes the same call with the same credentials',
    es: 'la herramienta que responde por ella hace la misma llamada con las mismas credenciales',
  },
});

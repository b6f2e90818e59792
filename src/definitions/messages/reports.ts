/** What the reports and the app say about a run, a trial and an attempt. */
import { defineMessages } from './template.ts';

export const reports = defineMessages({
  // Rates
  'reports.range': { en: '{from} to {to}', es: '{from} a {to}' },
  'reports.couldNotRun': {
    en: '{count} could not be run',
    es: '{count} no se {count:pudo|pudieron} ejecutar',
  },
  'reports.noneChecked': {
    en: 'No attempt was checked, so there is no pass rate.',
    es: 'No se comprobó ningún intento, así que no hay tasa de aciertos.',
  },
  'reports.noneCarriedOut': {
    en: 'No attempt was carried out, so there is no pass rate.',
    es: 'No se ejecutó ningún intento, así que no hay tasa de aciertos.',
  },

  // A run's verdict
  'reports.incomplete': { en: 'The run is not complete.', es: 'La ejecución no está completa.' },
  'reports.regressed': {
    en: '{count} {count:scenario|scenarios} regressed.',
    es: '{count} {count:escenario empeoró|escenarios empeoraron}.',
  },
  'reports.undecided': {
    en: '{count} {count:scenario|scenarios} failed with no earlier outcome.',
    es: '{count} {count:escenario falló|escenarios fallaron} sin un resultado anterior.',
  },
  'reports.noneRegressed': { en: 'No scenario regressed.', es: 'Ningún escenario empeoró.' },
  'reports.passed': {
    en: '{passed} of {checked} {count:attempt|attempts} passed.',
    es: '{passed} de {checked} {count:intento superado|intentos superados}.',
  },
  'reports.passedAndErrored': {
    en: '{passed} of {checked} {count:attempt|attempts} passed, and {errored} errored.',
    es: '{passed} de {checked} {count:intento superado|intentos superados}, y {errored} con error.',
  },
  'reports.unchecked': {
    en: '{count} {count:attempt|attempts} had no checks.',
    es: '{count} {count:intento no tenía|intentos no tenían} comprobaciones.',
  },

  // Notices
  'reports.someAttempts': {
    en: 'This shows {shown} of {count} {count:attempt|attempts}. The figures are those of the whole run.',
    es: 'Aquí se {shown:muestra|muestran} {shown} de {count} {count:intento|intentos}. Las cifras son las de toda la ejecución.',
  },
  'reports.sameRun': {
    en: 'This compares a run with itself.',
    es: 'Esto compara una ejecución consigo misma.',
  },
  'reports.twoEvaluations': {
    en: 'These are runs of two evaluations: {first} and {second}.',
    es: 'Son ejecuciones de dos evaluaciones: {first} y {second}.',
  },
  'reports.unpaired': {
    en: 'The verdict leaves out {count} {count:scenario|scenarios} that only one run has. The figures and the saving include them.',
    es: 'El veredicto deja fuera {count} {count:escenario|escenarios} que solo tiene una ejecución. Las cifras y el ahorro sí {count:lo|los} incluyen.',
  },
  'reports.unfinished': {
    en: 'Unfinished: the run was killed or is still going, and holds {done} of {count} {count:attempt|attempts}.',
    es: 'Sin terminar: la ejecución se interrumpió o sigue en curso, y tiene {done} de {count} {count:intento|intentos}.',
  },
  'reports.stopped': {
    en: 'Stopped after {done} of {count} {count:attempt|attempts}.',
    es: 'Se detuvo tras {done} de {count} {count:intento|intentos}.',
  },
  'reports.stoppedByBudget': {
    en: 'Stopped by its budget after {done} of {count} {count:attempt|attempts}.',
    es: 'Se detuvo por su presupuesto tras {done} de {count} {count:intento|intentos}.',
  },
  'reports.scripted': {
    en: 'Scripted model: these replies were written beforehand, not by a language model.',
    es: 'Modelo con guion: estas respuestas se escribieron de antemano; no son de un modelo de lenguaje.',
  },
  'reports.replayed': {
    en: 'Replay: the replies and the results of real calls were recorded earlier. No model was asked, no real tool was called, and nothing was paid.',
    es: 'Reproducción: las respuestas y los resultados de las llamadas reales se grabaron antes. No se consultó a ningún modelo, no se llamó a ninguna herramienta real y no se pagó nada.',
  },
  'reports.baselineOnly': { en: 'Baseline only. {notice}', es: 'Solo en la referencia. {notice}' },
  'reports.candidateOnly': { en: 'Candidate only. {notice}', es: 'Solo en el candidato. {notice}' },

  // What changed since an earlier run
  'reports.change.regressed': { en: 'Regressed', es: 'Empeoró' },
  'reports.change.undecided': {
    en: 'Failing, with no earlier outcome',
    es: 'Falla, sin resultado anterior',
  },
  'reports.change.recovered': {
    en: 'Failed, then passed when tried again',
    es: 'Falló, y se superó al reintentarlo',
  },
  'reports.change.fixed': { en: 'Fixed', es: 'Corregido' },
  'reports.change.added': { en: 'New', es: 'Nuevo' },
  'reports.change.removed': { en: 'Removed', es: 'Quitado' },
  'reports.namedRun': { en: 'the run {name}', es: 'la ejecución {name}' },
  'reports.lastRun': { en: 'the last run', es: 'la ejecución anterior' },
  'reports.since': {
    en: 'Since {run}, which passed {rate}',
    es: 'Desde {run}, que tuvo una tasa de aciertos de {rate}',
  },
  'reports.sinceErrored': {
    en: 'Since {run}, which passed {rate} ({errors})',
    es: 'Desde {run}, que tuvo una tasa de aciertos de {rate} ({errors})',
  },
  'reports.sinceUnrated': {
    en: 'Since {run}, which had no pass rate',
    es: 'Desde {run}, que no tuvo tasa de aciertos',
  },
  'reports.changesFollow': { en: '{since}:', es: '{since}:' },
  'reports.noneChanged': { en: '{since}: no scenario changed.', es: '{since}: ningún escenario cambió.' },
  'reports.noneThatRanChanged': {
    en: '{since}: of the scenarios that ran, none changed.',
    es: '{since}: de los escenarios que se ejecutaron, no cambió ninguno.',
  },

  // What two runs were made with
  'reports.differences': {
    en: 'What differs between the two runs: {differences:; }.',
    es: 'Lo que cambia entre las dos ejecuciones: {differences:; }.',
  },
  'reports.changedFromTo': { en: '{what}, from {before} to {now}', es: '{what}, de {before} a {now}' },
  'reports.aspect.agent': { en: 'the agent', es: 'el agente' },
  'reports.aspect.model': { en: 'the model', es: 'el modelo' },
  'reports.aspect.instructions': { en: 'the instructions', es: 'las instrucciones' },
  'reports.aspect.settings': { en: "the agent's settings", es: 'los ajustes del agente' },
  'reports.aspect.tools': { en: 'the tools', es: 'las herramientas' },
  'reports.aspect.simulations': { en: 'the simulated versions', es: 'las versiones simuladas' },
  'reports.aspect.judge': { en: 'the judge', es: 'el juez' },
  'reports.aspect.user': { en: "the simulated user's model", es: 'el modelo del usuario simulado' },
  'reports.aspect.scenarios': { en: 'the scenarios', es: 'los escenarios' },

  // A trial's verdict. Each explanation follows the verdict's name and a colon.
  'reports.verdict.good_enough': { en: 'Good enough', es: 'Suficientemente bueno' },
  'reports.verdict.worse': { en: 'Worse', es: 'Peor' },
  'reports.verdict.inconclusive': { en: 'Inconclusive', es: 'No concluyente' },
  'reports.whyGoodEnough': {
    en: "the candidate's pass rate is {atWorst}, within the {margin} that you accept.",
    es: 'la tasa de aciertos del candidato {atWorst}, dentro del margen de {margin} que aceptas.',
  },
  'reports.whyWorse': {
    en: "the candidate's pass rate falls by more than the {margin} that you accept. It is {atWorst}.",
    es: 'la tasa de aciertos del candidato baja más que el margen de {margin} que aceptas. Su tasa {atWorst}.',
  },
  'reports.whyInconclusive': {
    en: "the candidate's pass rate is {atWorst}, but these scenarios cannot tell whether it is within the {margin} that you accept. {advice}",
    es: 'la tasa de aciertos del candidato {atWorst}, pero con estos escenarios no se sabe si queda dentro del margen de {margin} que aceptas. {advice}',
  },
  'reports.points': { en: '{figure} {count:point|points}', es: '{figure} {count:punto|puntos}' },
  'reports.atMostWorse': { en: 'at most {points} worse', es: 'es, como mucho, {points} peor' },
  'reports.noWorse': { en: 'no worse', es: 'no es peor' },
  'reports.onlyErrorsLeaveItOpen': {
    en: 'Only the errored attempts leave it open.',
    es: 'Solo los intentos con error dejan la duda.',
  },
  'reports.mendErrors': {
    en: 'Mend what made {count} {count:attempt|attempts} end in an error, and run it again.',
    es: 'Corrige lo que causó el error de {count} {count:intento|intentos} y ejecútala de nuevo.',
  },
  'reports.addChecks': {
    en: 'Give the scenarios checks, and run it again.',
    es: 'Añade comprobaciones a los escenarios y ejecútala de nuevo.',
  },
  'reports.moreWouldNotSettle': {
    en: 'More scenarios like these are unlikely to settle it.',
    es: 'Es poco probable que más escenarios como estos lo aclaren.',
  },
  'reports.moreWouldSettle': {
    en: 'About {count} more {count:scenario|scenarios} would settle it.',
    es: 'Se aclararía con alrededor de {count} {count:escenario|escenarios} más.',
  },
  'reports.firstError': {
    en: 'Errored attempts count as if they could have gone either way. The first: {error}',
    es: 'Los intentos con error cuentan como si hubieran podido salir bien o mal. El primero: {error}',
  },
  'reports.more': { en: '{share} more', es: '{share} más' },
  'reports.less': { en: '{share} less', es: '{share} menos' },

  // What answered a call
  'reports.simulated': {
    en: 'Simulated version: the real tool was not called',
    es: 'Versión simulada: no se llamó a la herramienta real',
  },
  'reports.callNotMade': { en: 'Not made', es: 'No se llamó' },
  'reports.callReplayed': {
    en: 'Replayed: nothing real was called',
    es: 'Reproducida: no se llamó a nada real',
  },
  'reports.realCall': { en: 'Real call', es: 'Llamada real' },

  // Transcripts
  'reports.asker.agent': { en: 'Agent', es: 'Agente' },
  'reports.asker.judge': { en: 'Judge', es: 'Juez' },
  'reports.asker.user': { en: 'Simulated user', es: 'Usuario simulado' },
  'reports.asker.simulation': { en: 'Simulated version of', es: 'Versión simulada de' },
  'reports.namedAsker': { en: '{asker} "{tool}"', es: '{asker} "{tool}"' },
  'reports.askerInNode': { en: '{asker} in the node "{node}"', es: '{asker} en el nodo "{node}"' },
  'reports.noRequests': {
    en: 'Ensayo asked no model in this attempt.',
    es: 'Ensayo no consultó a ningún modelo en este intento.',
  },
  'reports.noTranscript': {
    en: 'This attempt has no transcript. {why}',
    es: 'Este intento no tiene transcripción. {why}',
  },
  'reports.whyNoTranscript': {
    en: 'Runs of earlier releases have none, nor do interrupted attempts, nor does the output of "eval --json".',
    es: 'No la tienen las ejecuciones de versiones anteriores, ni los intentos interrumpidos, ni la salida de "eval --json".',
  },
  'reports.transcriptWithheld': {
    en: 'The transcript may hold the content of a tool that you may not read. An admin can see it.',
    es: 'La transcripción puede incluir contenido de una herramienta que no puedes leer. Un administrador puede verla.',
  },
  'reports.publishers': {
    en: "{name} (the publisher's){action}",
    es: '{name} (de quien lo publica){action}',
  },
  'reports.target.model': { en: 'a model', es: 'un modelo' },
  'reports.target.module': { en: 'a module', es: 'una función' },
  'reports.target.sandbox': { en: 'a sandbox', es: 'una copia aislada' },
});

/** Scenarios in a spreadsheet, or in a CSV or TSV file. */
import { defineMessages } from './template.ts';

export const tables = defineMessages({
  'tables.workbookTooLarge': {
    en: 'This workbook passes the limit of {limit}. Save it as "CSV UTF-8", which has none.',
    es: 'Este libro supera el límite de {limit}. Guárdalo como "CSV UTF-8", que no tiene límite.',
  },
  'tables.sizeUnpacked': { en: '{size} unpacked', es: '{size} una vez descomprimido' },
  'tables.cellCount': { en: '{count} cells', es: '{count} celdas' },
  'tables.notAWorkbook': {
    en: 'This is not an xlsx workbook, or it is damaged or has a password. Save it again as xlsx or "CSV UTF-8".',
    es: 'No es un libro xlsx, o está dañado o tiene contraseña. Guárdalo de nuevo como xlsx o "CSV UTF-8".',
  },
  'tables.noSavedResult': {
    en: 'This formula has no saved result. Open the file in a spreadsheet program, and save it.',
    es: 'Esta fórmula no tiene resultado guardado. Abre el archivo en un programa de hojas de cálculo y guárdalo.',
  },
  'tables.mergedCell': {
    en: 'This cell is merged with the one above. Unmerge them, and give each step its own message.',
    es: 'Esta celda está combinada con la de arriba. Sepáralas y da a cada paso su mensaje.',
  },
  'tables.formatAsText': {
    en: 'Format the cell as Text, and type it again as you mean it.',
    es: 'Da a la celda el formato Texto y escríbelo de nuevo tal como debe quedar.',
  },
  'tables.digitsLost': {
    en: 'This number has lost its digits after the {digits}th.',
    es: 'Este número ha perdido los dígitos posteriores al {digits}.º.',
  },
  'tables.numberFormat': {
    en: 'This cell holds {text}, but its number format ({format}) shows something else.',
    es: 'Esta celda contiene {text}, pero su formato de número ({format}) muestra otra cosa.',
  },
  'tables.dateCell': {
    en: 'This cell holds the date {text}, which can be written in many ways. {advice}',
    es: 'Esta celda contiene la fecha {text}, que se puede escribir de muchas formas. {advice}',
  },
  'tables.timeCell': {
    en: 'This cell holds a time with no date. {advice}',
    es: 'Esta celda contiene una hora sin fecha. {advice}',
  },
  'tables.cellError': {
    en: 'This cell shows an error, such as #N/A. Mend its formula, or type the value.',
    es: 'Esta celda muestra un error, como #N/A. Corrige su fórmula o escribe el valor.',
  },
  'tables.roundedNumber': {
    en: 'A spreadsheet has rounded this long number. Format the cell as Text, and type it again as you mean it.',
    es: 'Una hoja de cálculo ha redondeado este número largo. Da a la celda el formato Texto y escríbelo de nuevo.',
  },
  'tables.notYesOrNo': {
    en: 'Expected yes or no, but found {text}.',
    es: 'Se esperaba sí o no, pero hay {text}.',
  },
  'tables.notWholeNumber': {
    en: 'Expected a whole number, in digits alone, but found {text}.',
    es: 'Se esperaba un número entero, solo con dígitos, pero hay {text}.',
  },
  'tables.notAToolName': {
    en: 'Expected the name of a tool, but found {text}.',
    es: 'Se esperaba el nombre de una herramienta, pero hay {text}.',
  },
  'tables.curlyQuotes': {
    en: 'This has curly quotes. Use straight ones: "',
    es: 'Esto lleva comillas tipográficas. Usa las rectas: "',
  },
  'tables.brokenJson': {
    en: 'This starts like JSON, but is not valid. Put keys and texts in straight double quotes.',
    es: 'Esto empieza como JSON, pero no es válido. Pon las claves y los textos entre comillas dobles rectas.',
  },
  'tables.writeSimulate': {
    en: 'Write "simulate:" and the tool\'s name.',
    es: 'Escribe "simular:" y el nombre de la herramienta.',
  },
  'tables.sayOrGoal': {
    en: 'Write "say" for a message, or "goal" for a simulated user.',
    es: 'Escribe "mensaje" para un mensaje, u "objetivo" para un usuario simulado.',
  },
  'tables.historyNeedsYaml': {
    en: 'Earlier messages need a YAML or JSON Lines file.',
    es: 'Los mensajes anteriores necesitan un archivo YAML o JSON Lines.',
  },
  'tables.noSuchColumn': {
    en: 'There is no column {header}. {advice}',
    es: 'No existe la columna {header}. {advice}',
  },
  'tables.openQuote': {
    en: 'A quotation mark opens a cell and is not closed. Put the cell in quotes, and double each quote inside it.',
    es: 'Unas comillas abren una celda y no se cierran. Pon la celda entre comillas y duplica las que lleve dentro.',
  },
  'tables.rowTooLong': {
    en: 'This row passes the limit of {size}. Is a quotation mark not closed?',
    es: 'Esta fila supera el límite de {size}. ¿Hay unas comillas sin cerrar?',
  },
  'tables.skipColumn': {
    en: '{fault} To skip a column, start its header with #.',
    es: '{fault} Para omitir una columna, empieza su encabezado con #.',
  },
  'tables.headerNeedsSay': {
    en: 'The header needs the column "say", or "goal" for a simulated user.',
    es: 'El encabezado necesita la columna "mensaje", u "objetivo" para un usuario simulado.',
  },
  'tables.chooseMeaning': {
    en: 'It is not clear what the column {header} means. Choose its meaning, or ignore it.',
    es: 'No está claro qué significa la columna {header}. Elige su significado o ignórala.',
  },
  'tables.chooseSay': {
    en: 'Choose the column that holds what the user says, or the goal of a simulated user.',
    es: 'Elige la columna con lo que dice el usuario, o con el objetivo de un usuario simulado.',
  },
  'tables.sameMeaning': {
    en: '{header} means "{meaning}", as column {column} does. Keep one.',
    es: '{header} significa "{meaning}", lo mismo que la columna {column}. Deja solo una.',
  },
  'tables.toolColumn': {
    en: 'This column is for a "sql" check. For a tool that has to be called, name it "called".',
    es: 'Esta columna es para una consulta SQL. Si indica a qué herramienta hay que llamar, elige "Llama a una herramienta".',
  },
  'tables.checkIsEmpty': {
    en: 'This goes with {wanted}, which is empty here. Fill that in, or empty this.',
    es: 'Esto va con {wanted}, que aquí está vacía. Rellena esa celda o vacía esta.',
  },
  'tables.whichCheck': {
    en: 'It is not clear which check this goes with. Give each {wanted} its own column, with its own "{meaning}" after it.',
    es: 'No está claro con qué comprobación va esto. Da a cada {wanted} su propia columna, seguida de su propia "{meaning}".',
  },
  'tables.splitCell': {
    en: '{text} may be one text, cut in two by the separator. If it is, put it in quotes. If not, put this cell in quotes, or save the table as xlsx.',
    es: '{text} puede ser un solo texto, partido en dos por el separador. Si lo es, ponlo entre comillas. Si no, pon esta celda entre comillas o guarda la tabla como xlsx.',
  },
  'tables.totalRow': {
    en: 'This looks like a row of totals. Remove it. If it is a scenario, word its first cell differently.',
    es: 'Esto parece una fila de totales. Quítala. Si es un escenario, cambia el texto de su primera celda.',
  },
  'tables.unnamedScenario': {
    en: 'This is empty. Name the scenario on its first row.',
    es: 'Está vacía. Pon el nombre del escenario en su primera fila.',
  },
  'tables.noHeaderAbove': {
    en: '{text} has no header above it. Add one. If a text holds the separator, put that text in quotes.',
    es: '{text} no tiene encabezado. Añade uno. Si un texto contiene el separador, ponlo entre comillas.',
  },
  'tables.givenAbove': {
    en: 'A scenario has one of these, and a row above gives {text}.',
    es: 'Un escenario solo tiene uno de estos, y una fila anterior da {text}.',
  },
  'tables.needsGoal': {
    en: 'A simulated user needs a "goal". Give one.',
    es: 'Un usuario simulado necesita un objetivo. Indica uno.',
  },
  'tables.nothingToSay': {
    en: 'There is nothing to say. Give the message of this step.',
    es: 'No hay nada que decir. Indica el mensaje de este paso.',
  },
  'tables.sayAndUser': {
    en: 'Give a scenario messages to say, or a simulated user, not both.',
    es: 'Da a un escenario mensajes que decir o un usuario simulado, no ambos.',
  },
  'tables.noScenarios': {
    en: 'There are no scenarios in this table. Add a header, such as name, say, contains, and a row.',
    es: 'No hay escenarios en esta tabla. Añade un encabezado, como nombre, mensaje, contiene, y una fila.',
  },
  'tables.skippedColumns': {
    en: '{table}: These columns are not known, and are skipped: {columns}.',
    es: '{table}: Estas columnas no se conocen, y se omiten: {columns}.',
  },
  'tables.notATable': {
    en: 'This is not a table. Save it as xlsx or "CSV UTF-8".',
    es: 'Esto no es una tabla. Guárdalo como xlsx o "CSV UTF-8".',
  },
  'tables.severalSheets': {
    en: 'Several sheets have scenarios: {sheets}. Name one, as in {example}.',
    es: 'Varias hojas tienen escenarios: {sheets}. Elige una, como en {example}.',
  },
  'tables.sameName': {
    en: 'Two scenarios are named {name}. Rename one, or put its rows together.',
    es: 'Dos escenarios se llaman {name}. Cambia uno o junta sus filas.',
  },
});

/** Why a local model could not be found, downloaded, converted or run. */
import { defineMessages } from './template.ts';

export const local = defineMessages({
  'local.failed': { en: 'The local model "{model}" {what}', es: 'El modelo local "{model}" {what}' },
  'local.promptTooLong': {
    en: 'the request has {tokens} tokens, and its context holds {limit}. Raise "contextTokens".',
    es: 'la solicitud tiene {tokens} tokens, y en su contexto caben {limit}. Aumenta "contextTokens".',
  },

  // Each of these can be the {what} above.
  'local.needsRuntime': {
    en: 'needs its runtime. Add it with: {command}',
    es: 'necesita su entorno de ejecución. Añádelo con: {command}',
  },
  'local.notLoaded': {
    en: 'could not be loaded: {cause}. It must be a whole GGUF file.',
    es: 'no se pudo cargar: {cause}. Debe ser un archivo GGUF completo.',
  },
  'local.badTemplate': {
    en: 'has a chat template that cannot be read: {cause}.',
    es: 'tiene una plantilla de chat que no se puede leer: {cause}.',
  },
  'local.notStarted': {
    en: 'could not be started: {cause}. Lower "contextTokens" or "parallel".',
    es: 'no se pudo iniciar: {cause}. Reduce "contextTokens" o "parallel".',
  },
  'local.notRead': { en: 'could not be read: {cause}.', es: 'no se pudo leer: {cause}.' },
  'local.missing': {
    en: "does not exist. Give a GGUF file, a model's folder, or hf:OWNER/REPO.",
    es: 'no existe. Indica un archivo GGUF, la carpeta de un modelo o hf:PROPIETARIO/REPOSITORIO.',
  },
  'local.isFile': {
    en: 'is a file, which is run as it is. Leave ":{quantisation}" out.',
    es: 'es un archivo, que se ejecuta tal cual. Quita ":{quantisation}".',
  },
  'local.onlyWeights': {
    en: 'is only the weights of a model. Give the folder that holds them and config.json.',
    es: 'es solo los pesos de un modelo. Indica la carpeta que los contiene junto con config.json.',
  },
  'local.severalFiles': {
    en: 'is a folder with these GGUF files: {files}. Give the path of one.',
    es: 'es una carpeta con estos archivos GGUF: {files}. Indica la ruta de uno.',
  },
  'local.changed': {
    en: 'changed while it was being converted. Try again once it is saved.',
    es: 'cambió mientras se convertía. Inténtalo de nuevo cuando esté guardado.',
  },
  'local.notHubName': {
    en: 'is not a name on the hub. Give hf:OWNER/REPO, or hf:OWNER/REPO:QUANTISATION.',
    es: 'no es un nombre del hub. Indica hf:PROPIETARIO/REPOSITORIO o hf:PROPIETARIO/REPOSITORIO:CUANTIZACIÓN.',
  },
  'local.noSuchFile': {
    en: 'has no GGUF file in {quantisation}. It has: {files}.',
    es: 'no tiene ningún archivo GGUF en {quantisation}. Tiene: {files}.',
  },
  'local.isAdapter': {
    en: 'is a LoRA adapter, not a whole model. Merge it into its base model (merge_and_unload in PEFT), and give the result.',
    es: 'es un adaptador LoRA, no un modelo completo. Fusiónalo con su modelo base (merge_and_unload en PEFT) e indica el resultado.',
  },
  'local.isPytorch': {
    en: "has its weights in PyTorch's .bin format. Save them as safetensors, or give a GGUF file.",
    es: 'tiene sus pesos en el formato .bin de PyTorch. Guárdalos como safetensors o indica un archivo GGUF.',
  },
  'local.noWeights': {
    en: 'holds no model: it has neither a GGUF file nor {file}.',
    es: 'no contiene ningún modelo: no tiene un archivo GGUF ni {file}.',
  },
  'local.noRoom': {
    en: 'could not be saved in {folder}: it needs {needed} MB, and the disk has {free} MB free. Make room, or set ENSAYO_MODELS_DIR to another folder.',
    es: 'no se pudo guardar en {folder}: necesita {needed} MB, y el disco tiene {free} MB libres. Libera espacio o indica otra carpeta en ENSAYO_MODELS_DIR.',
  },
  'local.diskFull': {
    en: 'could not be saved in {folder}: the disk is full. Make room and try again, or set ENSAYO_MODELS_DIR to another folder.',
    es: 'no se pudo guardar en {folder}: el disco está lleno. Libera espacio e inténtalo de nuevo, o indica otra carpeta en ENSAYO_MODELS_DIR.',
  },
  'local.notSaved': {
    en: 'could not be saved in {folder}: {cause}. Make sure that it can be written to, or set ENSAYO_MODELS_DIR to another folder.',
    es: 'no se pudo guardar en {folder}: {cause}. Comprueba que se puede escribir en ella, o indica otra carpeta en ENSAYO_MODELS_DIR.',
  },
  'local.noSuchQuantisation': {
    en: 'cannot be converted to {name}. Choose one of: {names}.',
    es: 'no se puede convertir a {name}. Elige entre: {names}.',
  },

  'local.notDownloaded': { en: 'could not be downloaded: {why}', es: 'no se pudo descargar: {why}' },
  'local.hubAnswered': {
    en: '{host} answered {status}. {advice}',
    es: '{host} respondió {status}. {advice}',
  },
  'local.gated': {
    en: "The model is gated: accept its terms on its page, and set HF_TOKEN to that account's token.",
    es: 'El modelo es de acceso restringido: acepta sus condiciones en su página y pon en HF_TOKEN el token de esa cuenta.',
  },
  'local.checkName': {
    en: 'Check the name, which is hf:OWNER/REPO. For a private model, set HF_TOKEN.',
    es: 'Revisa el nombre, que es hf:PROPIETARIO/REPOSITORIO. Para un modelo privado, define HF_TOKEN.',
  },
  'local.checkAccess': {
    en: 'Check the name. For a private or gated model, set HF_TOKEN to a token that may read it. If this network blocks the hub, set HF_ENDPOINT to a mirror, or give a file or a folder instead.',
    es: 'Revisa el nombre. Para un modelo privado o restringido, pon en HF_TOKEN un token que pueda leerlo. Si esta red bloquea el hub, indica una réplica en HF_ENDPOINT, o usa un archivo o una carpeta.',
  },
  'local.checkEndpoint': {
    en: 'Check the name, and HF_ENDPOINT if it is set.',
    es: 'Revisa el nombre, y HF_ENDPOINT si está definida.',
  },
  'local.endpointNotHttp': {
    en: 'HF_ENDPOINT must start with http:// or https://.',
    es: 'HF_ENDPOINT debe empezar por http:// o https://.',
  },
  'local.tryAgain': {
    en: 'Try again: a download goes on from where it stopped.',
    es: 'Inténtalo de nuevo: la descarga continúa donde se detuvo.',
  },
  'local.hubSilent': {
    en: 'nothing came from {host} for {seconds} s. {advice}',
    es: 'no llegó nada de {host} en {seconds} s. {advice}',
  },
  'local.connectionFailed': {
    en: 'the connection to {host} failed ({cause}). Check the network, and HTTPS_PROXY if you need a proxy. {advice} With no network, give a file or a folder instead.',
    es: 'falló la conexión con {host} ({cause}). Revisa la red, y HTTPS_PROXY si necesitas un proxy. {advice} Sin red, indica un archivo o una carpeta.',
  },
  'local.endlessRedirects': {
    en: '{host} redirects without end. Check HF_ENDPOINT.',
    es: '{host} redirige sin fin. Revisa HF_ENDPOINT.',
  },
  'local.notAHub': {
    en: "the answer was not a model hub's. Check HF_ENDPOINT, and any proxy or login page in between.",
    es: 'la respuesta no era la de un hub de modelos. Revisa HF_ENDPOINT, y si hay en medio un proxy o una página de acceso.',
  },
  'local.noSize': {
    en: 'the hub gave no size for {file}. Check HF_ENDPOINT.',
    es: 'el hub no dio el tamaño de {file}. Revisa HF_ENDPOINT.',
  },
  'local.endedEarly': { en: '{file} ended early', es: '{file} terminó antes de tiempo' },
  'local.arrivedDamaged': {
    en: '{file} arrived damaged, and was removed. Try again.',
    es: '{file} llegó dañado y se eliminó. Inténtalo de nuevo.',
  },

  'local.unsupported': {
    en: 'cannot be converted: {why}. Give a GGUF file of it instead, or a repository that has one.',
    es: 'no se puede convertir: {why}. Indica un archivo GGUF suyo, o un repositorio que tenga uno.',
  },
  'local.architecture': {
    en: 'its architecture is {kind}, which is not one of {known}',
    es: 'su arquitectura es {kind}, que no está entre {known}',
  },
  'local.unnamed': { en: 'not named in config.json', es: 'una que config.json no nombra' },
  'local.quantised': {
    en: 'its weights are already quantised ({evidence})',
    es: 'sus pesos ya están cuantizados ({evidence})',
  },
  'local.hasQuantisationConfig': {
    en: 'config.json has a quantization_config',
    es: 'config.json tiene un quantization_config',
  },
  'local.tensorType': {
    en: '{tensor} is {type}, not BF16, F16 or F32',
    es: '{tensor} es {type}, y no BF16, F16 ni F32',
  },
  'local.activation': {
    en: 'its activation is {activation}, not silu',
    es: 'su activación es {activation}, y no silu',
  },
  'local.ropeLayers': {
    en: 'its no_rope_layers are not every fourth layer',
    es: 'sus no_rope_layers no son una de cada cuatro capas',
  },
  'local.ropeScaling': {
    en: 'its rope scaling is {scaling}, which is not one of {known}',
    es: 'su escalado de RoPE es {scaling}, que no está entre {known}',
  },
  'local.endTokens': { en: 'it has more than {limit} end tokens', es: 'tiene más de {limit} tokens de fin' },
  'local.unknownTensor': {
    en: 'its weights have {tensor}, which is no part of a {family} model',
    es: 'sus pesos tienen {tensor}, que no forma parte de un modelo {family}',
  },
  'local.splitRule': {
    en: 'its tokenizer splits text by a rule that is not known here ({rule})',
    es: 'su tokenizador divide el texto con una regla que aquí no se conoce ({rule})',
  },
  'local.tokenizerType': { en: 'its tokenizer is {type}, not BPE', es: 'su tokenizador es {type}, y no BPE' },

  'local.damaged': {
    en: 'cannot be converted: {why}. Save or copy the model again, with all of its files.',
    es: 'no se puede convertir: {why}. Guarda o copia de nuevo el modelo, con todos sus archivos.',
  },
  'local.lacksFile': { en: 'it has no {file}', es: 'le falta {file}' },
  'local.lacksIndexedFile': {
    en: 'it has no {file}, which {index} names',
    es: 'le falta {file}, que {index} nombra',
  },
  'local.notJson': { en: '{file} is not JSON ({cause})', es: '{file} no es JSON ({cause})' },
  'local.headerOf': { en: 'the header of {file}', es: 'la cabecera de {file}' },
  'local.unusableSetting': {
    en: '{file} has no usable "{setting}" ({cause})',
    es: '{file} no tiene un "{setting}" que sirva ({cause})',
  },
  'local.notSafetensors': {
    en: '{file} is not a safetensors file. If it came from Git, run "git lfs pull"',
    es: '{file} no es un archivo safetensors. Si viene de Git, ejecuta "git lfs pull"',
  },
  'local.partialTensor': {
    en: '{file} does not hold all of {tensor}',
    es: '{file} no contiene todo {tensor}',
  },
  'local.lacksTensor': { en: 'its weights lack {tensor}', es: 'a sus pesos les falta {tensor}' },
  'local.tensorShape': {
    en: '{tensor} has the shape [{found}], where config.json calls for [{wanted}]',
    es: '{tensor} tiene la forma [{found}], y config.json pide [{wanted}]',
  },
  'local.tokenNumber': {
    en: 'tokenizer.json gives {token} the number {id}, but the vocab_size in config.json is {size}',
    es: 'tokenizer.json da a {token} el número {id}, pero el vocab_size de config.json es {size}',
  },
  'local.heldBackUnfit': {
    en: 'Ensayo held back this call, since the model is sure that its tool is not made for the request: {call}',
    es: 'Ensayo retuvo esta llamada, porque el modelo está seguro de que su herramienta no sirve para la solicitud: {call}',
  },
  'local.heldBackGuess': {
    en: 'Ensayo held back this call, whose {names} the model had guessed: {call}',
    es: 'Ensayo retuvo esta llamada, en la que el modelo había adivinado {names}: {call}',
  },
});

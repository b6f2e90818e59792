import account from './account.json' with { type: 'json' };
import agents from './agents.json' with { type: 'json' };
import common from './common.json' with { type: 'json' };
import engineRoom from './engine-room.json' with { type: 'json' };
import live from './live.json' with { type: 'json' };
import rehearsals from './rehearsals.json' with { type: 'json' };
import composed from './server-composed.json' with { type: 'json' };
import whole from './server-sentences.json' with { type: 'json' };

export const phrases = { ...account, ...agents, ...common, ...engineRoom, ...live, ...rehearsals };

/** What the server may say, as patterns for the translator. It puts the composed ones together from pieces. */
export const serverSentences = { ...whole, ...composed };

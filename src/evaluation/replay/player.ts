/** Answers every request from a replay file. The model is never asked. */
import type { ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { Secrets } from '../../agent/secrets.ts';
import { ModelError } from '../../definitions/errors.ts';
import { quote } from '../../definitions/text.ts';
import type { Prepared } from '../prepare.ts';
import { describe, differences, mayBeBuiltIn, type Part, partsOf } from './difference.ts';
import { hideInRequest, type SavedReply, savedRequest } from './exchange.ts';
import { type Label, scenarioKey } from './format.ts';
import { faceOf } from './overhear.ts';
import { ReplayReader, type SavedAttempt } from './reader.ts';
import type { RunModels } from './run-models.ts';

interface Recorded {
  parts: Part[];
  reply: SavedReply;
  isUsed: boolean;
}

export interface PlayerSettings {
  secrets: Secrets;
  /** How this caller records, as in "--record replies.jsonl". */
  howToRecord: string;
}

const LOOKS_LIKE_A_TIME = /\d\d:\d\d|\d{4}-\d\d-\d\d/;
const ABOUT_TIME = 'If that is the time of day, give the scenario a "now", or the tool a simulated version.';
const ABOUT_RELEASES =
  'If you changed nothing, the file may be from another release of Ensayo, whose built-in prompt was different.';

export function openPlayer(path: string, { evaluation }: Prepared, settings: PlayerSettings): RunModels {
  const file = new ReplayReader(path);

  function recordedFor(label: Label): Recorded[] {
    const attempt = standIn(label, file.scenarios.get(scenarioKey(label)) ?? []);
    const exchanges = attempt ? file.exchangesOf(attempt) : [];
    return exchanges.map(({ request, reply }) => ({ parts: partsOf(request), reply, isUsed: false }));
  }

  return {
    forSide: (side) => (key) => {
      const label = { evaluation: evaluation.name, side, ...key };
      const recorded = recordedFor(label);
      /** Later requests would miss only because this one did, and would hide the cause. */
      let miss: string | undefined;
      return (model) => ({
        ...faceOf(model),
        async reply(request, listener) {
          request.signal?.throwIfAborted();
          const asked = partsOf(hideInRequest(savedRequest(model, request), settings.secrets));
          const isAsked = ({ parts }: Recorded): boolean =>
            parts.length === asked.length && differences(parts, asked).length === 0;
          const found = recorded.find((each) => !each.isUsed && isAsked(each)) ?? recorded.findLast(isAsked);
          if (!found) {
            miss ??=
              `This request is not in the replay file ${path}. ${whyNot(asked, recorded, label)}\n` +
              `To record it again, run with ${settings.howToRecord}.`;
            throw new ModelError(miss);
          }
          found.isUsed = true;
          return play(found.reply, listener);
        },
      });
    },
    close: () => file.close(),
  };
}

/** A retry that was not recorded goes as its first go did. Further repeats take the recorded ones in turn. */
function standIn({ repeat, retry }: Label, attempts: SavedAttempt[]): SavedAttempt | undefined {
  const firstGoes = attempts.filter(({ label }) => !label.retry);
  return (
    attempts.find(({ label }) => label.repeat === repeat && label.retry === retry) ??
    firstGoes.find(({ label }) => label.repeat === repeat) ??
    firstGoes[(repeat - 1) % firstGoes.length]
  );
}

function whyNot(asked: Part[], recorded: Recorded[], { evaluation, scenario, side }: Label): string {
  if (recorded.length === 0) {
    const run = side ? `the ${side} of a trial of` : 'a run of';
    return `It has no replies for the scenario ${quote(scenario)} in ${run} ${quote(evaluation)}.`;
  }
  const [nearest] = recorded
    .map(({ parts, isUsed }) => ({ changes: differences(parts, asked), isUsed }))
    .sort((a, b) => a.changes.length - b.changes.length || Number(a.isUsed) - Number(b.isUsed));
  const first = nearest?.changes[0];
  if (!first?.was) return 'The recorded attempt ended before it came to this request.';
  const shown = describe(first);
  const hints = [LOOKS_LIKE_A_TIME.test(shown) && ABOUT_TIME, mayBeBuiltIn(first) && ABOUT_RELEASES];
  return [shown, ...hints].filter(Boolean).join('\n');
}

function play(reply: SavedReply, listener: ReplyListener): ReplyEnd {
  const { text, reasoning, textFirst, calls = [], cutOff = false, usage, providerData, fault } = reply;
  if (reasoning && !textFirst) listener.reasoning(reasoning);
  if (text) listener.text(text);
  if (reasoning && textFirst) listener.reasoning(reasoning);
  return { cutOff, calls, usage, providerData, fault };
}

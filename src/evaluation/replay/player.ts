/** Answers every request and every real call from a replay file. No model is asked, and no real tool runs. */
import { NestedModelError } from '../../agent/call-tool.ts';
import type { ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { Secrets } from '../../agent/secrets.ts';
import { ModelError } from '../../definitions/errors.ts';
import { count, quote } from '../../definitions/text.ts';
import type { Tape } from '../attempt.ts';
import type { Prepared } from '../prepare.ts';
import { describeChange, differences, hintsOn, type Part, partsOf, partsOfCall } from './difference.ts';
import { hideInRequest, nameFromVariable, type SavedReply, savedRequest } from './exchange.ts';
import { type AttemptLabel, type AttemptRecording, scenarioKey } from './format.ts';
import { ReplayReader, type SavedAttempt } from './reader.ts';
import { modelDetailsOf } from './recording-model.ts';
import { replayCall } from './saved-call.ts';
import type { Tapes } from './tapes.ts';

interface Recorded {
  parts: Part[];
  isUsed: boolean;
}

export interface PlayerSettings {
  secrets: Secrets;
  /** How this caller records, as in "--record replies.jsonl". */
  howToRecord: string;
}

const ABOUT_CALLS =
  'A replay calls nothing real. If you changed nothing, the file is from an earlier release of Ensayo, ' +
  'which saved no results of real calls.';

export async function openPlayer(
  path: string,
  { evaluation }: Prepared,
  settings: PlayerSettings,
): Promise<Tapes> {
  const numberedNames = new Map<string, string>();
  for await (const { name, numberedName } of evaluation.scenarios())
    if (numberedName) numberedNames.set(name, numberedName);
  const file = new ReplayReader(path);
  return {
    forSide: (side) => (key) => {
      const label = { evaluation: evaluation.name, side, ...key };
      const savedAs = (scenario = label.scenario): SavedAttempt[] | undefined =>
        file.scenarios.get(scenarioKey({ ...label, scenario }));
      const attempt = chooseRecorded(label, savedAs() ?? savedAs(numberedNames.get(label.scenario)) ?? []);
      return tapeOf(attempt && file.recordingOf(attempt), label, path, settings);
    },
    close: () => void file.close(),
  };
}

function tapeOf(
  recording: AttemptRecording | undefined,
  label: AttemptLabel,
  path: string,
  { secrets, howToRecord }: PlayerSettings,
): Tape {
  const { exchanges = [], calls = [] } = recording ?? {};
  const replies = exchanges.map(({ request, reply }) => ({ parts: partsOf(request), reply, isUsed: false }));
  const results = calls.map((call) => ({ parts: partsOfCall(call), call, isUsed: false }));
  /** After the first miss, every request gets the same error, so that the first cause is the one reported. */
  let miss: string | undefined;

  function missed(what: 'request' | 'call', why: () => string): ModelError {
    miss ??=
      `This ${what} is not in the replay file ${path}. ${recording ? why() : notRecorded(label)}\n` +
      `To record it again, run with ${howToRecord}.`;
    return new ModelError(miss);
  }

  return {
    isReplay: true,
    model: (model) => ({
      ...modelDetailsOf(model),
      async reply(request, listener) {
        request.signal?.throwIfAborted();
        const asked = partsOf(hideInRequest(savedRequest(model, request), secrets));
        const found = firstUnused(replies, asked) ?? replies.findLast((each) => isAsked(each, asked));
        if (!found || miss) throw missed('request', () => whyNoReply(asked, replies));
        const [was, now] = [found.reply.model, nameFromVariable(model)];
        if (was && now && was !== secrets.hideIn(now))
          throw missed('request', () => `What changed: the model, from ${quote(was)} to ${quote(now)}.`);
        found.isUsed = true;
        return play(found.reply, listener);
      },
    }),
    call({ tool, input }) {
      const asked = partsOfCall({ tool, input: secrets.hideInJson(input) });
      const ofTool = results.filter(({ call }) => call.tool === tool);
      // Each recorded call is used once: one more call might have had another result or effect.
      const found = firstUnused(ofTool, asked);
      if (!found || miss) throw new NestedModelError(missed('call', () => whyNoResult(tool, asked, ofTool)));
      found.isUsed = true;
      return replayCall(found.call);
    },
  };
}

const isAsked = ({ parts }: Recorded, asked: Part[]): boolean =>
  parts.length === asked.length && differences(parts, asked).length === 0;

const firstUnused = <Item extends Recorded>(recorded: Item[], asked: Part[]): Item | undefined =>
  recorded.find((each) => !each.isUsed && isAsked(each, asked));

/** A retry that was not recorded replays the first try. Repeats beyond the recorded ones reuse those in turn. */
function chooseRecorded({ repeat, retry }: AttemptLabel, attempts: SavedAttempt[]): SavedAttempt | undefined {
  const firstTries = attempts.filter(({ label }) => !label.retry);
  return (
    attempts.find(({ label }) => label.repeat === repeat && label.retry === retry) ??
    firstTries.find(({ label }) => label.repeat === repeat) ??
    firstTries[(repeat - 1) % firstTries.length]
  );
}

function notRecorded({ evaluation, scenario, side }: AttemptLabel): string {
  const run = side ? `the ${side} of a trial of` : 'a run of';
  return `It has no replies for the scenario ${quote(scenario)} in ${run} ${quote(evaluation)}.`;
}

function whyNoResult(tool: string, asked: Part[], recorded: Recorded[]): string {
  if (recorded.length === 0)
    return `What changed: the recording has no real call to "${tool}".\n${ABOUT_CALLS}`;
  const [change] = recorded.flatMap(({ parts, isUsed }) => (isUsed ? [] : differences(parts, asked)));
  if (change) return describeChange(change);
  return `What changed: "${tool}" is called more often than the ${count(recorded.length, 'time')} that it was.`;
}

function whyNoReply(asked: Part[], recorded: Recorded[]): string {
  const [nearest] = recorded
    .map(({ parts, isUsed }) => ({ changes: differences(parts, asked), isUsed }))
    .sort((a, b) => a.changes.length - b.changes.length || Number(a.isUsed) - Number(b.isUsed));
  const first = nearest?.changes[0];
  if (!first?.was) return 'The recorded attempt ended before it came to this request.';
  return [describeChange(first), ...hintsOn(first)].join('\n');
}

function play(reply: SavedReply, listener: ReplyListener): ReplyEnd {
  const { text, reasoning, textFirst, calls = [], cutOff = false, usage, providerData, fault } = reply;
  if (reasoning && !textFirst) listener.reasoning(reasoning);
  if (text) listener.text(text);
  if (reasoning && textFirst) listener.reasoning(reasoning);
  return { cutOff, calls, usage, providerData, fault, replayed: true };
}

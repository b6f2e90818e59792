/** Writes the records of one HTML report as JSON elements. What many attempts share is written only once. */
import { writeJson } from '../../definitions/json.ts';
import { CATALOGUE } from '../../definitions/messages/all.ts';
import { dataOrText } from '../../definitions/reason.ts';
import type { Attempt, CheckResult, RunSource } from '../../definitions/records.ts';
import type { RequestSetup } from '../../definitions/transcript.ts';
import { digestOf } from '../../evaluation/replay/exchange.ts';

/** Finds the code of each reason in a record's JSON. A user's own field of that name does no harm. */
const REASON_CODE = /(?<="code":")[\w.]+/g;

/** The page words a reason from its data, so the English is left out wherever there is data. */
function shortened({ passed, labelledBy, reason, reasonData }: CheckResult): CheckResult {
  const said = dataOrText(reasonData, reason);
  return typeof said === 'string'
    ? { passed, labelledBy, reason }
    : { passed, labelledBy, reason: '', reasonData };
}

export class EmbeddedRecords {
  readonly #codes = new Set<string>();
  readonly #setupIndexes = new Map<string, number>();
  readonly #unwrittenSetups: RequestSetup[] = [];

  element(kind: string, value: unknown): string {
    const json = writeJson(value);
    for (const code of json.match(REASON_CODE) ?? []) this.#codes.add(code);
    // With no "<" in it, nothing in the value can end the element.
    return `<script type="application/json" data-record="${kind}">${json.replaceAll('<', '\\u003c')}</script>\n`;
  }

  async *attempts(kind: string, run: RunSource): AsyncGenerator<string> {
    for await (const whole of run.attempts({ transcripts: true })) {
      const attempt = this.#compact(whole);
      for (const setup of this.#unwrittenSetups.splice(0)) yield this.element('setup', setup);
      yield this.element(kind, attempt);
    }
  }

  /** The catalogue's entries for the reasons in all the records so far. */
  messages(): string {
    const used = Object.entries(CATALOGUE).filter(([code]) => this.#codes.has(code));
    return this.element('messages', Object.fromEntries(used));
  }

  /** Its transcript keeps no setups of its own. Each exchange points into the list of all the report's setups. */
  #compact({ steps, transcript, retry, ...rest }: Attempt): Attempt {
    const indexes = transcript?.setups.map((setup) => this.#indexOf(setup)) ?? [];
    const exchanges = transcript?.exchanges.map((each) => ({ ...each, setup: Number(indexes[each.setup]) }));
    return {
      ...rest,
      steps: steps.map((step) => ({ ...step, checks: step.checks.map(shortened) })),
      transcript: exchanges && { setups: [], exchanges },
      retry: retry && this.#compact(retry),
    };
  }

  #indexOf(setup: RequestSetup): number {
    const digest = digestOf(setup);
    if (!this.#setupIndexes.has(digest)) {
      this.#setupIndexes.set(digest, this.#setupIndexes.size);
      this.#unwrittenSetups.push(setup);
    }
    return this.#setupIndexes.get(digest) as number;
  }
}

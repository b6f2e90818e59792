/** A scripted project for the tests of reports. Its model "small" fails the scenario "second". */
export const AWKWARD =
  '=1+1 </script><img src=x onerror=alert(1)> ]]> ``` `@team` [a](b) </details> <!-- "ñ" \u0000\u001b\ud83d\uffff';

const answer = (text) => `<final_answer>${text}</final_answer>`;
const refunds = ['<tool>refund</tool><tool_input>A-1</tool_input>', answer('Refunded.')];
const expect = [{ called: 'refund' }, { judge: 'It is polite.' }];

const scenario = (name, tag) => ({ name, tags: [tag], steps: [{ say: `${name}, please`, expect }] });

export const reportedProject = (scenarios = [scenario('first', 'easy'), scenario('second', 'hard')]) =>
  JSON.stringify({
    models: {
      main: { provider: 'scripted', replies: refunds },
      small: { provider: 'scripted', replies: [{ when: 'second', replies: [answer('No.')] }, ...refunds] },
      judge: { provider: 'scripted', replies: [answer('{"reason": "It is.", "passed": true}')] },
    },
    tools: {
      refund: {
        type: 'http',
        description: 'Refund an order.',
        method: 'POST',
        url: '${NEVER_SET}/refunds',
        simulation: { type: 'fixed', text: 'Done.' },
      },
    },
    agents: { support: { model: 'main', tools: ['refund'] } },
    evaluations: { refunds: { agent: 'support', judgeModel: 'judge', scenarios } },
  });

/** A run as a file would hold it, with `text` wherever a user, a model or a tool has a say. */
export function runWith(text, statuses = ['failed'], overview = {}) {
  const usage = { inputTokens: 3, outputTokens: 2 };
  const attempts = statuses.map((status, index) => ({
    ...{ scenario: `${text} ${index}`, repeat: 1, status, tags: [text], usage, durationMs: index },
    error: status === 'errored' ? text : undefined,
    steps: [
      {
        ...{ input: text, output: text, raw: text, status: 'answered', usage },
        toolsUsed: [{ id: '1', tool: 'refund', input: text, ok: true, output: text, simulated: true }],
        checks: [{ passed: status === 'passed', reason: text }],
      },
    ],
  }));
  const [passed, failed, errored] = ['passed', 'failed', 'errored'].map(
    (status) => statuses.filter((each) => each === status).length,
  );
  const passRate = passed / (passed + failed);
  return {
    ...{ id: text, evaluation: text, model: text, repeat: 1, planned: attempts.length, warnings: [text] },
    ...{ startedAt: '2026-01-01T00:00:00Z', finishedAt: '2026-01-01T00:01:00Z' },
    plan: { tools: [], overrides: [], warnings: [], note: '' },
    summary: {
      total: attempts.length,
      passed,
      failed,
      errored,
      passRate,
      interval: [0, 1],
      passK: [passRate],
    },
    figures: { usage, latencyMs: { median: 1, p95: 1 }, flaky: [] },
    attempts: () => attempts,
    ...overview,
  };
}

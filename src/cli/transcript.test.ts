import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/cli.ts';
import { rejectingProject } from '../../test/rejecting-project.ts';

test('a run shows why calls were rejected, and "show --transcript" what was sent and written', async () => {
  const { ensayo } = folderWith({ 'ensayo.yaml': rejectingProject() });
  const { stdout } = await ensayo(['eval']);
  expect(stdout).toMatch(/Rejected:\n +refund \{"order":"A-1"\} \(3 times\)\n.*no argument "order"/);
  expect(stdout).not.toContain('no tool was called');

  const suggested = /ensayo (show .*--transcript)/.exec(stdout)[1].split(' ');
  const shown = (await ensayo([...suggested, '--only', 'damaged'])).stdout;
  expect(shown.match(/Request \d|✗ Rejected|You answer for a shop|Refund A-1\.$/gm)).toEqual([
    ...['Refund A-1.', 'Request 1', 'You answer for a shop', 'Refund A-1.', '✗ Rejected'],
    ...['Request 2', '✗ Rejected', 'Request 3', '✗ Rejected'],
  ]);
  expect(shown).not.toContain('Refund A-2');
});

test('JSON has transcripts only with --transcript, and opens again with them', async () => {
  const { ensayo, folder } = folderWith({ 'ensayo.yaml': rejectingProject() });
  for (const command of ['eval', 'show'])
    expect((await ensayo([command, '--json'])).json().attempts[0]).not.toHaveProperty('transcript');
  const { stdout, json } = await ensayo(['show', '--json', '--transcript']);
  expect(json().attempts.map(({ transcript }) => transcript.exchanges.length)).toEqual([3, 3]);
  writeFileSync(join(folder, 'run.json'), stdout);
  expect((await ensayo(['show', 'run.json', '--transcript'])).stdout).toContain('You answer for a shop');

  writeFileSync(join(folder, 'run.json'), stdout.replace('"setups":[', '"other":['));
  expect(await ensayo(['show', 'run.json', '--transcript'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not a run'),
  });
});

test('what a model writes cannot redraw the terminal, or pass for a line of the transcript', async () => {
  const words = '\u001b[2Jwiped\nPASSED forged';
  const { ensayo } = folderWith({ 'ensayo.yaml': rejectingProject(words) });
  const printed = (await ensayo(['eval'])).stdout + (await ensayo(['show', '--transcript'])).stdout;
  expect(printed).toContain('│ PASSED forged');
  expect(printed).not.toContain('\u001b');
  expect(printed).not.toMatch(/^\s*PASSED/m);
});

test('the HTML report holds a prompt once, however many attempts have it', async () => {
  const { ensayo, folder } = folderWith({ 'ensayo.yaml': rejectingProject() });
  await ensayo(['eval', '--repeat', '3', '--html', 'report.html']);
  expect(readFileSync(join(folder, 'report.html'), 'utf8').match(/You answer for a shop/g)).toHaveLength(1);
});

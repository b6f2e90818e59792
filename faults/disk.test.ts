import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../test/cli.ts';
import { Site } from '../test/server.ts';
import { finishedRun, project, reaching, scenarios, start } from '../test/server-runs.ts';

/** Mounts a small file system on `folder`. That takes root. */
function smallDisk(folder, skip) {
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=24m', 'tmpfs', folder]).status !== 0)
    skip('A tmpfs cannot be mounted.');
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  const filler = join(folder, 'filler');
  return {
    fill(freeBytes) {
      expect(() => writeFileSync(filler, Buffer.alloc(25 * 2 ** 20))).toThrow(/ENOSPC/);
      writeFileSync(filler, readFileSync(filler).subarray(freeBytes));
    },
    free: () => rmSync(filler),
  };
}

const PROJECT = project({ scenarios: scenarios(500, { contains: 'Done' }) });

test('the disk fills in mid-run: the error is clear, earlier runs open, and the run resumes', async ({
  skip,
}) => {
  const { folder, ensayo } = folderWith({ 'ensayo.yaml': PROJECT, '.ensayo/.keep': '' });
  const disk = smallDisk(join(folder, '.ensayo'), skip);
  const earlier = (await ensayo(['eval', '--json'])).json();
  disk.fill(50_000);
  const stopped = await ensayo(['eval']);
  expect([stopped.code > 0, stopped.stderr]).toEqual([
    true,
    expect.stringMatching(/cannot be saved.*no space left.*is kept/s),
  ]);
  expect(stopped.stderr).not.toMatch(/\n\s+at /);
  expect((await ensayo(['show', earlier.id, '--json'])).json().attempts).toEqual(earlier.attempts);
  disk.free();
  expect((await ensayo(['eval', '--resume', '--json'])).json().summary).toMatchObject({
    total: 500,
    passed: 500,
  });
});

test("the server's disk fills: the error is clear, earlier runs open, and it goes on once there is room", async ({
  skip,
}) => {
  const { folder } = folderWith();
  const disk = smallDisk(folder, skip);
  const site = new Site({ kind: 'sqlite', folder });
  onTestFinished(() => site.close());
  await site.serve();
  const { builder } = await site.organisation();
  await builder.define(PROJECT);
  const earlier = await finishedRun(builder);
  const path = await start(builder, { repeat: 20 });
  disk.fill(0);
  const large = { ...PROJECT.evaluations.checks, scenarios: scenarios(50_000) };
  expect(await builder.put('/evaluations/more', large)).toMatchObject({
    status: 503,
    text: expect.stringContaining('disk is full'),
  });
  expect((await builder.get(`${earlier.path}/attempts`)).body.items).toEqual(earlier.attempts);
  disk.free();
  expect(spawnSync('mount', ['-o', 'remount,size=200m', folder]).status).toBe(0);
  expect((await reaching(builder, path)).summary).toMatchObject({ total: 10_000, passed: 10_000 });
});

test('a damaged run file is named with its line, and other runs still open', async () => {
  const { folder, ensayo } = folderWith({ 'ensayo.yaml': PROJECT });
  const [earlier, later] = [
    (await ensayo(['eval', '--json'])).json(),
    (await ensayo(['eval', '--json'])).json(),
  ];
  const runs = join(folder, '.ensayo/runs');
  const file = join(
    runs,
    readdirSync(runs).find((name) => name.startsWith(later.id)),
  );
  writeFileSync(file, readFileSync(file).fill(0, 20_000, 24_096));
  expect(await ensayo(['show', later.id])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/jsonl:\d+ is damaged/),
  });
  expect((await ensayo(['runs'])).stdout).toContain(earlier.id);
  expect((await ensayo(['show', earlier.id, '--json'])).json().summary).toEqual(earlier.summary);
  expect((await ensayo(['eval', '--quiet'])).code).toBe(0);
});

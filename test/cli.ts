/** Runs the built CLI, as a user would, in a folder of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const LIBRARY = new URL('../dist/index.js', import.meta.url).href;

export function startNode(args, { cwd = ROOT, env = {}, input = '' } = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(ENSAYO_|HF_|FORCE_COLOR|INIT_CWD)/.test(name),
  );
  const child = spawn(process.execPath, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  child.stdin.on('error', () => {});
  child.stdin.end(input);
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  const result = ended.then(([[code], stdout, stderr]) => ({
    code,
    stdout,
    stderr,
    json: () => JSON.parse(stdout),
  }));
  return Object.assign(result, { child });
}

/** A file's content is text, bytes, or a value to be written as YAML. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ensayo-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : stringify(content),
    );
  }
  const ensayo = (args, options = {}) =>
    startNode([join(ROOT, 'dist/cli.cjs'), ...args], { cwd: folder, ...options });
  return { folder, ensayo };
}

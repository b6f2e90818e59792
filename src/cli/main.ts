#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };

const args = process.argv.slice(2);

if (args.length === 1 && args[0] === '--version') process.stdout.write(`${manifest.version}\n`);
else {
  const { runProgram } = await import('./program.ts');
  await runProgram(args, manifest.version);
}

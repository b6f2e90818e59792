#!/usr/bin/env node
// Built as CommonJS, so that `--version` does not wait for Node's loader of ES modules.
import manifest from '../../package.json' with { type: 'json' };

const args = process.argv.slice(2);

if (args.length === 1 && args[0] === '--version') process.stdout.write(`${manifest.version}\n`);
else import('./program.ts').then(({ runProgram }) => runProgram(args, manifest.version));

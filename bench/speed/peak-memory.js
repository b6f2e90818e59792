// Preloaded into a process that is measured. Its `maxRSS` would start at its parent's, so this reads Linux's own mark.
import { readFileSync, writeFileSync } from 'node:fs';

process.on('exit', () => {
  writeFileSync('peak-kib', /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]);
});

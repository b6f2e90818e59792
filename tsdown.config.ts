import { writeFileSync } from 'node:fs';
import { defineConfig } from 'tsdown';
import { projectJsonSchema } from './src/definitions/project.ts';

export default defineConfig({
  entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' },
  platform: 'node',
  target: 'node20.19',
  fixedExtension: false,
  dts: true,
  checks: { pluginTimings: false },
  onSuccess: () =>
    writeFileSync('dist/ensayo.schema.json', `${JSON.stringify(projectJsonSchema(), null, 2)}\n`),
});

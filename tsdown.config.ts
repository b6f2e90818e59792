import { writeFileSync } from 'node:fs';
import { defineConfig } from 'tsdown';
import { projectJsonSchema } from './src/definitions/project.ts';

const common = {
  platform: 'node',
  target: 'node20.19',
  fixedExtension: false,
  checks: { pluginTimings: false },
} as const;

export default defineConfig([
  {
    ...common,
    entry: { index: 'src/index.ts', program: 'src/cli/program.ts' },
    // Node takes long over each file that it loads. So all that the library always needs is one, with the parts of Zod that it uses.
    deps: { alwaysBundle: (id, importer) => id === 'zod' && !importer?.endsWith('.d.ts') },
    outputOptions: { codeSplitting: { groups: [{ name: 'library', test: /src[\\/]index\.ts$/ }] } },
    copy: [{ from: 'node_modules/zod/LICENSE', rename: 'zod.LICENSE' }],
    dts: true,
    plugins: [
      {
        // The bundler prints a field's comment at the end of the line before it, where editors ignore it.
        name: 'field-comments',
        generateBundle(_options, bundle) {
          for (const file of Object.values(bundle))
            if (file.type === 'chunk' && file.fileName.endsWith('.d.ts'))
              file.code = file.code.replace(/^( *)(.*;) \/\*\*/gm, '$1$2\n$1/**');
        },
      },
    ],
    onSuccess: () =>
      writeFileSync('dist/ensayo.schema.json', `${JSON.stringify(projectJsonSchema(), null, 2)}\n`),
  },
  {
    ...common,
    entry: {
      'sqlite-process': 'src/integrations/sql/sqlite-process.ts',
      'preview-process': 'src/platform/files/preview-process.ts',
    },
    dts: false,
  },
  {
    ...common,
    entry: { cli: 'src/cli/main.ts' },
    format: 'cjs',
    dts: false,
    plugins: [
      {
        name: 'program',
        resolveId: (id) => (id === './program.ts' ? { id: './program.js', external: true } : null),
      },
    ],
  },
]);

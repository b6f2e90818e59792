import { writeFileSync } from 'node:fs';
import { defineConfig } from 'tsdown';
import { projectJsonSchema } from './src/definitions/project.ts';

const common = {
  platform: 'node',
  target: 'node20.19',
  fixedExtension: false,
  checks: { pluginTimings: false },
} as const;

/** The packages that the library always needs, each with the file of its licence. */
const BUNDLED = {
  'eventsource-parser': 'LICENSE',
  'fastest-levenshtein': 'LICENSE.md',
  'proxy-from-env': 'LICENSE',
  zod: 'LICENSE',
};

const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

export default defineConfig([
  {
    ...common,
    entry: { index: 'src/index.ts', program: 'src/cli/program.ts' },
    // Node takes long over each file that it loads. So all that the library always needs goes into one.
    deps: { alwaysBundle: (id, importer) => Object.hasOwn(BUNDLED, id) && !importer?.endsWith('.d.ts') },
    outputOptions: { codeSplitting: { groups: [{ name: 'library', test: /src[\\/]index\.ts$/ }] } },
    copy: Object.entries(BUNDLED).map(([name, file]) => ({
      from: `node_modules/${name}/${file}`,
      rename: `${name}.LICENSE`,
    })),
    dts: true,
    plugins: [
      {
        // Node reads a script faster if it is all ASCII. An escape means the same in a string and in a regular expression.
        name: 'ascii',
        generateBundle(_options, bundle) {
          for (const file of Object.values(bundle))
            if (file.type === 'chunk' && file.fileName.endsWith('.js'))
              file.code = file.code.replace(/[^\0-~]/g, escaped);
        },
      },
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

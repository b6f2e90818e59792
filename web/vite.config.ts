import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import tailwind from '@tailwindcss/vite';
import { defineConfig, type Plugin } from 'vite';

/** The server sends these as they are, and compresses nothing itself. */
const compressed: Plugin = {
  name: 'compressed',
  applyToEnvironment: ({ name }) => name === 'client',
  writeBundle({ dir = '' }) {
    const folder = join(dir, 'assets');
    for (const name of readdirSync(folder).filter((each) => /\.(js|css)$/.test(each)))
      writeFileSync(join(folder, `${name}.gz`), gzipSync(readFileSync(join(folder, name)), { level: 9 }));
  },
};

/** Every report carries its own script, so that has Preact in place of React, which is ten times the size. */
const PREACT: Record<string, string> = {
  react: 'preact/compat',
  'react/jsx-runtime': 'preact/compat/jsx-runtime',
  'react-dom': 'preact/compat',
  'react-dom/client': 'preact/compat/client',
};

const smallReport: Plugin = {
  name: 'small-report',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'report',
  resolveId(id, importer) {
    if (id.endsWith('/messages/all.ts')) return resolve(import.meta.dirname, 'src/report/catalogue.ts');
    return PREACT[id] ? this.resolve(PREACT[id], importer) : null;
  },
};

export default defineConfig({
  plugins: [tailwind(), compressed, smallReport],
  build: {
    // The language is chosen with a top-level await, and the themes use light-dark().
    target: ['chrome123', 'firefox128', 'safari17.5'],
  },
  // With this, `vite build` builds every environment.
  builder: {},
  environments: {
    client: {
      build: {
        outDir: '../dist/web',
        emptyOutDir: true,
        license: { fileName: 'licences.md' },
        // The content security policy allows no data: addresses.
        assetsInlineLimit: 0,
      },
    },
    // The one script and the one style sheet that are written into each HTML report.
    report: {
      consumer: 'client',
      build: {
        outDir: '../dist',
        emptyOutDir: false,
        license: { fileName: 'report-page.licences.md' },
        cssCodeSplit: false,
        modulePreload: false,
        rolldownOptions: {
          input: resolve(import.meta.dirname, 'src/report/main.tsx'),
          output: {
            format: 'iife',
            entryFileNames: 'report-page.iife.js',
            assetFileNames: 'report-page.css',
          },
          // A module of which nothing is used is left out whole.
          treeshake: { moduleSideEffects: (id) => id.endsWith('.css') || id.includes('/preact/') },
        },
      },
    },
  },
  server: { proxy: { '/api': 'http://127.0.0.1:7420' } },
});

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

const reportCatalogue: Plugin = {
  name: 'report-catalogue',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'report',
  resolveId: (id) =>
    id.endsWith('/messages/all.ts') ? resolve(import.meta.dirname, 'src/report/catalogue.ts') : null,
};

export default defineConfig({
  plugins: [tailwind(), compressed, reportCatalogue],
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
        cssCodeSplit: false,
        modulePreload: false,
        rolldownOptions: {
          input: resolve(import.meta.dirname, 'src/report/main.tsx'),
          output: {
            format: 'iife',
            entryFileNames: 'report-page.iife.js',
            assetFileNames: 'report-page.css',
          },
          // Importing a module for its types or for one function brings in nothing else of it.
          treeshake: { moduleSideEffects: (id) => id.endsWith('.css') || id.includes('react-dom') },
        },
      },
    },
  },
  server: { proxy: { '/api': 'http://127.0.0.1:7420' } },
});

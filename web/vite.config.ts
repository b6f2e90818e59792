import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import tailwind from '@tailwindcss/vite';
import { defineConfig, type Plugin } from 'vite';

/** The server sends these as they are, and compresses nothing itself. */
const compressed: Plugin = {
  name: 'compressed',
  writeBundle({ dir = '' }) {
    const folder = join(dir, 'assets');
    for (const name of readdirSync(folder).filter((each) => /\.(js|css)$/.test(each)))
      writeFileSync(join(folder, `${name}.gz`), gzipSync(readFileSync(join(folder, name)), { level: 9 }));
  },
};

export default defineConfig({
  plugins: [tailwind(), compressed],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    // The language is chosen with a top-level await, and the themes use light-dark().
    target: ['chrome123', 'firefox128', 'safari17.5'],
  },
  server: { proxy: { '/api': 'http://127.0.0.1:7420' } },
});

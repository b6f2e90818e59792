/** Bottom row first. A folder imports only from the rows before its own. */
const ROWS = [
  ['definitions'],
  ['context'],
  ['agent', 'network'],
  ['integrations', 'providers'],
  ['simulation', 'gateway'],
  ['evaluation'],
  ['project', 'reports'],
  ['platform'],
  ['server'],
  ['library', 'cli'],
];

/** Folders of its own row whose types, and nothing else, a folder may import. */
const TYPES_FROM = { gateway: ['simulation'] };

const folders = (names) => `^src/(${names.join('|')})/`;

const rowRules = ROWS.flatMap((row, index) =>
  row.map((folder) => ({
    name: `${folder}-imports-only-from-rows-below`,
    severity: 'error',
    from: { path: folders([folder]) },
    to: {
      path: '^src/',
      pathNot: folders([folder, ...(TYPES_FROM[folder] ?? []), ...ROWS.slice(0, index).flat()]),
    },
  })),
);

export default {
  forbidden: [
    ...rowRules,
    ...Object.entries(TYPES_FROM).map(([folder, others]) => ({
      name: `${folder}-imports-only-types-from-its-own-row`,
      severity: 'error',
      from: { path: folders([folder]) },
      to: { path: folders(others), dependencyTypesNot: ['type-only'] },
    })),
    {
      name: 'every-folder-has-a-row',
      severity: 'error',
      from: { path: '^src/', pathNot: [folders(ROWS.flat()), '^src/index\\.ts$'] },
      to: {},
    },
    {
      name: 'definitions-run-in-a-browser-too',
      severity: 'error',
      from: { path: folders(['definitions']) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'the-agent-does-no-io',
      severity: 'error',
      from: { path: folders(['agent']) },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?(module|querystring|vm)$' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$' },
    tsPreCompilationDeps: true,
  },
};

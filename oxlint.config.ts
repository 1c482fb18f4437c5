import { defineConfig, type OxlintOverride } from 'oxlint';

interface Ban {
  group: string[];
  message: string;
  allowTypeImports?: boolean;
}

/** The last override that matches a file replaces the earlier ones, so each lists all of its bans. */
function boundary(files: string[], ...bans: Ban[]): OxlintOverride {
  const climbing = {
    regex: String.raw`^(\.\./){2,}`,
    message: 'Use a #subpath import, so that the boundaries can be checked.',
  };
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [climbing, ...bans] }] } };
}

const API_VALUES: Ban = { group: ['#api/**'], message: 'Only types from api.', allowTypeImports: true };

const CONSOLE: Ban[] = [
  {
    group: ['#server/**', '#cli/**', '#mocks/**', '#sdk/**', 'node:*'],
    message: 'The console imports core, and only types from api.',
  },
  API_VALUES,
];

const FEATURES = ['#console/features/**', '#console/app/**'];
const OTHER_FEATURE = 'A feature does not reach into another one; app/ composes them.';

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'import', 'react', 'jsx-a11y'],
  categories: { correctness: 'error' },
  rules: {
    'jsx-a11y/label-has-associated-control': [
      'error',
      { controlComponents: ['TickAll'], labelAttributes: ['label'] },
    ],
    'typescript/no-floating-promises': 'error',
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    'import/no-cycle': 'error',
    'react/rules-of-hooks': 'error',
    'react/no-danger': 'error',
    eqeqeq: 'error',
    'jsx-a11y/no-autofocus': 'off',
    'jsx-a11y/prefer-tag-over-role': 'off',
  },
  overrides: [
    boundary(['src/core/**'], {
      group: ['#api/**', '#console/**', '#sdk/**', '#server/**', '#cli/**', '#mocks/**', 'node:*'],
      message: 'core imports nothing of ours and does no I/O.',
    }),
    boundary(['src/api/**'], {
      group: ['#console/**', '#sdk/**', '#server/**', '#cli/**', '#mocks/**', 'node:*'],
      message: 'api imports only core, and runs in a browser too.',
    }),
    boundary(['src/server/**'], {
      group: ['#console/**', '#mocks/**', '#cli/**'],
      message: 'The server imports api and core.',
    }),
    boundary(['mocks/**'], {
      group: ['#server/**', '#cli/**'],
      message: 'The embedded backend runs in a browser.',
    }),
    { files: ['mocks/node/**'], rules: { 'no-restricted-imports': 'off' } },
    boundary(
      ['src/sdk/**'],
      {
        group: ['#console/**', '#server/**', '#cli/**', '#mocks/**'],
        message: 'The SDK imports core, and only types from api.',
      },
      API_VALUES,
    ),
    boundary(['src/console/**'], ...CONSOLE),
    boundary(['src/console/{ui,data,arguments,deciding}/**'], ...CONSOLE, {
      group: [...FEATURES, '../features/**', '../app/**'],
      message: 'Shared code knows no feature.',
    }),
    boundary(['src/console/features/**'], ...CONSOLE, { group: FEATURES, message: OTHER_FEATURE }),
    boundary(['src/console/features/*/*'], ...CONSOLE, {
      group: [...FEATURES, '../**'],
      message: OTHER_FEATURE,
    }),
    {
      files: ['**/*.test.ts', '**/*.test.tsx', '**/testing/**', 'e2e/**'],
      rules: {
        'no-restricted-imports': 'off',
        'typescript/no-explicit-any': 'off',
        'typescript/no-non-null-assertion': 'off',
        'react/rules-of-hooks': 'off',
        'no-empty-pattern': 'off',
      },
    },
  ],
});

import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// From the edges down. A folder imports only from the rows below its own.
const LAYERS = [
  ['cli'],
  ['lsp'],
  ['lint'],
  ['review'],
  ['calibration'],
  ['install'],
  ['hosts'],
  ['prove'],
  ['gate', 'hook'],
  ['guard'],
  ['tools'],
  ['packs'],
  ['pattern'],
  ['shell'],
  ['system'],
];

function restrictImports(files, patterns) {
  return { files: [files], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

const layerRules = LAYERS.flatMap((row, depth) =>
  row.map((folder) => {
    const outOfReach = LAYERS.slice(0, depth + 1)
      .flat()
      .filter((other) => other !== folder);
    return restrictImports(`server/src/${folder}/**`, [
      { regex: `^(\\.\\./)+(client|${outOfReach.join('|')})/`, message: 'A folder imports only from lower layers.' },
      {
        regex: `^(\\.\\./)+(${LAYERS.slice(depth + 1)
          .flat()
          .join('|')})/(?!index\\.ts$)`,
        message: 'Another folder is imported through its index.ts.',
      },
      { regex: '^vscode$', message: 'Only the client imports vscode.' },
      ...(folder === 'lsp' ? [] : [{ regex: '^vscode-', message: 'Only lsp/ speaks the protocol.' }]),
    ]);
  }),
);

const HOST_PATH = String.raw`/\.claude\b|CLAUDE_/`;
const HOST_NAME = '/^(claude([- ]?code)?|copilot|cursor|codex|gemini|opencode)$/i';
const NAMES_HOST = "Only hosts/ names a host's files and variables.";
const COMPARES_HOST = "Nothing outside hosts/ branches on a host's name. Add a field to the event or to `Host`.";

const hostRules = {
  files: ['{client,server}/src/**'],
  ignores: ['server/src/hosts/**', 'server/src/system/install-folders.ts', 'client/src/host-paths.ts'],
  rules: {
    'no-restricted-syntax': [
      'error',
      { selector: `Literal[raw=${HOST_PATH}], TemplateElement[value.raw=${HOST_PATH}]`, message: NAMES_HOST },
      { selector: 'Identifier[name=/claude|copilot/i]', message: NAMES_HOST },
      {
        selector: `:matches(BinaryExpression, SwitchCase, ArrayExpression, CallExpression) > Literal[value=${HOST_NAME}]`,
        message: COMPARES_HOST,
      },
    ],
  },
};

export default defineConfig(
  { ignores: ['dist', '.cache', '.truthgate'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  layerRules,
  hostRules,
  restrictImports('client/src/**', [
    { regex: '/server/src/(?!lsp/protocol\\.ts$)', message: 'The client knows the server by its protocol alone.' },
    { regex: '/lsp/protocol\\.ts$', allowTypeImports: true, message: 'The client takes only types from the server.' },
  ]),
);

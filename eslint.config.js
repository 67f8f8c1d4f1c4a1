import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'coverage', 'src/providers/plugin/protocol'] },
  js.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      curly: ['error', 'multi-line'],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/host/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(node:)?path(/posix|/win32)?$',
              allowImportNames: ['delimiter'],
              message: 'Only the host resolves paths, so that each has one spelling on Windows. See src/host/paths.ts.',
            },
          ],
        },
      ],
    },
  },
  { files: ['__tests__/**/*.ts', 'scripts/**/*.ts', '*.ts'], extends: [typescript.configs.recommended] },
);

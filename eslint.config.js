import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['.next', 'dist', 'public/client', 'next-env.d.ts', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: ['error', 'smart'],
      // The type checker knows the globals of each file.
      'no-undef': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['agent/**', 'lib/**', 'tracker/**', 'worker/**'],
    ignores: ['lib/platform/clock.ts'],
    rules: {
      'no-console': 'error',
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: 'Use now() from the clock.' },
      ],
    },
  },
  { files: ['app/**', 'components/**'], ...reactHooks.configs.flat.recommended },
  { files: ['test/**', '*.js', '*.mjs', '.*.cjs'], ...typescript.configs.disableTypeChecked },
);

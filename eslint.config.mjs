import js from '@eslint/js';
import jupyter from '@jupyter/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import tseslint from 'typescript-eslint';

/** Imports point one way: lab -> remote -> core, and cli -> core. */
const layer = (name, group) => ({
  files: [`src/${name}/**`],
  ignores: ['**/*.spec.*', '**/fixtures/**', '**/*.{json,py,csv,md,txt}'],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ group, message: `src/${name} may not depend on this.` }] }
    ]
  }
});
const ui = ['@jupyterlab/*', '@lumino/*', 'react', '**/lab/**'];

export default defineConfig(
  globalIgnores(['lib', 'dist', '.sandbox', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: { curly: 'error', eqeqeq: 'error' }
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' }
  },
  {
    files: ['src/**/*.{ts,tsx}', 'sandbox/**/*.ts'],
    ignores: ['**/*.spec.*', '**/fixtures/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': [
        'error',
        { allowExpressions: true }
      ]
    }
  },
  {
    files: ['src/lab/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.*'],
    plugins: { jupyter, 'react-hooks': reactHooks },
    rules: {
      ...reactHooks.configs.recommended.rules,
      'jupyter/plugin-activation-args': 'error',
      'jupyter/plugin-description': 'error'
    }
  },
  layer('core', [...ui, 'node:*', '**/remote/**', '**/cli/**']),
  layer('cli', [...ui, '**/remote/**']),
  layer('remote', ['**/lab/**', '**/cli/**', 'react']),
  layer('lab', ['**/cli/**'])
);

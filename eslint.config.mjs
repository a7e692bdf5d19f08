import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', 'tests/fixtures/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['src/dashboard/assets/*.js', 'scripts/hosts/dsh/panel.js', 'tests/dashboard/**'], languageOptions: { globals: globals.browser } },
];

import js from '@eslint/js';
import globals from 'globals';

const markupMessage = 'Build nodes with h(), so that names and comments stay text.';
const secureContextMessage = 'It is undefined outside secure contexts, such as a host on plain http.';

export default [
  { ignores: ['target/', 'fuzz/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 500],
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property, message: markupMessage })),
        ...['randomUUID', 'subtle'].map((property) => ({ object: 'crypto', property, message: secureContextMessage })),
      ],
    },
  },
  { files: ['crates/odwar-web/web/**', 'crates/odwar-lab/src/**'], languageOptions: { globals: globals.browser } },
  { files: ['tools/odwar-site/**'], languageOptions: { globals: globals.serviceworker } },
  { files: ['browser-tests/**', '.ci/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

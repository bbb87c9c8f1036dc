// Run from the top of the checkout, so that it covers src/web too.

export default [{
  files: ['**/*.js'],
  rules: {
    // Names and types are tsc's job.
    ...Object.fromEntries([
      'no-var', 'prefer-const', 'no-unused-vars', 'no-shadow', 'no-unreachable',
      'no-unused-private-class-members', 'no-fallthrough', 'no-self-assign', 'no-self-compare',
      'no-dupe-keys', 'no-constant-binary-expression', 'no-unsafe-finally', 'no-eval',
      'no-throw-literal', 'no-useless-assignment', 'array-callback-return', 'semi',
    ].map((rule) => [rule, 'error'])),
    eqeqeq: ['error', 'smart'],
    'max-len': ['error', { code: 100 }],
    'max-lines': ['error', 450],
    'no-restricted-properties': ['error',
      ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
  },
}];

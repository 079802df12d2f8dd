const labConfig = require('@jupyterlab/testutils/lib/jest-config')(__dirname);

// Types are tsc's job; checking them again here would triple the run time.
const typescript = {
  '\\.py$': '<rootDir>/scripts/jest-text.cjs',
  '\\.tsx?$': [
    'ts-jest',
    {
      diagnostics: false,
      tsconfig: {
        isolatedModules: true,
        esModuleInterop: true,
        jsx: 'react',
        target: 'ES2022',
        useDefineForClassFields: false
      }
    }
  ]
};
const roots = ['<rootDir>/src'];

module.exports = {
  projects: [
    {
      displayName: 'node',
      roots: [...roots, '<rootDir>/sandbox'],
      testRegex: [
        'src/(core|remote|cli)/.*\\.spec\\.ts$',
        'sandbox/[^/]*\\.spec\\.ts$'
      ],
      transform: typescript
    },
    {
      displayName: 'lab',
      roots,
      testRegex: 'src/lab/.*\\.spec\\.tsx?$',
      testEnvironment: labConfig.testEnvironment,
      setupFiles: labConfig.setupFiles,
      moduleNameMapper: labConfig.moduleNameMapper,
      transform: {
        ...typescript,
        '\\.svg$': labConfig.transform['\\.svg$'],
        '\\.m?js$': [
          'babel-jest',
          { presets: [['@babel/preset-env', { targets: { node: 'current' } }]] }
        ]
      },
      transformIgnorePatterns: labConfig.transformIgnorePatterns.map(pattern =>
        pattern.replace('(?!', '(?!@jupyterlab/|')
      )
    }
  ]
};

// Lets browser tests and benchmarks import the probe's text, as the bundler does.
const { readFileSync } = require('node:fs');

require.extensions['.py'] = (module, path) => {
  module.exports = readFileSync(path, 'utf8');
};

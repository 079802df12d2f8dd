// Lets browser tests and benchmarks import a file's text, as the bundlers do.
const { readFileSync } = require('node:fs');

for (const extension of ['.py', '.csv']) {
  require.extensions[extension] = (module, path) => {
    module.exports = readFileSync(path, 'utf8');
  };
}

// Gives jest a file's text as its default export, as the bundlers do.
module.exports = {
  process: text => ({ code: `module.exports = ${JSON.stringify(text)};` })
};

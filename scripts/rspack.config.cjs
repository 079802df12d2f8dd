// Added to the configuration of JupyterLab's extension builder.
module.exports = {
  module: { rules: [{ test: /\.py$/, type: 'asset/source' }] },
  // By default, shared modules under 20 kB are copied into each chunk.
  optimization: { splitChunks: { minSize: 0 } }
};

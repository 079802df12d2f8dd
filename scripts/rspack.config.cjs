// Added to the configuration of JupyterLab's extension builder.
module.exports = {
  module: { rules: [{ test: /\.(py|csv)$/, type: 'asset/source' }] }
};

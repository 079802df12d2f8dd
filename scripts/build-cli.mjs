// Bundles the command line into one file that needs only Node.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/cli/index.ts'],
  outfile: 'dist/emr-spark.js',
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  // jsonc-parser's CommonJS build is UMD, whose requires cannot be bundled.
  mainFields: ['module', 'main'],
  logLevel: 'warning'
});

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';

import type { Moto } from './moto';

export const BUCKET = 'emr-sandbox';

/**
 * This Spark has no S3 connector. So what is uploaded is also written to a
 * folder, and these settings make Hadoop read `s3://emr-sandbox/` from there.
 */
export function s3Settings(workDir: string): Record<string, string> {
  return {
    'spark.hadoop.fs.s3.impl':
      'org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme',
    [`spark.hadoop.fs.viewfs.mounttable.${BUCKET}.linkFallback`]: `file://${join(workDir, BUCKET)}/`
  };
}

/** Copies the object that a successful request has just made, if it made one in the bucket. */
export async function mirror(
  moto: Moto,
  workDir: string,
  method: string | undefined,
  url: string
): Promise<void> {
  const [path, query = ''] = url.split('?');
  const key = posix.normalize(decodeURIComponent(path)).slice(1);
  const completesUpload = method === 'POST' && query.startsWith('uploadId');
  const isWhole = (method === 'PUT' && !query) || completesUpload;
  if (isWhole && key.startsWith(`${BUCKET}/`) && !key.endsWith('/')) {
    const file = join(workDir, key);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, await moto.get(`s3://${key}`));
  }
}

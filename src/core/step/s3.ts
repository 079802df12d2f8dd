import { InputError } from '../input-error';

export interface S3Location {
  bucket: string;
  key: string;
}

/** Reads `s3://bucket/key`, also under Hadoop's `s3a` and `s3n` schemes. */
export function parseS3Uri(uri: string): S3Location {
  const match = /^s3[an]?:\/\/([a-z0-9][\w.-]{1,254})(?:\/(.*))?$/i.exec(
    uri.trim()
  );
  if (!match) {
    throw new InputError(
      `\`${uri}\` is not an S3 location. Write it as \`s3://bucket/folder/\`.`
    );
  }
  return { bucket: match[1], key: match[2] ?? '' };
}

/** The `s3://` URI of a path below a folder. */
export function s3Join(folder: string, ...parts: string[]): string {
  const { bucket, key } = parseS3Uri(folder);
  const path = [key.replace(/\/+$/, ''), ...parts].filter(Boolean).join('/');
  return `s3://${bucket}/${path}`;
}

/** Refuses what spark-submit, which reads it as a URI in a comma-separated list, would take apart. */
export function sparkFileUri(uri: string): string {
  const clean = s3Join(uri);
  const [trap] = /[\s\p{Cc},#?%*[\]{}\\^`|"<>]/u.exec(clean) ?? [];
  if (trap) {
    throw new InputError(
      `spark-submit cannot read a file from \`${clean}\`, because of the ${JSON.stringify(trap)} in it. Choose a location without one.`
    );
  }
  return clean;
}

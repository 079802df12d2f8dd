const PLACEHOLDERS = [
  // s3://<bucket>/x, but not array<string> or <b>
  /(?<=(?::\/\/|\barn:)(?:[^\s"'<>]{0,300}[/:=@._-])?)<[\w .-]{1,60}>/,
  /(?<!\w)<[\w .-]{0,30}(?:your|bucket|account.?id|enter |insert |replace)[\w .-]{0,30}>(?![^]{0,500}<\/)/i,
  /^<[a-z]+(?:[_-][a-z]+){1,5}>$/i,
  /(?<=:\/\/)your[-_]?\w[\w-]*/i,
  /\b(?:YOUR[-_][A-Z][\w-]*|REPLACE[-_]?ME|CHANGE[-_]?ME|DOC-EXAMPLE-BUCKET|amzn-s3-demo-[\w-]+)/
];

/** The part of a value that a sample left for its reader to fill in. */
export function findPlaceholder(text: string): string | undefined {
  if (!/<|your|-?ME|EXAMPLE|-demo-/i.test(text)) {
    return undefined;
  }
  return PLACEHOLDERS.map(pattern => pattern.exec(text)?.[0]).find(Boolean);
}

import { maskText } from '../../secrets';
import { LOCAL_PATH } from './literals';
import type { Node } from './python/tree';
import type { Call, Template } from './python/values';
import { chainOf, fillTemplate, stringValue, UNKNOWN } from './python/values';
import type { DataUse, ReadCell } from './reading';
import { sqlWrites } from './sql';
import type { StepFinding, Write } from './types';

const FORMAT = /^(save|load|start|parquet|csv|json|orc|text|xml|jdbc)$/;
const TABLE = /^(saveAsTable|insertInto|toTable|writeTo)$/;
const RDD_WRITE = /^saveAs\w*File$/;
const RDD_READ =
  /^(textFile|wholeTextFiles|binaryFiles|sequenceFile|pickleFile)$/;
const FILE =
  /^(?:(to|read)_(?:csv|parquet|json|excel|pickle|feather)|savefig)$/;
const OTHER_WRITE =
  /^(to_sql|put_object|put_item|upload_file(obj)?|copy_object|from_options)$/;

/** What a call reads or writes, if it is one of the usual ways to. */
export function dataUseOf(
  call: Call,
  template: (node?: Node) => Template
): DataUse | undefined {
  const { name, args, keywords, node } = call;
  const use = (
    kind: DataUse['kind'],
    writes: boolean,
    target = args[0] ?? keywords.get('path') ?? keywords.get('name'),
    mode?: Node
  ): DataUse => ({
    kind,
    writes,
    range: { from: node.kids[1].from - name.length, to: node.to },
    target: template(target),
    mode: mode && template(mode)
  });
  if (name === 'open' && !call.receiver) {
    const mode = stringValue(args[1] ?? keywords.get('mode')) ?? '';
    return use('file', /[wax]/.test(mode));
  } else if (FILE.test(name) && args.length) {
    return use('file', !name.startsWith('read'));
  } else if (name === 'sql') {
    return use('sql', true);
  } else if (RDD_READ.test(name) || RDD_WRITE.test(name)) {
    return use('path', RDD_WRITE.test(name));
  } else if (OTHER_WRITE.test(name)) {
    const reads = call.receiver?.text.includes('create_');
    return reads ? undefined : { ...use('other', true), target: [name] };
  } else if (!FORMAT.test(name) && !TABLE.test(name)) {
    return undefined;
  }
  const chain = chainOf(node);
  const mode = keywords.get('mode') ?? chain.get('mode')?.args[0];
  if (TABLE.test(name)) {
    return use('table', true, undefined, mode);
  }
  const writes =
    chain.has('write') ||
    chain.has('writeStream') ||
    (name === 'save' && args.length > 0);
  if (!writes && !chain.has('read') && !chain.has('readStream')) {
    return undefined;
  }
  const path = args[0] ?? keywords.get('path') ?? pathOption(call);
  const format = stringValue(chain.get('format')?.args[0]) ?? name;
  if (format === 'iceberg' && !stringValue(path)?.includes('/')) {
    return use('table', writes, path, mode);
  }
  if (path && name !== 'jdbc') {
    return use(
      'path',
      writes,
      path,
      mode ?? (writes && name !== 'save' ? args[1] : undefined)
    );
  }

  return { ...use('other', writes, undefined, mode), target: [format] };
}

function pathOption({ receiver }: Call): Node | undefined {
  for (
    let node = receiver;
    node?.type === 'CallExpression';
    node = node.kids[0].kids[0]
  ) {
    const [, key, , value] = node.kids[1].kids;
    if (stringValue(key) === 'path' || key?.text === 'path') {
      return value;
    }
  }
  return undefined;
}

/** Follows string variables through the script, to name what it writes and installs. */
export function traceData(cells: readonly ReadCell[]): {
  writes: Write[];
  installs: { requirement: string; cell: number; range: Write['range'] }[];
  findings: StepFinding[];
} {
  const result: ReturnType<typeof traceData> = {
    writes: [],
    installs: [],
    findings: []
  };
  const strings = new Map<string, string>();
  const fill = (template: Template): string => fillTemplate(template, strings);
  for (const { index: cell, reading, values } of cells) {
    const events = [
      ...reading.variables,
      ...[...reading.data, ...reading.installs].map(use => ({
        ...use,
        at: use.range.from
      }))
    ].sort((a, b) => a.at - b.at);
    for (const event of events) {
      if ('name' in event) {
        const { name, value } = event;
        strings.set(
          name,
          values.get(name) ?? fill(value?.template ?? [UNKNOWN])
        );
        continue;
      }
      const { range } = event;
      if ('requirement' in event) {
        result.installs.push({
          requirement: fill(event.requirement),
          cell,
          range
        });
        continue;
      }
      const target = fill(event.target);
      const mode = event.mode && fill(event.mode);
      const { kind, writes } = event;
      const onDisk = !/^(\w[\w+.-]*:|…)/.test(target);
      if (kind === 'sql') {
        result.writes.push(
          ...sqlWrites(target).map(write => ({ ...write, cell, range }))
        );
      } else if (writes && !(kind === 'file' && onDisk)) {
        result.writes.push({
          kind: kind === 'file' ? 'other' : kind,
          target: maskText(target),
          mode,
          cell,
          range
        });
      }
      if (
        onDisk &&
        (kind === 'file' || kind === 'path') &&
        !LOCAL_PATH.test(target)
      ) {
        result.findings.push({
          ...pathWarning(kind, target),
          severity: 'warning',
          cell,
          range
        });
      }
    }
  }
  return result;
}

function pathWarning(
  kind: 'file' | 'path',
  target: string
): { rule: string; message: string } {
  const path = maskText(target.slice(0, 200));
  return kind === 'file'
    ? {
        rule: 'local-path',
        message: `\`${path}\` is on the driver's own disk. A step's driver runs on any node, and its files are deleted when it ends: use S3.`
      }
    : {
        rule: 'cluster-path',
        message: `\`${path}\` has no scheme, so it is on this cluster's own file system and ends with the cluster. Use \`s3://\` to keep it.`
      };
}

import { findPlaceholder } from '../../configure/placeholder';
import type { Range } from '../../finding';
import { isSecretKey, maskText } from '../../secrets';
import type { Code, Node } from './python/tree';
import { callOf, lastName, stringValue, templateOf } from './python/values';
import type { StepFinding } from './types';

export const LOCAL_PATH =
  /^(?:file:\/|\.{1,2}\/\w|~\/|\/(?:home|Users|mnt)\/|[A-Z]:\\)/;

const SETTER = /^(option|set|config|setdefault|put|putenv|setProperty)$/;

/** Checks what a cell spells out, comments included: they are uploaded too. */
export function checkLiterals(code: Code): StepFinding[] {
  const findings = code.comments
    .filter(({ text }) => holdsCredential(text))
    .map(({ range }) => credential(range));
  for (const node of code.nodes) {
    if (node.type === 'String' || node.type === 'FormatString') {
      const text = templateOf(node, () => false).join('');
      const isDocstring = node.parent!.type === 'ExpressionStatement';
      findings.push(
        ...checkText(text, node.range, keyOf(node)).filter(
          ({ rule }) => !isDocstring || rule === 'credential'
        )
      );
    }
  }
  return findings;
}

/** Checks one string, given the name that it is stored under. */
export function checkText(text: string, range: Range, key = ''): StepFinding[] {
  const findings: StepFinding[] = [];
  const placeholder = findPlaceholder(text);
  if (placeholder) {
    findings.push({
      rule: 'placeholder',
      severity: 'error',
      message: `\`${placeholder}\` looks like a placeholder. Put in the real value.`,
      range
    });
  }
  if (holdsCredential(text) || (!placeholder && isCredential(key, text))) {
    findings.push(credential(range));
  } else if (LOCAL_PATH.test(text)) {
    findings.push({
      rule: 'local-path',
      severity: 'warning',
      message:
        "This looks like a path on one machine. A step's driver runs on any node, and its files are deleted when it ends: use S3.",
      range
    });
  }
  return findings;
}

function credential(range: Range): StepFinding {
  return {
    rule: 'credential',
    severity: 'error',
    message:
      "This looks like a credential, and the script is uploaded as it stands. Read it from Secrets Manager, or rely on the cluster's role.",
    range
  };
}

function holdsCredential(text: string): boolean {
  // Slots that are filled at run time, and prose such as "Bad token: retrying", hold none.
  const fixed = text.replace(
    /…|\$?\{[^{}]{0,80}\}|%(?:\(\w+\))?s|\$\w+|<[\w -]+>|[:=]+(?:\s+(?!["'])|[[(\\])|\barn:\S+|\*{3,}/g,
    ' ; '
  );
  return maskText(fixed) !== fixed || text.includes('PRIVATE KEY-----');
}

function isCredential(key: string, text: string): boolean {
  // In text processing a token is a word.
  const shortest = /token$/i.test(key) ? 16 : 3;
  return (
    text.length >= shortest && isSecretKey(key) && !/…|^[/{$]|:\/\//.test(text)
  );
}

/** The name in `name = "…"`, `x["name"] = "…"`, `{"name": "…"}` or `option("name", "…")`. */
function keyOf(node: Node): string | undefined {
  const { kids, type, parent } = node.parent!;
  const { index } = node;
  const separator = kids[index - 1]?.type;
  const key = kids[index - (kids[index - 2]?.type === 'TypeDef' ? 3 : 2)];
  if (!key) {
    return undefined;
  }
  if (separator === 'AssignOp') {
    return lastName(key) || stringValue(key.kids[1]?.kids[1]);
  }
  const isPair =
    separator === ':' ||
    (type === 'ArgList' &&
      index === 3 &&
      SETTER.test(callOf(parent)?.name ?? ''));
  return isPair ? stringValue(key) : undefined;
}

import type { Range } from '../../../finding';
import type { Code, Node } from './tree';

export interface SyntaxProblem {
  message: string;
  range: Range;
}

type Check = (node: Node) => string | false | undefined;

const FUNCTION = /^(Function|Class)Definition|^Lambda/;
const CLAUSES = new Set(['elif', 'else', 'except', 'finally']);
const LOOP = /^(For|While)Statement|^(Function|Class)Definition/;
const NOT_IN_A_NAME = /[^\p{XID_Continue}\t-~]/u;
const TARGET =
  /^(VariableName|(Member|Tuple|Array|Parenthesized)Expression|TypeDef|[,*]|AssignOp)$/;

const has = (node: Node, type: string): boolean =>
  node.kids.some(kid => kid.type === type);

const inFunction: Check = node =>
  !/^(Function|Lambda)/.test(node.within(FUNCTION)?.type ?? '') &&
  `\`${node.kids[0].text}\` is outside a function.`;

const inLoop: Check = node =>
  !/^(For|While)/.test(node.within(LOOP)?.type ?? '') &&
  `\`${node.text}\` is outside a loop.`;

const BROKEN_ESCAPE =
  /\\(?:\\|(x(?!\p{AHex}{2})|u(?!\p{AHex}{4})|U(?!\p{AHex}{8})|N(?!\{)))/gu;

const checkString: Check = ({ text, type }) => {
  if (!/['"]$/.test(text)) {
    return 'This string is not closed.';
  }
  return (
    type === 'String' &&
    /^u?['"]/i.test(text) &&
    [...text.matchAll(BROKEN_ESCAPE)].some(([, broken]) => broken) &&
    'A backslash in this string starts a broken escape. Double it, or write `r"…"`.'
  );
};

/** What Lezer's grammar accepts and Python 3 does not. */
const CHECKS: Record<string, Check | undefined> = {
  PrintStatement: ({ kids }) =>
    !/^[-+[]/.test(kids[1]?.text ?? '') &&
    "This is Python 2's `print`. Write `print(…)`.",
  TryStatement: node =>
    has(node, ',')
      ? 'Write `except Error as name:`, or put several errors in brackets.'
      : !has(node, 'except') &&
        !has(node, 'finally') &&
        '`try` needs an `except` or a `finally`.',
  RaiseStatement: node =>
    has(node, ',') && "This is Python 2's `raise`. Write `raise Error(…)`.",
  CompareOp: ({ text }) => text === '<>' && 'Write `!=` for `<>`.',
  Number: ({ text }) =>
    /^0[0_]*[1-9][\d_]*$/.test(text) &&
    'A whole number cannot start with 0. Remove it, or quote the value.',
  VariableName: ({ text }) => strayCharacter(text),
  PropertyName: ({ text }) => strayCharacter(text),
  String: checkString,
  FormatString: checkString,
  elif: ({ parent, index }) =>
    parent!.kids[index + 1]?.type === 'Body' && '`elif` needs a condition.',
  ParamList: ({ kids }) => {
    const shape = kids
      .map(({ type }) =>
        type === 'AssignOp'
          ? '='
          : /^[,*]/.test(type)
            ? type
            : type === 'VariableName'
              ? 'n'
              : ''
      )
      .join('');
    return (
      /^[^*]*=[^*]*,n(,|$)/.test(shape) &&
      'A parameter without a default follows one that has one.'
    );
  },
  ReturnStatement: inFunction,
  YieldStatement: inFunction,
  AwaitExpression: inFunction,
  BreakStatement: inLoop,
  ContinueStatement: inLoop,
  ImportStatement: node =>
    has(node, '*') &&
    node.within(FUNCTION) &&
    '`import *` is allowed only outside functions and classes.',
  AssignStatement: ({ kids }) =>
    kids
      .slice(0, kids.map(kid => kid.type).lastIndexOf('AssignOp') + 1)
      .some(kid => !TARGET.test(kid.type)) &&
    'Only a name, an attribute or an item can be assigned to.',
  ArgList: misplacedArgument
};

export function findSyntaxError(code: Code): SyntaxProblem | undefined {
  const [error] = code.errors;
  if (code.source.includes('\0')) {
    return at(code, code.source.indexOf('\0'), strayCharacter('\0')!);
  }
  for (const node of code.nodes) {
    if (node === error) {
      const near = code.source.slice(node.from, node.from + 1);
      const message =
        (near > '~' && strayCharacter(near)) ||
        'This is not valid Python 3. Look for an unclosed bracket or an unfinished line.';
      return at(code, node.from, message);
    }
    const message = CHECKS[node.type]?.(node);
    if (message) {
      return { message, range: node.range };
    }
    const misplaced = misindented(code, node);
    if (misplaced && (!error || misplaced.from < error.from)) {
      return at(
        code,
        misplaced.from,
        'The indentation of this line matches no block. Check for mixed tabs and spaces.'
      );
    }
  }
  return undefined;
}

/** An error at the end of a line or cell is shown on the last character before it. */
function at(code: Code, offset: number, message: string): SyntaxProblem {
  const from = Math.max(
    code.source.slice(0, offset + 1).trimEnd().length - 1,
    0
  );
  return { message, range: { from, to: from + 1 } };
}

function strayCharacter(text: string): string | undefined {
  const stray = NOT_IN_A_NAME.exec(text)?.[0].codePointAt(0);
  return stray === undefined
    ? undefined
    : `Python does not allow the character U+${stray.toString(16).toUpperCase().padStart(4, '0')} here. Retype any pasted quotes, dashes or spaces.`;
}

function misplacedArgument({ kids, text, from }: Node): string | undefined {
  const keywords = new Set<string>();
  for (let index = 1; index < kids.length - 1; index++) {
    const kid = kids[index];
    // A respelling may have hidden the star from the parser.
    const isStarred = text
      .slice(kids[index - 1].to - from, kid.from - from + 1)
      .includes('*');
    if (!/^[(,]$/.test(kids[index - 1].type) || isStarred) {
      continue;
    }
    if (kids[index + 1].text === '=') {
      if (keywords.has(kid.text)) {
        return `The argument \`${kid.text}\` is given twice.`;
      }
      keywords.add(kid.text);
    } else if (keywords.size) {
      return 'An argument without a name follows a named one.';
    }
  }
  return undefined;
}

/** The grammar takes any indentation that does not open or close a block. */
function misindented(code: Code, node: Node): Node | undefined {
  const { type, kids, parent } = node;
  if (type === 'Script' || type === 'Body') {
    const expected =
      type === 'Script' ? code.margin : indentOf(code, kids[1] ?? node);
    return kids.find(
      kid => kid.type !== ':' && (indentOf(code, kid) ?? expected) !== expected
    );
  }
  const isClause = CLAUSES.has(type) && parent!.type.endsWith('Statement');
  return isClause && indentOf(code, node) !== indentOf(code, parent!)
    ? node
    : undefined;
}

/** Undefined when the node does not start its line. */
function indentOf({ source }: Code, { from }: Node): string | undefined {
  const line = source.slice(
    from && source.lastIndexOf('\n', from - 1) + 1,
    from
  );
  return line.trim() ? undefined : line.slice(line.lastIndexOf('\f') + 1);
}

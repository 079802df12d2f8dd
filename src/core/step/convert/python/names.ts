import type { Range } from '../../../finding';
import type { Code, Node } from './tree';

/** A module-level name that a cell sets. */
export interface Bind {
  name: string;
  /** The offset from which it is set. */
  at: number;
  /** Set by a function, so at any later time. */
  volatile?: boolean;
  /** The right-hand side, when the cell always runs `name = value`. */
  value?: Node;
}

/** A module-level name that a cell needs. */
export interface Read {
  name: string;
  range: Range;
  /** The offset by which it must be set; infinite in a function. */
  at: number;
  called: boolean;
}

export interface Names {
  binds: Bind[];
  reads: Read[];
  /** The modules of its `import *` statements. */
  stars: string[];
}

interface Scope {
  node: Node;
  outer?: Scope;
  names: Set<string>;
  globals: Set<string>;
}

/** Where a node stands. */
interface Context {
  scope: Scope;
  /** The offset by which names must be set, if it is not the node's own. */
  due?: number;
}

const NESTED_TARGET = /^(Tuple|Array|Parenthesized)Expression$/;

export function findNames(code: Code): Names {
  const names: Names = { binds: [], reads: [], stars: [] };
  const top = newScope(code.root);
  const contexts = new Map<Node | undefined, Context>();
  const notRead = new Set<Node>();
  const uses: [Node, Context][] = [];

  const bind = (target: Node | undefined, scope: Scope, at: number): void => {
    if (target && NESTED_TARGET.test(target.type)) {
      target.kids.forEach(kid => bind(kid, scope, at));
    } else if (target?.type === 'VariableName') {
      const name = target.text;
      if (target.parent!.type !== 'UpdateStatement') {
        notRead.add(target);
      }
      if (scope === top) {
        names.binds.push({ name, at, value: assignedValue(target) });
      } else if (scope.globals.has(name)) {
        names.binds.push({ name, at, volatile: true });
      } else {
        scope.names.add(name);
      }
    }
  };

  for (const node of code.nodes) {
    const { type, kids } = node;
    const around = contexts.get(node.parent) ?? { scope: top };
    if (type === 'VariableName' && !notRead.has(node)) {
      uses.push([node, around]);
    }
    if (!kids.length) {
      continue;
    }
    const context = contextIn(node, around);
    const { scope } = context;
    contexts.set(node, context);
    if (type === 'ImportStatement') {
      kids.forEach(kid => notRead.add(kid));

      if (kids.at(-1)!.type === '*') {
        names.stars.push(node.text.split(/[\s\\]+/)[1]);
      }
    }
    let inTargets = false;
    const lastAssign = type === 'AssignStatement' ? lastAssignOp(node) : -1;
    kids.forEach((kid, index) => {
      const before = kids[index - 1];
      const after = kids[index + 1];
      inTargets = kid.type === 'for' || (inTargets && kid.type !== 'in');
      if (inTargets) {
        // A comprehension's names are its own, so only `for` statements need a position.
        bind(kid, scope, kid.to);
      } else if (index < lastAssign || after?.type === 'UpdateOp') {
        bind(kid, scope, node.to);
      } else if (kid.type !== 'VariableName' && !NESTED_TARGET.test(kid.type)) {
        return;
      } else if (before?.to - before?.from === 2 && before.text === 'as') {
        bind(kid, scope, kid.to);
      } else if (after?.to - after?.from === 2 && after.text === ':=') {
        bind(kid, outsideComprehensions(scope), 0);
      } else if (/^(def|class|type)$/.test(before?.type)) {
        bind(kid, around.scope, kid.to);
      } else if (/^(ParamList|CapturePattern|TypeParam)$/.test(type)) {
        if (before?.type !== 'AssignOp') {
          bind(kid, scope, kid.to);
        } else if (kid.type === 'VariableName') {
          notRead.add(kid);
          uses.push([kid, contexts.get(node.parent!.parent) ?? around]);
        }
      } else if (type === 'ImportStatement') {
        if (/^(import|[,(])$/.test(before.type) && !isRenamed(kids, index)) {
          bind(kid, scope, kid.to);
        }
      } else if (type === 'ScopeStatement') {
        notRead.add(kid);
        if (kids[0].type === 'global') {
          scope.globals.add(kid.text);
        }
      } else if (
        after?.type === 'AssignOp' ||
        after?.type === 'TypeDef' ||
        (before?.type === '.' && type === 'Decorator') ||
        type === 'KeywordPattern'
      ) {
        notRead.add(kid);
      }
    });
  }

  for (const [node, { scope, due }] of uses) {
    const name = node.text;
    if (!isShadowed(name, scope)) {
      const called = node.parent!.type === 'CallExpression';
      names.reads.push({
        name,
        range: node.range,
        at: due ?? node.from,
        called
      });
    }
  }
  return names;
}

function newScope(node: Node, outer?: Scope): Scope {
  return { node, outer, names: new Set(), globals: new Set() };
}

function contextIn(node: Node, around: Context): Context {
  const { type, kids } = node;
  if (type === 'FunctionDefinition' || type === 'LambdaExpression') {
    return { scope: newScope(node, around.scope), due: Infinity };
  }
  if (
    type === 'ClassDefinition' ||
    type.includes('Comprehension') ||
    (type === 'ArgList' && kids.some(kid => kid.type === 'for'))
  ) {
    return { ...around, scope: newScope(node, around.scope) };
  }
  // A loop may set on one turn what it reads on the next.
  return type === 'ForStatement' || type === 'WhileStatement'
    ? { ...around, due: around.due ?? node.to }
    : around;
}

function outsideComprehensions(scope: Scope): Scope {
  return /Comprehension|ArgList/.test(scope.node.type)
    ? outsideComprehensions(scope.outer!)
    : scope;
}

function isShadowed(name: string, scope: Scope | undefined): boolean {
  return (
    !!scope &&
    !scope.globals.has(name) &&
    (scope.names.has(name) || isShadowed(name, scope.outer))
  );
}

function lastAssignOp({ kids }: Node): number {
  return kids.map(kid => kid.type).lastIndexOf('AssignOp');
}

function isRenamed(kids: Node[], index: number): boolean {
  let next = index + 1;
  while (kids[next]?.type === '.') {
    next += 2;
  }
  return kids[next]?.type === 'as';
}

function assignedValue({ parent }: Node): Node | undefined {
  if (parent?.type !== 'AssignStatement' || parent.within(/^Body$/)) {
    return undefined;
  }
  const kids = parent.kids.filter(kid => kid.type !== 'TypeDef');
  return kids.length === 3 ? kids[2] : undefined;
}

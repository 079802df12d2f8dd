import { getNodeValue, type Node } from 'jsonc-parser';

import type { Fix } from '../../finding';
import { type Property, rangeOf, removal, setValue } from '../json';
import { mergeConfigure } from '../merge';
import type { SettingPath } from '../request';
import type { Checker } from './checker';

export function replace(label: string, node: Node, value: unknown): Fix {
  return {
    label,
    edits: [{ ...rangeOf(node), insert: JSON.stringify(value) }]
  };
}

export function remove(property: Property): Fix {
  return { label: 'Remove it', edits: [removal(property)] };
}

export function move(
  checker: Checker,
  label: string,
  from: SettingPath,
  to: SettingPath,
  value: Node
): Fix {
  const moved: unknown = getNodeValue(value);
  return checker.rewrite(label, source =>
    mergeConfigure(
      setValue(source, from, undefined),
      to.length === 1 ? { [to[0]]: moved } : { conf: { [to[1]]: moved } }
    )
  );
}

import * as v from 'valibot';

import type { Query } from '../core/advice/metrics';

const PlanNode = v.object({
  nodeName: v.string(),
  metrics: v.array(v.object({ name: v.string(), value: v.string() }))
});
type PlanNode = v.InferOutput<typeof PlanNode>;

/** The reply of `/sql/{id}`. */
export const QueryReply = v.pipe(
  v.object({ planDescription: v.string(), nodes: v.array(PlanNode) }),
  v.transform(({ planDescription, nodes }) => toQuery(planDescription, nodes))
);

// As ShuffleExchangeExec prints itself: `hashpartitioning(k#1, 200), ENSURE_REQUIREMENTS`.
const SHUFFLE =
  /[( ](\d+)\), (ENSURE_REQUIREMENTS|REPARTITION\w*|REBALANCE\w*)/g;
const COALESCE = /^\(\d+\) Coalesce\n.*\nArguments: (\d+)/gm;
const EXTENSION = /^Location: .*\.(\w+)(?:, \.\.\. \d+ entries)?\]$/m;
const SIZE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

function toQuery(plan: string, nodes: PlanNode[]): Query {
  const having = (name: string): PlanNode[] =>
    nodes.filter(node => metric(node, name) > 0);
  const uses = (operator: RegExp): boolean =>
    nodes.some(node => operator.test(node.nodeName));
  const scans = having('number of files read');
  // The plan does not tie a path to a node, so only a lone scan gets one.
  const extension = (scans.length === 1 && EXTENSION.exec(plan)?.[1]) || '';
  return {
    scans: scans.map(node => ({
      extension,
      format: node.nodeName.split(' ')[1]?.toLowerCase() ?? '',
      files: metric(node, 'number of files read'),
      bytes: metric(node, 'size of files read')
    })),
    shuffles: [...plan.matchAll(SHUFFLE)].map(([, partitions, origin]) => ({
      partitions: Number(partitions),
      fromSettings: !origin.endsWith('_NUM')
    })),
    mergedTo: having('number of coalesced partitions').map(node =>
      metric(node, 'number of partitions')
    ),
    coalescedTo: [...plan.matchAll(COALESCE)].map(([, n]) => Number(n)),
    limited: uses(/^CollectLimit/),
    splittableJoin:
      uses(/^(SortMerge|ShuffledHash)Join/) &&
      !uses(/^Window/) &&
      !plan.includes('FullOuter')
  };
}

/** The API gives metrics only as the UI prints them: `1,200` or `3.4 MiB`. */
function metric(node: PlanNode, name: string): number {
  const text = node.metrics.find(each => each.name === name)?.value ?? '0';
  const [amount, unit = 'B'] = text.replaceAll(',', '').split(' ');
  return Number(amount) * 1024 ** SIZE_UNITS.indexOf(unit);
}

import type { Node } from 'jsonc-parser';

import type { Finding, Fix, Range, Severity } from '../../finding';
import type { SparkConf } from '../../sizing/cluster';
import type { ConfigureCell } from '../cell';
import { editsBetween, jsonTree, propertyAt, rangeOf } from '../json';
import { mergeConfigure } from '../merge';
import type { LivyRequest } from '../request';
import { overlay, placesOf, toSparkConf } from '../request';

/** Collects the findings for one cell whose JSON is valid. */
export class Checker {
  readonly findings: Finding[] = [];
  readonly root: Node;
  /** What the cell itself sets. */
  readonly own: SparkConf;
  /** What a session would get: the cluster's defaults, then the kernel's, then the cell. */
  readonly conf: SparkConf;
  private readonly faulty = new Set<number>();

  constructor(
    readonly cell: ConfigureCell,
    clusterDefaults: SparkConf,
    kernelDefaults: LivyRequest = {}
  ) {
    const request = cell.request ?? {};
    this.root = jsonTree(cell.source)!;
    this.own = toSparkConf(request);
    this.conf = {
      ...clusterDefaults,
      ...toSparkConf(overlay(kernelDefaults, request))
    };
  }

  report(
    severity: Severity,
    rule: string,
    at: Node | Range,
    message: string,
    fix?: Fix
  ): void {
    const range = 'offset' in at ? rangeOf(at) : { from: at.from, to: at.to };
    // One error is enough for one value.
    if (!this.faulty.has(range.from)) {
      this.findings.push({
        rule,
        severity,
        message,
        cell: this.cell.index,
        range,
        fix
      });
    }
    if (severity === 'error' && 'offset' in at) {
      this.faulty.add(range.from);
    }
  }

  /** The value of the first of these Spark settings that the cell sets, or else its magic. */
  find(...keys: string[]): Node | Range {
    const places = keys.flatMap(key => placesOf(['conf', key]));
    const found = places
      .map(place => propertyAt(this.root, place))
      .find(Boolean);
    return found?.value ?? this.cell.magic;
  }

  /** A Spark setting by the name that the cell uses for it, in backticks. */
  nameOf(key: string): string {
    const place = placesOf(['conf', key]).find(path =>
      propertyAt(this.root, path)
    );
    return `\`${place?.at(-1) ?? key}\``;
  }

  /** A fix that rewrites the cell. It is worked out on use, as most never are. */
  rewrite(label: string, change: (source: string) => string): Fix {
    const { source } = this.cell;
    return {
      label,
      get edits() {
        return editsBetween(source, change(source));
      }
    };
  }

  /** A fix that sets a Spark setting, wherever the cell has it. */
  set(key: string, value: string | number, label = `Use ${value}`): Fix {
    return this.rewrite(label, source =>
      mergeConfigure(source, { conf: { [key]: value } })
    );
  }
}

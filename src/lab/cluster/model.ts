import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { toSparkConf } from '../../core/configure/request';
import type { Fact } from '../../core/fact';
import { InputError } from '../../core/input-error';
import type { Cluster } from '../../core/sizing/cluster';
import { type Plan, plan } from '../../core/sizing/plan';
import type { Refusal } from '../../core/sizing/refusal';
import type { PlanRequest } from '../../core/sizing/request';
import type { SparkNotebook } from '../host/spark-notebook';
import { ClusterSource } from './cluster-source';

export interface Sizing {
  cluster: Fact<Cluster>;
  request: PlanRequest;
  result: Plan | Refusal;
}

/** One notebook's choices, and the plan that follows from them. */
export class PlanModel implements IDisposable {
  constructor(
    readonly notebook: SparkNotebook,
    private readonly _defaults: () => PlanRequest
  ) {
    this.source = ClusterSource.of(notebook);
    this.source.changed.connect(this._forgetCluster, this);
    notebook.edited.connect(this._forgetCluster, this);
  }

  readonly source: ClusterSource;
  isDisposed = false;

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  /** The user's choices over the defaults in Settings. */
  get choices(): PlanRequest {
    return { ...this._defaults(), ...this._choices };
  }

  /** Worked out when asked for. Undefined until the cluster is known; an error for a wrong queue. */
  get sizing(): Sizing | InputError | undefined {
    try {
      this._found ??= this._find();
    } catch (error) {
      if (error instanceof InputError) {
        return error;
      }
      throw error;
    }
    const { cluster, kept } = this._found;
    return (this._sizing ??=
      cluster && size(cluster, { ...this.choices, kept }));
  }

  choose(choices: Partial<PlanRequest>): void {
    this._choices = { ...this._choices, ...choices };
    this._sizing = undefined;
    this._changed.emit();
  }

  /** Plans for the cluster as it is at this moment. */
  async sizeNow(choices: PlanRequest): Promise<Sizing> {
    const cluster = await this.source.load();
    const kept = toSparkConf(this.source.request());
    return size(cluster, { ...choices, kept });
  }

  dispose(): void {
    this.isDisposed = true;
    Signal.clearData(this);
  }

  private _find(): Found {
    const request = this.source.request();
    return {
      cluster: this.source.find({ request }),
      kept: toSparkConf(request)
    };
  }

  private _forgetCluster(): void {
    this._found = undefined;
    this.choose({});
  }

  private _choices: Partial<PlanRequest> = {};
  private _found: Found | undefined;
  private _sizing: Sizing | undefined;
  private readonly _changed = new Signal<this, void>(this);
}

interface Found {
  cluster?: Fact<Cluster>;
  kept: PlanRequest['kept'];
}

function size(cluster: Fact<Cluster>, request: PlanRequest): Sizing {
  return { cluster, request, result: plan(cluster.value, request) };
}

import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { type LivyRequest, toSparkConf } from '../../core/configure/request';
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
    this.source.changed.connect(this._onCluster, this);
    notebook.edited.connect(this._onEdit, this);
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

  /** Undefined until the cluster is known; an error for a queue that cannot be used. */
  get cluster(): Fact<Cluster> | InputError | undefined {
    try {
      return (this._cluster ??= this.source.find({ request: this._request }));
    } catch (error) {
      if (error instanceof InputError) {
        return error;
      }
      throw error;
    }
  }

  /** Worked out only when asked for. */
  get sizing(): Sizing | InputError | undefined {
    const { cluster } = this;
    return !cluster || cluster instanceof InputError
      ? cluster
      : (this._sizing ??= size(cluster, this.choices, this._request));
  }

  choose(choices: Partial<PlanRequest>): void {
    this._choices = { ...this._choices, ...choices };
    this._sizing = undefined;
    this._changed.emit();
  }

  /** Plans for the cluster as it is at this moment. */
  async sizeNow(choices: PlanRequest): Promise<Sizing> {
    const cluster = await this.source.load();
    return size(cluster, choices, this.source.request());
  }

  dispose(): void {
    this.isDisposed = true;
    Signal.clearData(this);
  }

  private _onCluster(): void {
    this._request = this.source.request();
    this._cluster = undefined;
    this.choose({});
  }

  private _onEdit(): void {
    if (
      JSON.stringify(this.source.request()) !== JSON.stringify(this._request)
    ) {
      this._onCluster();
    }
  }

  private _choices: Partial<PlanRequest> = {};
  private _request: LivyRequest = {};
  private _cluster: Fact<Cluster> | undefined;
  private _sizing: Sizing | undefined;
  private readonly _changed = new Signal<this, void>(this);
}

function size(
  cluster: Fact<Cluster>,
  choices: PlanRequest,
  settings: LivyRequest
): Sizing {
  const request = { ...choices, kept: toSparkConf(settings) };
  return { cluster, request, result: plan(cluster.value, request) };
}

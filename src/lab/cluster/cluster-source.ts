import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { configureCells } from '../../core/configure/cell';
import {
  type LivyRequest,
  overlay,
  toSparkConf
} from '../../core/configure/request';
import type { Fact } from '../../core/fact';
import { isAlive } from '../../core/session/types';
import {
  type Cluster,
  type DeployMode,
  EMR_DEFAULTS
} from '../../core/sizing/cluster';
import { type ClusterFacts, clusterFromFacts } from '../../core/sizing/facts';
import { ClusterReader } from '../../remote/cluster-reader';
import { Watched } from '../common/watched';
import type { SparkNotebook } from '../host/spark-notebook';

const POLL_MS = 5000;
const sources = new WeakMap<SparkNotebook, ClusterSource>();

export interface ClusterQuery {
  /** The settings that name the queue. By default, the notebook's. */
  request?: LivyRequest;
  deployMode?: DeployMode;
  /** Count the notebook's session as held, as a step or a second session finds it. */
  keepSession?: boolean;
}

/** A notebook's cluster, as read or as described by hand. Every feature shares it. */
export class ClusterSource implements IDisposable {
  static of(notebook: SparkNotebook): ClusterSource {
    if (!sources.has(notebook)) {
      sources.set(notebook, new ClusterSource(notebook));
    }
    return sources.get(notebook)!;
  }

  private constructor(private readonly _notebook: SparkNotebook) {
    this._reader = new ClusterReader(_notebook.services, () => this._identity);
    this._watched = new Watched({
      load: () => this._read(),
      interval: POLL_MS,
      isWanted: () => _notebook.probe.isConnected && this._isWanted()
    });
    this._watched.changed.connect(() => this._changed.emit(), this);
    _notebook.changed.connect(this._onNotebook, this);
    _notebook.disposed.connect(this.dispose, this);
    this._identity = _notebook.endpoint;
  }

  /** What was last read; stale while there is an `error`. */
  get facts(): ClusterFacts | undefined {
    return this._watched.value;
  }

  get error(): Error | undefined {
    return this._watched.error;
  }

  /** A cluster that the user described, in place of the one read. */
  get described(): Cluster | undefined {
    return this._described;
  }

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  get isDisposed(): boolean {
    return this._watched.isDisposed;
  }

  describe(cluster: Cluster | undefined): void {
    this._described = cluster;
    this._changed.emit();
  }

  /** Polls while `isWanted` says so. Call `wake` when its answer may have changed. */
  pollWhile(isWanted: () => boolean): void {
    this._isWanted = isWanted;
    this.wake();
  }

  wake(): void {
    this._watched.wake();
  }

  /** The settings that the notebook's next session would start with. */
  request(): LivyRequest {
    const cell = configureCells(this._notebook.read()).at(-1);
    const kernel = this._notebook.probe.state?.settings;
    return overlay(kernel ?? {}, cell?.request ?? {});
  }

  /** Reads the cluster now. Rejects, with a message to show, when it cannot be found. */
  async load(query: ClusterQuery = {}): Promise<Fact<Cluster>> {
    const facts = this._described ? this.facts : await this._watched.refresh();
    return this.find(query, facts)!;
  }

  /** The cluster as last read, with no request. Throws if the queue is unknown or stopped. */
  find(
    query: ClusterQuery = {},
    facts = this.facts
  ): Fact<Cluster> | undefined {
    const { probe, flavor } = this._notebook;
    const base = probe.state?.defaults ?? {};
    const defaults = {
      ...(facts?.defaults ?? EMR_DEFAULTS),
      ...toSparkConf(base)
    };
    if (this._described) {
      const { deployMode = this._described.deployMode } = query;
      const value = { ...this._described, deployMode, defaults };
      return { value, source: 'your setting' };
    }
    const request = overlay(base, query.request ?? this.request());
    const { proxyUser } = request;
    return (
      facts &&
      clusterFromFacts(facts, {
        deployMode: query.deployMode ?? facts.deployMode.value,
        defaults,
        conf: toSparkConf(request),
        proxyUser: typeof proxyUser === 'string' ? proxyUser : undefined,
        // `%%spark config` ends no session.
        keepSession: query.keepSession ?? flavor.host === 'ipython'
      })
    );
  }

  dispose(): void {
    this._watched.dispose();
    Signal.clearData(this);
  }

  private async _read(): Promise<ClusterFacts> {
    const { session } = this._notebook;
    const facts = await this._reader.read(
      isAlive(session) ? session.appId : null
    );
    // Once YARN has answered, its last word is worth more than EMR's idle cluster.
    if (!facts.yarn && (this.facts?.yarn || facts.emr?.source !== 'EMR API')) {
      const emrProblem = this.facts?.yarn ? undefined : facts.emrProblem;
      // A fault in the kernel is the same for both, and is named once.
      const problems = new Set([facts.yarnProblem, emrProblem]);
      throw new Error([...problems].join(' ').trim());
    }
    return facts;
  }

  private _onNotebook(): void {
    const { endpoint = this._identity } = this._notebook;
    const moved = this._identity !== undefined && endpoint !== this._identity;
    this._identity = endpoint;
    if (moved) {
      this._watched.reset();
    } else {
      this.wake();
    }
  }

  private _identity: string | undefined;
  private _described: Cluster | undefined;
  private _isWanted = (): boolean => false;
  private readonly _reader: ClusterReader;
  private readonly _watched: Watched<ClusterFacts>;
  private readonly _changed = new Signal<this, void>(this);
}

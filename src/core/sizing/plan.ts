import { grown } from './allowance';
import type { Cluster } from './cluster';
import { type Fit, fit } from './fit';
import { type Reason, reasonsFor, warningsFor } from './reasons';
import { type Refusal, refusalOf } from './refusal';
import { DEFAULT_REQUEST } from './request';
import { type Settings, settingsFor } from './settings';

export interface Plan extends Fit, Settings {
  /** The cluster that was planned for: larger than today's when the request says `grow`. */
  cluster: Cluster;
  reasons: Reason[];
  warnings: string[];
}

/** Sizes a Spark session so that it starts, and YARN grants every executor that it may ask for. */
export function plan(
  today: Cluster,
  request = DEFAULT_REQUEST
): Plan | Refusal {
  const cluster = request.grow ? grown(today) : today;
  const found = fit(cluster, request);
  if (!found) {
    return refusalOf(cluster, request);
  }
  const settings = settingsFor(cluster, request, found);
  return {
    ...found,
    ...settings,
    cluster,
    reasons: reasonsFor(cluster, request, found, settings.conf),
    warnings: warningsFor(cluster, request, found)
  };
}

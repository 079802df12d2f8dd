import { isObject } from '../configure/request';

/**
 * The one key of ours in a notebook's metadata. It holds the switch alone: a
 * notebook may come from anyone, so it never names a bucket, role or cluster.
 */
export const METADATA_KEY = 'emr_spark';

const VERSION = 1;

export function isSwitchedOn(metadata: unknown): boolean {
  return isObject(metadata) && metadata.runAsStep === true;
}

/** Keeps whatever a later version has stored beside the switch. */
export function withSwitch(metadata: unknown, on: boolean): object {
  return {
    version: VERSION,
    ...(isObject(metadata) ? metadata : {}),
    runAsStep: on
  };
}

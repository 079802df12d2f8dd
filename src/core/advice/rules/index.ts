import type { Rule } from '../rule';
import { defaultParallelism } from './default-parallelism';
import { fewPartitions } from './few-partitions';
import { fewShufflePartitions } from './few-shuffle-partitions';
import { fewSplits } from './few-splits';
import { heapExhausted } from './heap-exhausted';
import { idleExecutors } from './idle-executors';
import { maxExecutors } from './max-executors';
import { overheadExceeded } from './overhead-exceeded';
import { resultTooLarge } from './result-too-large';
import { skew } from './skew';
import { smallFiles } from './small-files';
import { spill } from './spill';
import { tinyTasks } from './tiny-tasks';
import { unsplittableInput } from './unsplittable-input';

/** The first rule to explain a stage has it, so the more specific causes come first. */
export const RULES: readonly Rule[] = [
  overheadExceeded,
  heapExhausted,
  resultTooLarge,
  skew,
  spill,
  smallFiles,
  tinyTasks,
  fewShufflePartitions,
  unsplittableInput,
  fewSplits,
  defaultParallelism,
  fewPartitions,
  maxExecutors,
  idleExecutors
];

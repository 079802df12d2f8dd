import { InputError } from '../input-error';
import type { SparkConf } from './cluster';
import { formatMemory, parseCount, parseTypedMemory } from './memory';

export const PRESETS = [
  'balanced',
  'memory-heavy',
  'python-heavy',
  'large-driver'
] as const;
export type Preset = (typeof PRESETS)[number];

/** `fair`, or a percentage of the queue; 100 is all that is free. */
export type Share = 'fair' | number;

/** The values that can be pinned by hand, and what messages call them. */
export const PIN_NAMES = {
  driverMemory: 'driver memory',
  driverCores: 'driver cores',
  executorMemory: 'executor memory',
  memoryOverhead: 'executor overhead',
  executorCores: 'executor cores',
  maxExecutors: 'executors'
};
export type Pin = keyof typeof PIN_NAMES;
export type Pins = Partial<Record<Pin, number>>;
export const PINS = Object.keys(PIN_NAMES) as Pin[];

export interface PlanRequest {
  preset: Preset;
  share: Share;
  pins: Pins;
  /** A fixed number of executors, in place of dynamic allocation. By default, as `kept` has it. */
  fixed?: boolean;
  /** Count the nodes that managed scaling may add. */
  grow?: boolean;
  /** Settings to write over the plan's own. */
  overrides?: SparkConf;
  /** The notebook's present settings. Those that the plan leaves alone, such as off-heap memory, are planned around. */
  kept?: SparkConf;
}

export const DEFAULT_REQUEST: PlanRequest = {
  preset: 'balanced',
  share: 'fair',
  pins: {}
};

const isMemory = (pin: Pin): boolean => /memory/i.test(pin);

export function formatPin(pin: Pin, value: number): string {
  return isMemory(pin) ? formatMemory(value) : String(value);
}

export function parsePin(pin: Pin, text: string): number {
  const value = isMemory(pin) ? parseTypedMemory(text) : parseCount(text);
  if (!value) {
    const wanted = isMemory(pin)
      ? 'a size with its unit, such as 6000M or 6G'
      : 'a whole number above 0';
    throw new InputError(
      `For ${PIN_NAMES[pin]}, give ${wanted}, not "${text}".`
    );
  }
  return value;
}

function parsePreset(text: string): Preset {
  const name = text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/, '-');
  const preset = PRESETS.find(preset => preset === name);
  if (!preset) {
    throw new InputError(
      `There is no preset "${text}". Choose from ${PRESETS.join(', ')}.`
    );
  }
  return preset;
}

export function parseShare(text: string): Share {
  const word = text.trim().toLowerCase();
  if (word === 'fair') {
    return word;
  }
  // Without its sign, 0.5 or 1 could be a fraction or a percentage.
  const percent =
    word === 'all'
      ? 100
      : Number(/^(\d+(?:\.\d+)?(?=\s*%$)|(?:[2-9]|[1-9]\d+)$)/.exec(word)?.[1]);
  if (!(percent > 0 && percent <= 100)) {
    throw new InputError(
      `For the share, give fair, all, or a percentage up to 100 such as 50%, not "${text}".`
    );
  }
  return percent;
}

/**
 * Lays a command's arguments over a request: `preset`, `share`, `fixed`, any pin by its
 * name, and any `spark.*` setting. A size given as a number is in MiB.
 */
export function requestFrom(
  args: Readonly<Record<string, unknown>>,
  base = DEFAULT_REQUEST
): PlanRequest {
  const pins = { ...base.pins };
  for (const pin of PINS) {
    const value = args[pin];
    if (value !== undefined) {
      const unit = typeof value === 'number' && isMemory(pin) ? 'M' : '';
      pins[pin] = parsePin(pin, `${value}${unit}`);
    }
  }
  const settings = Object.entries(args)
    .filter(([key]) => key.startsWith('spark.'))
    .map(([key, value]) => [key, String(value)]);
  const { preset, share, fixed } = args;
  return {
    ...base,
    preset: preset === undefined ? base.preset : parsePreset(String(preset)),
    share: share === undefined ? base.share : parseShare(String(share)),
    pins,
    fixed: typeof fixed === 'boolean' ? fixed : base.fixed,
    overrides: { ...base.overrides, ...Object.fromEntries(settings) }
  };
}

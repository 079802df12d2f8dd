/** A notebook as plain data, whether it came from the editor or a file. */
export interface Notebook {
  /** The kernelspec's name; empty when the notebook names none. */
  kernelName: string;
  /** Every cell, so that a position here is a position on screen. */
  cells: readonly Cell[];
}

export interface Cell {
  id: string;
  type: 'code' | 'markdown' | 'raw';
  source: string;
  tags: readonly string[];
  executionCount: number | null;
}

export type Language = 'python' | 'scala' | 'r';

/**
 * How a notebook reaches Spark. In one of sparkmagic's kernels a cell is remote
 * unless a magic says otherwise; in plain IPython only `%%spark` cells are.
 */
export type Flavor =
  { host: 'kernel'; language: Language } | { host: 'ipython' };

const KERNELS = new Map<string, Language>([
  ['pysparkkernel', 'python'],
  ['pyspark3kernel', 'python'],
  ['spark_magic_pyspark', 'python'],
  ['sparkkernel', 'scala'],
  ['spark_magic_scala', 'scala'],
  ['spark_magic_spark', 'scala'],
  ['sparkrkernel', 'r']
]);
const IPYTHON_MAGIC =
  /^%(?:(?:re)?load_ext\s+sparkmagic|%?spark\b|manage_spark)/m;
const KERNEL_MAGIC = /^%%configure\b/;

/** The language of one of sparkmagic's kernels, by its kernelspec's name. */
function kernelLanguage(kernelName: string): Language | undefined {
  // SageMaker appends `__SAGEMAKER_INTERNAL__arn:…`, or prefixes its conda environment.
  const name = kernelName.toLowerCase().split('__')[0];
  return KERNELS.get(name.replace(/^conda-env-.*-/, ''));
}

/** The notebook's flavor, or undefined when it does not use sparkmagic. */
export function flavorOf(
  kernelName: string,
  cells: readonly { type: string; source: string }[]
): Flavor | undefined {
  const language = kernelLanguage(kernelName);
  if (language) {
    return { host: 'kernel', language };
  }
  const uses = (magic: RegExp): boolean =>
    cells.some(cell => cell.type === 'code' && magic.test(cell.source));
  if (uses(IPYTHON_MAGIC)) {
    return { host: 'ipython' };
  }
  // Whatever name the file was saved with, only sparkmagic and AWS Glue have %%configure.
  return uses(KERNEL_MAGIC) && !kernelName.startsWith('glue')
    ? { host: 'kernel', language: 'python' }
    : undefined;
}

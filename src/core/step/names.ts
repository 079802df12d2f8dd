/** What one submission is called, wherever it must be found again. */
export interface Names {
  /** Its YARN tag. YARN lower-cases tags, so this has no capitals. */
  tag: string;
  /** The name of the EMR step or Livy batch. */
  step: string;
  /** The script's file name, which tracebacks show. */
  script: string;
}

const MAX_TITLE = 80;

/** A notebook's name without its folder and extension, fit for an argument. */
export function titleOf(path: string): string {
  const file = path.replace(/^.*[\\/]/s, '').replace(/\.ipynb$/i, '');
  const title = file.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, ' ').trim();
  return (
    [...title.replace(/^-+/, '')].slice(0, MAX_TITLE).join('') || 'notebook'
  );
}

/** @param id Lower-case letters and digits, never used before. */
export function namesOf(path: string, id: string): Names {
  const title = titleOf(path);
  const tag = `emr-spark-${id}`;
  const unaccented = title.normalize('NFKD').replace(/\p{M}/gu, '');
  // With the id in its name, the script cannot shadow a module that it imports.
  const words = unaccented.match(/[a-z\d]+/gi) ?? ['notebook'];
  const script = `${words.join('_')}-${id}.py`;
  return { tag, step: `${title} (${tag})`, script };
}

/** Whether a step's name shows that it came from a notebook of this name. */
export function isStepOf(path: string, stepName: string): boolean {
  return stepName.startsWith(`${titleOf(path)} (emr-spark-`);
}

import fc from 'fast-check';

import { applyEdits } from '../finding';
import { notebookOf } from '../fixtures/notebook';
import { readRequest } from './cell';
import { mergeConfigure, planConfigure } from './merge';
import { toSparkConf } from './request';

const SIZES = {
  executorMemory: '4G',
  executorCores: 2,
  conf: { 'spark.dynamicAllocation.maxExecutors': '6' }
};

describe('toSparkConf', () => {
  it('lets the top level win and joins lists', () => {
    expect(
      toSparkConf({
        executorCores: 4,
        jars: ['c.jar'],
        conf: { 'spark.executor.cores': 1, 'spark.jars': 'a.jar, b.jar' }
      })
    ).toEqual({
      'spark.executor.cores': '4',
      'spark.jars': 'a.jar,b.jar,c.jar'
    });
  });
});

describe('mergeConfigure', () => {
  it('keeps the formatting, and updates a size where the cell has it', () => {
    const source =
      '%%configure\n\n{\n\t"name" : "x",\n\t"conf": {\n\t\t"spark.executor.cores":8\n\t}\n}\n';
    expect(mergeConfigure(source, SIZES)).toBe(
      '%%configure\n\n{\n\t"name" : "x",\n\t"executorMemory": "4G",\n\t"conf": {\n\t\t"spark.executor.cores":"2",\n\t\t"spark.dynamicAllocation.maxExecutors": "6"\n\t}\n}\n'
    );
  });

  it('removes a key from both of its places', () => {
    const source =
      '%%configure\n{"numExecutors": 2, "conf": {"a": 1, "spark.executor.instances": 3}}';
    expect(mergeConfigure(source, { numExecutors: undefined })).toBe(
      '%%configure\n{"conf": {"a": 1}}'
    );
  });

  it('leaves broken JSON alone', () => {
    expect(() => mergeConfigure('%%configure\n{"a": 1,}', SIZES)).toThrow(
      /not a valid JSON/
    );
  });

  it('loses no key, and is stable when repeated', () => {
    const conf = fc.dictionary(
      fc.string().map(key => `spark.x${key}`),
      fc.string()
    );
    const indent = fc.constantFrom('', ' ', '    ', '\t');
    fc.assert(
      fc.property(conf, indent, (conf, indent) => {
        const body = JSON.stringify({ conf, jars: ['a'] }, null, indent);
        const once = mergeConfigure(`%%configure -f\n${body}`, SIZES);
        expect(readRequest(once)).toEqual({
          ...SIZES,
          jars: ['a'],
          conf: { ...conf, ...SIZES.conf }
        });
        expect(mergeConfigure(once, SIZES)).toBe(once);
      }),
      { seed: 1 }
    );
  });
});

describe('planConfigure', () => {
  it('inserts above the first Spark cell', () => {
    const change = planConfigure(notebookOf('%%local\nx = 1', 'spark'), SIZES);
    expect(change).toMatchObject({ action: 'insert', index: 1 });
    expect(change.after).toBe(
      `%%configure -f\n${JSON.stringify(SIZES, null, 2)}`
    );
  });

  it('writes %%spark config in plain IPython, once the magics are loaded', () => {
    const notebook = {
      ...notebookOf('%load_ext sparkmagic.magics', '%spark add -s a -u u'),
      kernelName: 'python3'
    };
    expect(planConfigure(notebook, SIZES)).toMatchObject({
      index: 1,
      after: expect.stringMatching(/^%%spark config\n/)
    });
  });

  it('updates the cell in force', () => {
    const notebook = notebookOf('%%configure\n{}', '%%configure -f\n{"a": 1}');
    const change = planConfigure(notebook, SIZES);
    expect(change).toMatchObject({ action: 'update', index: 1 });
    expect(applyEdits(change.before, change.edits)).toBe(change.after);
  });

  it('carries over settings, but no secret and no proxyUser', () => {
    const change = planConfigure(notebookOf('spark'), SIZES, {
      settings: {
        kind: 'pyspark',
        proxyUser: 'analyst',
        queue: 'etl',
        jars: ['s3://b/a.jar'],
        conf: {
          'spark.executor.memory': '1G',
          'spark.hadoop.fs.s3a.secret.key': 'abc',
          'spark.url': 'jdbc:x://user:pass@host/db'
        }
      },
      defaults: { queue: 'etl' }
    });
    expect(change.carried).toEqual(['jars']);
    expect(change.withheld).toEqual([
      'proxyUser',
      'spark.hadoop.fs.s3a.secret.key',
      'spark.url'
    ]);
    expect(readRequest(change.after)).toEqual({
      ...SIZES,
      jars: ['s3://b/a.jar']
    });
  });
});

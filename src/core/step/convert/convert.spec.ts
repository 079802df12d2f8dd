import { parser } from '@lezer/python';

import { notebookOf } from '../../fixtures/notebook';
import type { Cell } from '../../notebook';
import type { ConvertOptions } from '.';
import { convert, locate, ReadCache } from '.';

type Cells = (string | Partial<Cell>)[];

const run = (cells: Cells, options?: ConvertOptions) =>
  convert(notebookOf(...cells), options);
const inIPython = (...cells: Cells) =>
  convert({
    ...notebookOf('%load_ext sparkmagic.magics', ...cells),
    kernelName: 'python3'
  });
const skipped = (source: string) => ({ source, tags: ['skip-step'] });
const parameters = (source: string) => ({ source, tags: ['parameters'] });

/** The script below its prelude, without markers. */
const body = ({ script }: { script: string }) =>
  script
    .slice(script.indexOf('\n# %% '))
    .replace(/\n# %% .*\n/g, '')
    .trimEnd();

const verdicts = ({ findings }: ReturnType<typeof convert>) =>
  findings
    .filter(({ rule, severity }) => rule !== 'no-write' && severity !== 'info')
    .map(({ severity, rule }) => `${severity} ${rule}`);

describe('the script', () => {
  it.each([
    ['orders = 1\norders  # how many', 'orders = 1\n_echo(orders)  # how many'],
    ['a = 1; a, 2;', 'a = 1; _echo((a, 2));'],
    ['spark.range(1).show()', 'spark.range(1).show()'],
    ['  if spark:\n    x = """a\n  b"""\n', 'if spark:\n  x = """a\nb"""'],
    [
      'x = """\n%%sql\n!ls\n"""\ny = (5\n% 2)',
      'x = """\n%%sql\n!ls\n"""\ny = (5\n% 2)'
    ],
    ['x = 1\r\ny = 2', 'x = 1\ny = 2'],
    [
      'x = 1\n%json x\n%matplotlib inline',
      'x = 1\nprint(x)\n# %matplotlib inline'
    ],
    ['%%spark -o frame -n -1\nframe = 1', 'frame = 1'],
    ['%%pyspark\nx = 1', 'x = 1'],
    ['%%pretty\nspark.show()', 'spark.show()'],
    ['%%display\nspark.range(1)', '_display(spark.range(1))'],
    ['%%local\n%%time\n%%spark\nx = 1', 'x = 1'],
    ['%%local\nx = 1', ''],
    ['%local x = 1', ''],
    ['%%info', ''],
    ['%spark?', ''],
    ['sc.list_packages()', '# sc.list_packages()'],
    ['if spark:\n  sc.uninstall_package("a")', 'if spark:\n  pass'],
    ['global x\nx = 1', '# global x\nx = 1'],
    [
      '%%sql\n/* insert */ select "a";',
      'spark.sql("""\n/* insert */ select "a";\n""").show(20, truncate=False)'
    ],
    ['%%sql -q -o a -n 5\nselect 1', 'spark.sql("""\nselect 1\n""").take(5)'],
    [
      "%%sql\n-- it's old\nDROP TABLE a",
      'spark.sql("""\n-- it\'s old\nDROP TABLE a\n""")'
    ],
    ['%%sql\nuse """\\d\\\\', 'spark.sql("""\nuse \\"\\"\\"\\\\d\\\\\n""")']
  ])('turns %j into %j', (source, expected) => {
    const conversion = run([source]);
    expect(body(conversion)).toBe(expected);
    expect(verdicts(conversion)).toEqual([]);
  });

  it('has a prelude with only what the cells need', () => {
    expect(run(['x = "sc"'], { name: 'a.ipynb' }).script).toBe(
      '"""Made from a.ipynb, to run with spark-submit."""\n\nfrom pyspark.sql import SparkSession\n\nspark = SparkSession.builder.enableHiveSupport().getOrCreate()\n\n# %% Cell 1\nx = "sc"\n'
    );
    const { script } = run(
      ['sc, sqlContext', 'from __future__ import division\nimport seaborn'],
      { catalog: 'in-memory' }
    );
    expect(script.split('\n')[2]).toBe('from __future__ import division');
    expect(script).toMatch(
      /MPLBACKEND.*\nspark = SparkSession.builder.getOrCreate\(\)\nsc = .*\nsqlContext = /
    );
  });

  it("keeps its helper clear of the notebook's names", () => {
    expect(body(run(['_echo = 1\n_echo']))).toBe('_echo = 1\n_echo_(_echo)');
  });

  it('maps each line back to its cell', () => {
    const { script, lineMap } = run(
      [
        { type: 'markdown' },
        parameters('a = [\n1\n]\nfirst()'),
        '%%sql\n\nsecond',
        '%%spark\n\nthird()'
      ],
      { parameters: { a: '[2]' } }
    );
    const origin = (word: string) =>
      locate(
        lineMap,
        script.split('\n').findIndex(line => line.includes(word)) + 1
      );
    expect(['first', 'second', 'third', 'getOrCreate'].map(origin)).toEqual([
      { cellId: 'c1', cell: 1, line: 4 },
      { cellId: 'c2', cell: 2, line: 3 },
      { cellId: 'c3', cell: 3, line: 3 },
      undefined
    ]);
  });

  it('parses only the cell that changed', () => {
    const cache = new ReadCache();
    expect([...cache.readAhead(notebookOf('a = 1', 'b = 2'))]).toHaveLength(2);
    convert(notebookOf('a = 1', 'b = 2', 'c = 3'), {}, cache);
    const parse = jest.spyOn(parser, 'startParse');
    convert(notebookOf('a = 1', 'b = 22', 'c = 3'), {}, cache);
    expect(parse.mock.calls).toEqual([['b = 22']]);
    parse.mockRestore();
  });
});

describe('findings', () => {
  it.each<[string, ...Cells]>([
    ['error syntax', 'x = ('],
    ['error syntax', 'print "a"'],
    ['error syntax', 'x = “a”'],
    ['error syntax', "%%sql\nselect 'C:\\users'"],
    ['error other-language', '%%scalaspark\nval x = 1'],
    ['error unknown-magic', '%run other.ipynb'],
    ['error unknown-magic', '%%fancy\nx'],
    ['error unknown-magic', 'x = 1\n%time x'],
    [
      'error unknown-magic',
      '%%local\nget_ipython().run_cell_magic("spark", "", "x")'
    ],
    ['error misplaced-magic', '# why\n%%sql\nselect * from a'],
    ['error magic-arguments', '%%sql select 1'],
    ['error several-statements', "%%sql\nselect ';'; select 2"],
    ['error local-name', '%%local\nday = 1', 'print(day)'],
    ['error local-name', '%%sql -o top\nselect 1', 'def f():\n  return top'],
    [
      'error local-name',
      '%%local\ndf = 1',
      'from pyspark.sql.functions import *\ndf = df.x'
    ],
    ['error skipped-name', skipped('day = 1'), 'print(f"{day}")'],
    [
      'error skipped-name',
      skipped('from pyspark.sql.functions import sum'),
      'sum("a")'
    ],
    [
      'error sent-variable',
      '%%local\nday = "a"\nday += "b"',
      '%%send_to_spark -i day'
    ],
    [
      'error sent-variable',
      '%%local\nday = "a"\nif x:\n  day = "b"',
      '%%send_to_spark -i day'
    ],
    [
      'error sent-variable',
      '%%local\ndef f():\n  global day\n  day = "b"\nday = "a"\nf()',
      '%%send_to_spark -i day'
    ],
    ['error sent-frame', '%%send_to_spark -i a -t df'],
    ['error local-master', 'spark.builder.master("local[*]").getOrCreate()'],
    [
      'error local-master',
      '%%configure -f\n{"conf": {"spark.master": "local"}}'
    ],
    ['error package', 'sc.install_pypi_package("pandas")'],
    ['error placeholder', 'x = "s3://<bucket>/a"'],
    [
      'error placeholder',
      '%%configure -f\n{"jars": ["s3://YOUR-BUCKET/a.jar"]}'
    ],
    ['error trailing-comma', '%%configure -f\n{"name": "a",}'],
    ['error credential', 'password = "hunter2"'],
    ['error credential', 'spark.read.option("password", "hunter2")'],
    [
      'error credential',
      'import os\nos.environ["AWS_SECRET_ACCESS_KEY"] = "hunter2"'
    ],
    ['error credential', 'x = 1  # jdbc:x://me:hunter2@host'],
    ['error credential', "%%sql\nuse a options (password 'hunter2')"],
    ['warning dropped-plot', 'x = 1\n%matplot plt'],
    ['warning dropped-plot', '%%local\ntop.plot.bar()'],
    ['warning dropped-shell', '!ls\nx = 1'],
    ['warning dropped-shell', '%%bash\nexport PASSWORD=hunter2'],
    ['warning dropped-shell', '%pip install a'],
    ['warning runs-locally', '%matplotlib inline\nx = 1'],
    ['warning runs-locally', '%%time\nspark.range(1).count()'],
    ['warning local-effect', '%%local\ntop.to_csv("a.csv")'],
    ['warning local-effect', '%store a'],
    ['warning cleanup', '%%cleanup -f'],
    ['warning last-backslash', 'x = spark \\'],
    ['warning local-path', 'x = "/home/hadoop/a.csv"'],
    ['warning local-path', 'open("a.txt")'],
    ['warning cluster-path', 'root = "/data"', 'spark.read.csv(root + "/a")'],
    [
      'warning builder-settings',
      'spark.builder.config("a", "b").getOrCreate()'
    ],
    ['warning streaming', 'spark.writeStream.format("kafka").start()'],
    ['warning glue', 'from awsglue.context import GlueContext'],
    ['warning early-stop', 'spark.stop()', 'spark.range(1)'],
    ['warning main-guard', 'if __name__ == "__main__":\n  pass'],
    ['warning undefined-name', 'print(a)', 'a = 1'],
    ['warning skipped-change', 'a = 1', skipped('a = 2'), 'print(a)'],
    [
      'warning out-of-order',
      { source: 'a = 1', executionCount: 2 },
      { source: 'b = 1', executionCount: 1 }
    ],
    ['warning not-run', { source: 'a = 1', executionCount: 2 }, 'b = 1']
  ])('%s: %j', (verdict, ...cells) => {
    const conversion = run(cells);
    expect(verdicts(conversion)).toEqual([verdict]);
    expect(
      conversion.findings.every(
        ({ rule, cell }) => rule === 'no-write' || cell !== undefined
      )
    ).toBe(true);
    expect(JSON.stringify(conversion.findings)).not.toContain('hunter2');
    expect(
      verdict.endsWith('credential') || !conversion.script.includes('hunter2')
    ).toBe(true);
  });

  it.each<Cells>([
    [
      '%%local\na = b = c = d = e = max = 1',
      'def f(a):\n  return [a + b for b in "x"], dict(c=1), spark.d, max, "e"'
    ],
    ['%%local\ndf = 1', 'df = spark.range(1)', 'df.show()'],
    ['%%local\nlate = 1', 'def f():\n  return late', 'late = 2'],
    [
      'import os\npassword = os.environ["PASSWORD"]\nurl = f"jdbc:x://me:{password}@host?password={password}"'
    ],
    [
      'x = "array<struct<bucket:int>>", "<b>a</b>", r"(?P<your>a)", "<unk>"\ntoken = "word"'
    ],
    ['print("Bad password: try again")'],
    [skipped('x = (')],
    ['spark.range(1).show()\nspark.stop()']
  ])('has none for valid code: %j %j', (...cells) => {
    expect(
      verdicts(run(cells.filter(cell => typeof cell !== 'function')))
    ).toEqual([]);
  });

  it('has none for a very long chain of calls', () => {
    expect(
      verdicts(run([`(spark${'\n.withColumn("a", 1)'.repeat(400)})`]))
    ).toEqual([]);
  });

  it('lets the user waive them one by one', () => {
    const cells = ['a = "s3://<one>/"\nb = "s3://<two>/"'];
    const { waiver } = run(cells).findings[0];
    expect(
      run(cells, { waived: [waiver!] }).findings.filter(
        ({ severity }) => severity === 'error'
      )
    ).toMatchObject([{ message: expect.stringContaining('<two>') }]);
  });

  it('lists packages, which an environment unblocks', () => {
    const conversion = run(
      ['pin = "a==1"\nsc.install_pypi_package(pin, "https://pypi.org/simple")'],
      { environment: 's3://b/env.tar.gz' }
    );
    expect(conversion.packages).toEqual(['a==1']);
    expect(verdicts(conversion)).toEqual([]);
  });

  it.each(['sparkkernel', 'sparkrkernel'])('refuses %s', kernelName => {
    expect(convert({ ...notebookOf('x'), kernelName }).findings).toMatchObject([
      { severity: 'error', message: expect.stringContaining('needs a jar') }
    ]);
  });
});

describe('writes', () => {
  it.each([
    [
      'spark.write.mode("append").parquet(f"{root}/a/{spark.x}")',
      'path',
      's3://b/a/…',
      'append'
    ],
    [
      '(spark.write\n.option("path", "%s/a" % root).save())',
      'path',
      's3://b/a',
      undefined
    ],
    [
      'def f(root):\n  spark.write.csv(root, "overwrite")',
      'path',
      '…',
      'overwrite'
    ],
    [
      'spark.write.saveAsTable("db.t", mode="overwrite")',
      'table',
      'db.t',
      'overwrite'
    ],
    ['spark.write.format("iceberg").save("db.t")', 'table', 'db.t', undefined],
    ['spark.write.format("jdbc").save()', 'other', 'jdbc', undefined],
    [
      'spark.sql("insert into {} select 1".format("t"))',
      'table',
      't',
      'append'
    ],
    [
      "%%sql\ncreate table `a b` using csv location 's3://b/t' as select 1",
      'path',
      's3://b/t',
      undefined
    ]
  ])('finds %j', (source, kind, target, mode) => {
    const { writes, findings } = run(['root = "s3://b"', source]);
    expect(writes).toEqual([
      { kind, target, mode, cell: 1, range: expect.anything() }
    ]);
    expect(findings).toEqual([]);
  });

  it('warns when there is none', () => {
    const cells = [
      'spark.read.json("s3://b")',
      "%%sql\nselect 'insert into t'"
    ];
    expect(run(cells).findings).toMatchObject([{ rule: 'no-write' }]);
  });
});

describe('parameters', () => {
  const cells = [
    parameters(
      'out = "s3://<bucket>/"  # where\nrows: int = 5\npath = f"{out}x"'
    ),
    'spark.write.json(path)'
  ];

  it('come from the tagged cell', () => {
    expect(run(cells).parameters).toMatchObject([
      { name: 'out', kind: 'text', default: 's3://<bucket>/' },
      { name: 'rows', kind: 'python', default: '5' },
      { name: 'path', kind: 'text', default: undefined }
    ]);
  });

  it('replace their defaults, as text that stays text', () => {
    const conversion = run(cells, {
      parameters: { out: 's3://é"\\\n', rows: ' -1 ' }
    });
    expect(body(conversion)).toContain(
      'out = "s3://é\\"\\\\\\n"  # where\nrows: int = -1\n'
    );
    expect(conversion.writes[0].target).toBe('s3://é"\\\nx');
    expect(conversion.findings).toEqual([]);
  });

  it.each([
    'exit()',
    '1; x = 2',
    '1\nx = 2',
    'many',
    '007',
    '1 # x',
    '1,000',
    '[1'
  ])('refuse %j as a literal', rows => {
    const conversion = run(cells, { parameters: { out: 's3://b/', rows } });
    expect(verdicts(conversion)).toEqual(['error parameter']);
  });

  it('warn when a later cell resets them', () => {
    const conversion = run([parameters('a = 1'), 'a = 2'], {
      parameters: { a: '3' }
    });
    expect(verdicts(conversion)).toEqual(['warning parameter-reset']);
  });

  it('stand in for a sent variable that is no literal', () => {
    const sends = [
      '%%local\nday = "a"',
      '%%send_to_spark -i day -t str -n first',
      '%%local\nday = today()',
      '%%send_to_spark -i day'
    ];
    expect(run(sends).parameters).toMatchObject([
      { name: 'day', required: true, cell: 3 }
    ]);
    const conversion = run(sends, { parameters: { day: 'b' } });
    expect(body(conversion)).toBe('first = "a"\nday = "b"');
    expect(verdicts(conversion)).toEqual([]);
  });
});

describe('plain IPython', () => {
  it('keeps only the %%spark cells', () => {
    const conversion = inIPython(
      '%%spark config\n{"name": "a"}',
      '%spark add -s s -l python -u http://livy -p hunter2',
      'x = 1',
      '\n%%spark -s s\ny = 2',
      '%%spark -c sql\nuse a'
    );
    expect(body(conversion)).toBe('y = 2\nspark.sql("""\nuse a\n""")');
    expect(conversion.configure).toEqual({ cell: 1, request: { name: 'a' } });
    expect(verdicts(conversion)).toEqual([]);
  });

  it("stops at a kernel's magic, since bare cells may be meant for Spark", () => {
    expect(verdicts(inIPython('x = 1', '%%sql\nselect 1'))).toEqual([
      'error wrong-kernel'
    ]);
  });

  it('stops at a Scala session, and at two sessions', () => {
    expect(
      verdicts(inIPython('%spark add -s s -l scala', '%%spark\nx = 1'))
    ).toEqual(['error other-language']);
    expect(
      verdicts(inIPython('%%spark -s a\nx = 1', '%%spark -s b\nx = 2'))
    ).toEqual(['error several-sessions']);
  });
});

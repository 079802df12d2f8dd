import type { SESSIONS } from './setup';

/** A PySpark cell with one planted fault, and its healthy twin. */
export interface Workload {
  name: string;
  /** The rule that should find the fault. */
  rule: string;
  /** `simulated` ones wait rather than compute, as two real cores cannot show more. */
  kind: 'slow' | 'simulated' | 'crash' | 'idle';
  session: keyof typeof SESSIONS;
  /** The range that the seed picks `n` from. */
  size: [number, number];
  /** Makes the input, under the folder `data`. */
  input?: string;
  /** Runs before the faulty cell only. */
  fault?: string;
  /** `line` is what the advice says to add. */
  cell: (line: string) => string;
  twin: string;
  /** Where the advice is to make a copy once: what the line is added to, and the cell that reads the copy. */
  copy?: { of: string; cell: string };
}

const set = (key: string, value: string): string =>
  `spark.conf.set("spark.sql.${key}", ${value})\n`;
const NO_AQE = set('adaptive.enabled', 'False');

const SUMS = `run(spark.range(0, 400_000, 1, 8).groupBy(F.col("id") % 50_000).count())`;
const UNIQUE = `run(spark.range(0, n, 1, 4).select(F.xxhash64("id").alias("key"), "id")
    .repartition("key").groupBy("key").agg(F.sum("id"), F.max("id")))`;
const join = (hotShare: number): string => `
key = F.when(F.col("id") % 100 < ${hotShare}, 0).otherwise(F.col("id") % 5000)
orders = spark.range(0, n, 1, 4).select(key.alias("key"), "id")
shops = spark.range(0, 5000, 1, 2).select(F.col("id").alias("key"), F.hex("id").alias("shop"))
digest = F.concat("shop", "id")
for _ in range(4):
    digest = F.sha2(digest, 512)
run(orders.join(shops.hint("merge"), "key").select(digest))`;
const perKey = (rows: string): string =>
  `run(slow(spark.range(0, ${rows}, 1, 4).groupBy(F.sha2(F.hex("id"), 512)).count()))`;
const sleep = (parts: string, tasks: string, seconds: string): string =>
  `sc.parallelize(range(${tasks})${parts}).foreach(lambda _: time.sleep(${seconds}))`;
const oneValue = (mib: string): string =>
  `run(spark.range(0, 1, 1, 1).select(F.expr(f"hash(repeat('x', int(id) + {${mib} << 20}))")))`;
const hold = (mib: string): string => `
def hold(mib):
    table = b"x" * (mib << 20)
    time.sleep(5)
    return len(table)
sc.parallelize([${mib}], 1).map(hold).collect()`;
const collect = (mib: string): string =>
  `_ = sc.parallelize([${mib} << 17] * 8, 8).map(os.urandom).collect()`;
const PARTS = `for i in range(4): write(f"{data}/parts/{i}.csv", n)`;

// A simulated twin has more rows, so that it is not passed over for being quick.
export const WORKLOADS: Workload[] = [
  {
    name: 'tiny-tasks',
    rule: 'tiny-tasks',
    kind: 'slow',
    session: 'fixed',
    size: [1400, 1700],
    fault: NO_AQE + set('shuffle.partitions', 'n'),
    cell: () => SUMS,
    twin: NO_AQE + set('shuffle.partitions', '8') + SUMS
  },
  {
    name: 'small-files-rdd',
    rule: 'small-files',
    kind: 'slow',
    session: 'fixed',
    size: [140, 170],
    input: `for i in range(n): write(f"{data}/many/{i}.csv", 5)
for i in range(4): write(f"{data}/few/{i}.csv", n * 5 // 4)`,
    cell: line => `sc.textFile(f"{data}/many")${line}.map(len).sum()`,
    twin: 'sc.textFile(f"{data}/few").map(len).sum()'
  },
  {
    name: 'small-files',
    rule: 'small-files',
    kind: 'slow',
    session: 'fixed',
    size: [10_000, 12_000],
    input: `import glob
spark.range(0, 100, 1, 1).write.parquet(f"{data}/one")
[one] = glob.glob(f"{data}/one/*.parquet")
os.makedirs(f"{data}/many")
for i in range(n): os.link(one, f"{data}/many/{i}.parquet")
spark.range(0, 100 * n, 1, 4).write.parquet(f"{data}/few")`,
    cell: () => 'run(spark.read.parquet(f"{data}/many"))',
    twin: 'run(spark.read.parquet(f"{data}/few"))',
    copy: {
      of: 'spark.read.parquet(f"{data}/many")',
      cell: 'run(spark.read.parquet(path))'
    }
  },
  {
    name: 'spill',
    rule: 'spill',
    kind: 'slow',
    session: 'fixed',
    size: [8_000_000, 9_000_000],
    fault: set('shuffle.partitions', '4'),
    cell: () => UNIQUE,
    twin: NO_AQE + set('shuffle.partitions', '48') + UNIQUE
  },
  {
    name: 'skew',
    rule: 'skew',
    kind: 'slow',
    session: 'fixed',
    size: [1_800_000, 2_200_000],
    cell: () => join(95),
    twin: join(0)
  },
  {
    name: 'gzip',
    rule: 'unsplittable-input',
    kind: 'simulated',
    session: 'fixed',
    size: [280, 330],
    input: `write(f"{data}/all.csv.gz", n, gzip.open)
for i in range(4): write(f"{data}/parts/{i}.csv.gz", n, gzip.open)`,
    cell: line => `run(slow(read(f"{data}/all.csv.gz")${line}))`,
    twin: 'run(slow(read(f"{data}/parts")))'
  },
  {
    name: 'few-splits',
    rule: 'few-splits',
    kind: 'simulated',
    session: 'fixed',
    size: [280, 330],
    input: `write(f"{data}/all.csv", n)\n${PARTS}`,
    cell: () => 'run(slow(read(f"{data}/all.csv")))',
    twin: 'run(slow(read(f"{data}/parts")))'
  },
  {
    name: 'shuffle-partitions',
    rule: 'few-shuffle-partitions',
    kind: 'simulated',
    session: 'fixed',
    size: [400, 450],
    fault: NO_AQE + set('shuffle.partitions', '2'),
    cell: () => perKey('2 * n'),
    twin: NO_AQE + set('shuffle.partitions', '8') + perKey('2 * n')
  },
  {
    name: 'merged-partitions',
    rule: 'few-shuffle-partitions',
    kind: 'simulated',
    session: 'fixed',
    size: [280, 330],
    cell: () => perKey('n'),
    twin:
      set('adaptive.coalescePartitions.minPartitionSize', '"1k"') +
      perKey('3 * n')
  },
  {
    name: 'coalesce',
    rule: 'few-partitions',
    kind: 'simulated',
    session: 'fixed',
    size: [280, 330],
    cell: line => `run(slow(spark.range(0, n, 1, 4))${line || '.coalesce(1)'})`,
    twin: 'run(slow(spark.range(0, 4 * n, 1, 4)).repartition(1))'
  },
  {
    name: 'result',
    rule: 'result-too-large',
    kind: 'crash',
    session: 'fixed',
    size: [30, 60],
    cell: () => collect('n'),
    twin: collect('n // 8')
  },
  {
    name: 'overhead',
    rule: 'overhead-exceeded',
    kind: 'crash',
    session: 'fixed',
    size: [1300, 1600],
    cell: () => hold('n'),
    twin: hold('n // 20')
  },
  {
    name: 'heap',
    rule: 'heap-exhausted',
    kind: 'crash',
    session: 'fixed',
    size: [620, 720],
    cell: () => oneValue('n'),
    twin: oneValue('n // 20')
  },
  {
    name: 'default-parallelism',
    rule: 'default-parallelism',
    kind: 'simulated',
    session: 'dynamic',
    size: [170, 200],
    cell: () => sleep('', 'n', '0.1'),
    twin: sleep(', 4', 'n', '0.1')
  },
  {
    name: 'max-executors',
    rule: 'max-executors',
    kind: 'simulated',
    session: 'dynamic',
    size: [1200, 1500],
    cell: () => sleep(', 24', '24', 'n / 1000'),
    twin: sleep(', 4', '4', 'n / 250')
  },
  {
    name: 'idle-executors',
    rule: 'idle-executors',
    kind: 'idle',
    session: 'dynamic',
    size: [10_000, 100_000],
    cell: () => 'run(spark.range(n).cache())',
    twin: 'run(spark.range(n))'
  }
];

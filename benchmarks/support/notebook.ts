/** No two cells are alike, so that none is read from the cache. */
const CELLS = [
  (n: number) =>
    `orders_${n} = spark.read.option("header", True).csv("s3://lake/orders/${n}")\norders_${n}.count()`,
  (n: number) =>
    `from pyspark.sql import functions as F\n\ntotals_${n} = (\n    orders_${n}.where(F.col("amount") > ${n})\n    .groupBy("city")\n    .agg(F.sum("amount").alias("total"))\n)`,
  (n: number) =>
    `%%sql -o top_${n}\nSELECT city, count(*) AS orders\nFROM orders WHERE batch = ${n}\nGROUP BY city`,
  (n: number) => `%%local\nprint(top_${n}.head())`,
  (n: number) =>
    `def label_${n}(amount):\n    return "large" if amount > ${n} else "small"`,
  (n: number) =>
    `totals_${n}.write.mode("overwrite").parquet("s3://lake/totals/${n}")`
];

export function notebookText(count: number): string {
  const cells = Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    cell_type: 'code',
    metadata: {},
    execution_count: index + 1,
    outputs: [],
    source: CELLS[index % CELLS.length](Math.floor(index / CELLS.length))
  }));
  const kernelspec = { name: 'pysparkkernel', display_name: 'PySpark' };
  return JSON.stringify({
    cells,
    metadata: { kernelspec },
    nbformat: 4,
    nbformat_minor: 5
  });
}

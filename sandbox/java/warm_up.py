"""Loads the classes that most Spark applications need, for the JVM to archive."""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.range(100).selectExpr("id % 3 AS key").write.parquet(sys.argv[1])
spark.read.parquet(sys.argv[1]).groupBy("key").count().orderBy("key").show()
spark.sparkContext.parallelize([1]).map(str).collect()

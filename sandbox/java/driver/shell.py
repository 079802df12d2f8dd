"""Runs a session's statements the way Livy's fake_shell.py does."""

from __future__ import annotations

import ast
import base64
import io
import json
import os
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import Any, Callable, Dict

from pyspark import SparkConf, SparkContext, cloudpickle
from pyspark.sql import HiveContext, SparkSession, SQLContext
from pyspark.streaming import StreamingContext

Json = Dict[str, Any]

COLUMN_TYPES = {bool: "BOOLEAN", int: "INT", float: "DOUBLE", str: "STRING"}


def predefined_names() -> Json:
    SparkContext._ensure_initialized()
    jvm: Any = SparkContext._jvm
    context = jvm.JavaSparkContext(jvm.org.apache.spark.SparkContext.getOrCreate())
    sc = SparkContext(jsc=context, conf=SparkConf(_jconf=context.getConf()))
    spark = SparkSession(sc)
    return {
        "sc": sc,
        "spark": spark,
        "sqlContext": SQLContext(sc, spark),
        "HiveContext": HiveContext,
        "StreamingContext": StreamingContext,
        "cloudpickle": cloudpickle,
    }


def show_table(value: Any) -> Json:
    rows = [row.asDict() if hasattr(row, "asDict") else row for row in value]
    rows = [row if isinstance(row, (dict, list, tuple)) else [row] for row in rows]
    columns = [
        sorted(row.items()) if isinstance(row, dict) else list(enumerate(row))
        for row in rows
    ]
    headers = [
        {"name": str(name), "type": COLUMN_TYPES.get(type(cell), "STRING") + "_TYPE"}
        for name, cell in (columns[0] if columns else [])
    ]
    data = [[cell for _, cell in row] for row in columns]
    return {"application/vnd.livy.table.v1+json": {"headers": headers, "data": data}}


def show_plot(figure: Any) -> Json:
    image = io.BytesIO()
    figure.savefig(image, format="png")
    return {"image/png": base64.b64encode(image.getvalue()).decode(), "text/plain": ""}


MAGICS: dict[str, Callable[[Any], Json]] = {
    "json": lambda value: {"application/json": value},
    "table": show_table,
    "matplot": show_plot,
}


class UnknownMagic(Exception):
    pass


def parse(code: str) -> list[ast.Module | str]:
    """Splits a statement into Python and magic lines, unless it is all Python."""
    try:
        return [ast.parse(code, "<stdin>")]
    except SyntaxError:
        return [
            part if part.startswith("%") else ast.parse(part, "<stdin>")
            for part in re.split(r"(?m)^(%.*)$\n?", code)
            if part.strip()
        ]


def execute(part: ast.Module | str, names: Json) -> Json:
    if isinstance(part, str):
        magic, _, variable = part[1:].partition(" ")
        if magic not in MAGICS:
            raise UnknownMagic(f"unknown magic command '{magic}'")
        return MAGICS[magic](names[variable.strip()])
    exec(compile(ast.Module(part.body[:-1], []), "<stdin>", "exec", 0, True), names)
    # The mode "single" prints the value of an expression, as a prompt does.
    exec(compile(ast.Interactive(part.body[-1:]), "<stdin>", "single", 0, True), names)
    return {}


def describe(error: BaseException) -> Json:
    """Like Livy, leaves out this file's frames and the statement's own."""
    frames = traceback.extract_tb(error.__traceback__)
    inner = [frame for frame in frames if frame.filename != __file__][1:]
    lines = traceback.format_list([] if isinstance(error, SyntaxError) else inner)
    return {
        "status": "error",
        "ename": type(error).__name__,
        "evalue": str(error),
        "traceback": [
            "Traceback (most recent call last):\n",
            *lines,
            *traceback.format_exception_only(type(error), error),
        ],
    }


def run(request: Json, names: Json) -> Json:
    stdout, stderr = io.StringIO(), io.StringIO()
    data: Json = {}
    try:
        if request["kind"] != "pyspark":
            raise NotImplementedError("Set LIVY_HOME to run anything but PySpark.")
        with redirect_stdout(stdout), redirect_stderr(stderr):
            for part in parse(request["code"]):
                data = execute(part, names)
    except BaseException as error:
        return describe(error)
    text = (stdout.getvalue() + stderr.getvalue()).rstrip()
    if text or not data:
        data["text/plain"] = text
    return {"status": "ok", "data": data}


def main() -> None:
    # Whatever a statement's child processes print must not pass for a reply.
    requests, replies = sys.stdin, os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdin = io.StringIO()

    names = predefined_names()
    sc = names["sc"]
    for line in requests:
        request = json.loads(line)
        number = request["id"]
        sc.setJobGroup(str(number), f"Job group for statement {number}")
        output = {**run(request, names), "execution_count": number}
        print(json.dumps(output, default=str), file=replies, flush=True)


if __name__ == "__main__":
    main()

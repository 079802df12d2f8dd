package org.apache.livy.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.*;
import java.nio.file.*;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.python.Py4JServer;

/** The Python process of a session: one line of JSON in for each statement, and one line out. */
class PythonShell {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Py4JServer gateway;
  private final Process process;

  PythonShell(SparkConf conf) throws IOException {
    gateway = new Py4JServer(conf);
    gateway.start();

    Path script = Files.createTempDirectory("livy").resolve("shell.py");
    Files.copy(PythonShell.class.getResourceAsStream("/shell.py"), script);
    String python = conf.get("spark.pyspark.python", System.getenv("PYSPARK_PYTHON"));
    ProcessBuilder builder = new ProcessBuilder(python, script.toString());
    builder.redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(Map.of(
        "PYSPARK_PYTHON", python,
        "PYSPARK_GATEWAY_PORT", String.valueOf(gateway.getListeningPort()),
        "PYSPARK_GATEWAY_SECRET", gateway.secret()));
    process = builder.start();
  }

  /** Returns the statement's `output`, as JSON. */
  String run(int id, String kind, String code) throws IOException {
    BufferedWriter requests = process.outputWriter(UTF_8);
    requests.write(JSON.writeValueAsString(Map.of("id", id, "kind", kind, "code", code)) + "\n");
    requests.flush();
    String output = process.inputReader(UTF_8).readLine();
    if (output == null) {
      throw new EOFException();
    }
    return output;
  }

  /** The `output` of a statement whose Python process ended. */
  static String deathNotice(int id) {
    ObjectNode output = JSON.createObjectNode()
        .put("status", "error")
        .put("execution_count", id)
        .put("ename", "Error")
        .put("evalue", "Interpreter died:\n");
    output.putArray("traceback");
    return output.toString();
  }

  void close() {
    process.destroy();
    gateway.shutdown();
  }
}

package org.apache.livy.repl;

import static org.apache.livy.rsc.driver.StatementState.*;

import io.netty.channel.ChannelHandlerContext;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.*;
import org.apache.livy.rsc.*;
import org.apache.livy.rsc.driver.*;
import org.apache.livy.rsc.rpc.Rpc;
import org.apache.spark.*;
import org.apache.spark.api.java.*;

/**
 * Stands in for Livy's REPL module, which Maven Central lacks. Livy's server starts the class of
 * this name as the Spark driver. It runs PySpark statements only.
 */
public class ReplDriver extends RSCDriver {
  private final ExecutorService runner = Executors.newSingleThreadExecutor();
  private final ExecutorService canceller = Executors.newSingleThreadExecutor();
  private final ConcurrentNavigableMap<Integer, Statement> statements =
      new ConcurrentSkipListMap<>();
  private volatile String state = "starting";
  private volatile SparkEntries spark;
  private volatile PythonShell python;

  public ReplDriver(SparkConf conf, RSCConf livyConf) throws Exception {
    super(conf, livyConf);
  }

  @Override
  protected SparkEntries initializeSparkEntries() throws Exception {
    // Statements wait in the runner's queue until Spark is up.
    return runner.submit(() -> {
      SparkEntries entries = new SparkEntries(conf);
      entries.sparkSession();
      python = new PythonShell(conf);
      spark = entries;
      announce("idle");
      return entries;
    }).get();
  }

  @Override
  protected void onClientAuthenticated(Rpc client) {
    client.call(new ReplState(state));
  }

  @Override
  protected void shutdownContext() {
    runner.shutdownNow();
    canceller.shutdownNow();
    if (python != null) {
      python.close();
    }
    super.shutdownContext();
  }

  public synchronized int handle(ChannelHandlerContext ctx, ReplJobRequest request) {
    int id = statements.isEmpty() ? 0 : statements.lastKey() + 1;
    Statement statement = new Statement(id, request.code, Waiting, null);
    statements.put(id, statement);
    statements.remove(id - livyConf.getInt(RSCConf.Entry.RETAINED_STATEMENTS));
    String kind =
        request.codeType != null ? request.codeType : livyConf.get(RSCConf.Entry.SESSION_KIND);
    runner.execute(() -> run(statement, kind));
    return id;
  }

  public ReplJobResults handle(ChannelHandlerContext ctx, GetReplJobResults request) {
    Map<Integer, Statement> chosen =
        request.allResults ? statements : statements.subMap(request.from, request.from + request.size);
    Statement[] found = chosen.values().toArray(new Statement[0]);
    for (Statement statement : found) {
      if (statement.state.get() == Running) {
        statement.updateProgress(progressOf(statement));
      }
    }
    return new ReplJobResults(found);
  }

  /** As in Livy's Session.cancel, only Spark jobs are stopped: Python code runs on. */
  public void handle(ChannelHandlerContext ctx, CancelReplJobRequest request) {
    Statement statement = statements.get(request.id);
    if (statement == null
        || statement.compareAndTransit(Waiting, Cancelled)
        || !statement.compareAndTransit(Running, Cancelling)) {
      return;
    }
    long deadline =
        System.currentTimeMillis() + livyConf.getTimeAsMs(RSCConf.Entry.JOB_CANCEL_TIMEOUT);
    canceller.submit(() -> {
      while (statement.state.get() == Cancelling && System.currentTimeMillis() < deadline) {
        spark.sc().cancelJobGroup(statement.id.toString());
        Thread.sleep(livyConf.getTimeAsMs(RSCConf.Entry.JOB_CANCEL_TRIGGER_INTERVAL));
      }
      return statement.compareAndTransit(Cancelling, Cancelled);
    });
  }

  public String[] handle(ChannelHandlerContext ctx, ReplCompleteRequest request) {
    return new String[0];
  }

  private void run(Statement statement, String kind) {
    String nextState = "idle";
    if (statement.compareAndTransit(Waiting, Running)) {
      announce("busy");
      statement.started = System.currentTimeMillis();
      try {
        statement.output = python.run(statement.id, kind, statement.code);
      } catch (IOException death) {
        statement.output = PythonShell.deathNotice(statement.id);
        nextState = "error";
      }
    }
    // sparkmagic expects an idle session as soon as it sees the last result.
    if (nextState.equals("error") || statement.id.equals(statements.lastKey())) {
      announce(nextState);
    }
    statement.completed = System.currentTimeMillis();
    statement.updateProgress(1);
    statement.compareAndTransit(Running, Available);
    statement.compareAndTransit(Cancelling, Cancelled);
  }

  /** The share of finished tasks, skipped stages included (Livy's Session.progressOfStatement). */
  private double progressOf(Statement statement) {
    JavaSparkStatusTracker tracker = spark.sc().statusTracker();
    int tasks = 0;
    int done = 0;
    for (int jobId : tracker.getJobIdsForGroup(statement.id.toString())) {
      SparkJobInfo job = tracker.getJobInfo(jobId);
      for (int stageId : job == null ? new int[0] : job.stageIds()) {
        SparkStageInfo stage = tracker.getStageInfo(stageId);
        if (stage != null) {
          tasks += stage.numTasks();
          done += stage.numCompletedTasks();
        }
      }
    }
    return tasks == 0 ? 0 : (double) done / tasks;
  }

  private void announce(String newState) {
    state = newState;
    broadcast(new ReplState(newState));
  }
}

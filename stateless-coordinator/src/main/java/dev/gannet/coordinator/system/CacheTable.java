package dev.gannet.coordinator.system;

import dev.gannet.core.control.CacheReport;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code gannet.cache}: a row for each cache tier of each executor that answers. */
public final class CacheTable {
  private static final long PATIENCE_SECONDS = 3;

  private record Row(NodeId executor, String tier, CacheReport.Tier counts) {}

  private CacheTable() {}

  public static SystemTable<?> of(Rpc rpc, Supplier<List<NodeId>> executors) {
    return SystemTable.of(13_400, SystemSchema.GANNET, "cache", _ -> rows(rpc, executors.get()))
        .column("executor", SqlType.TEXT, Row::executor)
        .column("tier", SqlType.TEXT, Row::tier)
        .column("hits", SqlType.INT8, row -> row.counts().hits())
        .column("misses", SqlType.INT8, row -> row.counts().misses())
        .column("bytes", SqlType.INT8, row -> row.counts().bytes())
        .column("limit_bytes", SqlType.INT8, row -> row.counts().limitBytes());
  }

  private static List<Row> rows(Rpc rpc, List<NodeId> executors) {
    List<CompletableFuture<List<Row>>> answers =
        executors.stream().map(executor -> ask(rpc, executor)).toList();
    return answers.stream().flatMap(answer -> answer.join().stream()).toList();
  }

  private static CompletableFuture<List<Row>> ask(Rpc rpc, NodeId executor) {
    return CompletableFuture.completedFuture(executor)
        .thenCompose(node -> rpc.executor(node).cacheReport())
        .thenApply(
            report ->
                Stream.concat(
                        Stream.of(new Row(executor, "memory", report.memory())),
                        report.disk().stream().map(disk -> new Row(executor, "disk", disk)))
                    .toList())
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .exceptionally(_ -> List.of());
  }
}

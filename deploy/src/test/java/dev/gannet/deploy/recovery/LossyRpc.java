package dev.gannet.deploy.recovery;

import dev.gannet.bus.InProcessBus;
import dev.gannet.coordinator.Listeners;
import dev.gannet.core.control.Attempt;
import dev.gannet.core.control.CoordinatorCalls;
import dev.gannet.core.control.ExecutorCalls;
import dev.gannet.core.control.InProcessRpc;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.control.Stubs;
import dev.gannet.core.control.Task;
import dev.gannet.core.control.TaskReport;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.rpc.MessageReader;
import dev.gannet.core.rpc.MessageWriter;
import dev.gannet.deploy.Standalone;
import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.deploy.node.Transport;
import dev.gannet.metadata.MetadataLocation;
import dev.gannet.objectstore.StoreLocation;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Calls within one process that lose tasks at random: at their start, between two of their stages,
 * or after all their work. Tasks and reports pass through the codec, as between processes.
 */
public final class LossyRpc implements Rpc {
  private record Victim(Attempt attempt, NodeId executor) {}

  /** What becomes of a victim, which may save so many outputs first. */
  private record Fate(
      AtomicInteger saves, boolean diesAtOnce, CompletableFuture<TaskReport> answer) {}

  private final Rpc calls = new InProcessRpc();
  private final Map<Victim, Fate> fates = new ConcurrentHashMap<>();
  private final AtomicInteger losses = new AtomicInteger();
  private final Random random;
  private volatile boolean losing = true;

  public LossyRpc(long seed) {
    random = new Random(seed);
  }

  /** Starts a warehouse whose nodes have endpoints of their own, so they count as remote. */
  public Standalone start(Path data, int executors) {
    return Standalone.start(
        new WarehouseConfig(
            data,
            new StoreLocation.Directory(WarehouseConfig.defaultStore(data)),
            new MetadataLocation.Sqlite(WarehouseConfig.defaultMetadata(data)),
            Optional.empty(),
            new Listeners(
                java.net.InetAddress.getLoopbackAddress(),
                0,
                0,
                false,
                Optional.empty(),
                Optional.empty()),
            OptionalInt.of(executors),
            2L << 30),
        new Transport(
            this,
            new InProcessBus(),
            "localhost",
            name -> new NodeId(name, new dev.gannet.core.control.Endpoint(name, 1), null)));
  }

  public int losses() {
    return losses.get();
  }

  public void setLosing(boolean wanted) {
    losing = wanted;
  }

  @Override
  public <T> void serve(NodeId node, Class<T> type, T server) {
    calls.serve(node, type, server);
  }

  @Override
  public void withdraw(NodeId node) {
    calls.withdraw(node);
  }

  @Override
  public <T> T client(NodeId node, Class<T> type) {
    T real = calls.client(node, type);
    return Stubs.of(
        type,
        (method, arguments) -> {
          if (real instanceof ExecutorCalls executor && method.getName().equals("run")) {
            return run(node, executor, copy((Task) arguments.getFirst()));
          } else if (real instanceof CoordinatorCalls
              && method.getName().equals("saved")
              && !maySave(new Victim((Attempt) arguments.get(0), (NodeId) arguments.get(2)))) {
            return CompletableFuture.completedFuture(false);
          }
          try {
            return (CompletableFuture<?>) method.invoke(real, arguments.toArray());
          } catch (ReflectiveOperationException e) {
            return CompletableFuture.failedFuture(SqlError.from(e));
          }
        });
  }

  private CompletableFuture<TaskReport> run(NodeId node, ExecutorCalls executor, Task task) {
    CompletableFuture<TaskReport> answer = new CompletableFuture<>();
    boolean doomed =
        losing
            && node.name().startsWith("executor")
            && random.nextInt(task.attempt().number() == 0 ? 3 : 8) == 0;
    Victim victim = new Victim(task.attempt(), node);
    if (doomed) {
      fates.put(
          victim, new Fate(new AtomicInteger(random.nextInt(4)), random.nextInt(3) == 0, answer));
    }
    CompletableFuture<TaskReport> real = executor.run(task);
    var _ = answer.whenComplete((_, _) -> real.cancel(false));
    var _ =
        real.whenComplete(
            (report, failure) -> {
              fates.remove(victim);
              if (failure != null) {
                answer.completeExceptionally(copy(SqlError.from(failure)));
              } else if (doomed) {
                lose(answer);
              } else {
                answer.complete(copy(report));
              }
            });
    if (doomed && random.nextInt(5) == 0) {
      lose(answer);
    }
    return answer;
  }

  private boolean maySave(Victim victim) {
    Fate fate = fates.get(victim);
    if (fate == null || fate.saves().getAndDecrement() > 0) {
      return true;
    } else if (fate.diesAtOnce()) {
      lose(fate.answer());
    }
    return false;
  }

  private void lose(CompletableFuture<TaskReport> answer) {
    if (answer.completeExceptionally(
        SqlError.of(SqlState.CONNECTION_EXCEPTION, "the test lost a task"))) {
      losses.incrementAndGet();
    }
  }

  @SuppressWarnings("unchecked") // The codec gives back the class that it was given.
  private static <T> T copy(T value) {
    ByteBuf bytes = Unpooled.buffer();
    MessageWriter.write(bytes, value);
    return (T) MessageReader.read(bytes);
  }
}

package dev.gannet.deploy.simulation;

import dev.gannet.core.control.InProcessRpc;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.storage.Split;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.cluster.LocalRoster;
import dev.gannet.metadata.cluster.ResourceQueue;
import dev.gannet.metadata.cluster.Warehouse;
import dev.gannet.resources.Applicant;
import dev.gannet.resources.Demand;
import dev.gannet.resources.Grant;
import dev.gannet.resources.Grants;
import dev.gannet.resources.ResourceManager;
import dev.gannet.resources.admission.QueueLimits;
import dev.gannet.resources.membership.Node;
import dev.gannet.resources.scaling.Provisioner;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The real resource manager, with executors that register and then do nothing. */
public final class SimulatedWarehouse implements AutoCloseable {
  public static final int THREADS = 16;
  public static final long MEMORY_BYTES = 64L << 30;

  private final ResourceManager resources;
  private final QueueLimits unlimited = limits(1);
  private int executors;

  /** Thrown where a session would have to wait. */
  public static final class Queued extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  public SimulatedWarehouse(Supplier<Transaction> catalog) {
    resources =
        new ResourceManager(
            new NodeId("coordinator"),
            new NodeId("local"),
            "",
            new InProcessRpc(),
            new LocalRoster(),
            catalog,
            Provisioner.NONE);
  }

  /** A queue that may use a share of the warehouse, with no limit on its statements. */
  public static QueueLimits limits(double share) {
    ResourceQueue queue = ResourceQueue.DEFAULT;
    return new QueueLimits(
        queue.oid(),
        queue.name(),
        Integer.MAX_VALUE,
        share,
        share,
        (long) queue.segmentMegabytes() << 20,
        queue.upper(),
        queue.lower());
  }

  /** A scan of consecutive row groups, eight to a file. */
  public static Demand scan(long firstSplit, int splits, long bytesEach) {
    List<Demand.Read> reads =
        LongStream.range(firstSplit, firstSplit + splits)
            .mapToObj(i -> new Demand.Read(new Split(i / 8, "", 0, (int) (i % 8), 0, 1), bytesEach))
            .toList();
    return new Demand(reads, 0, false, Demand.AUTOMATIC);
  }

  public void addExecutors(int count) {
    for (int i = 0; i < count; i++) {
      NodeId id = new NodeId("executor-" + executors++);
      var _ =
          resources
              .membership()
              .attend(
                  Node.executor(id, id.name(), Warehouse.DEFAULT.name(), THREADS, MEMORY_BYTES),
                  Optional.empty());
    }
  }

  /** A new session in a queue without limits. */
  public Grants session() {
    return session(unlimited);
  }

  public Grants session(QueueLimits limits) {
    return resources.grants(
        new Applicant() {
          @Override
          public Terms terms() {
            return new Terms(Warehouse.DEFAULT, limits);
          }

          @Override
          public void await(CompletableFuture<?> event) {
            throw new Queued();
          }
        });
  }

  /** The executor that each split goes to when a query has them all. */
  public List<NodeId> owners(Demand demand) {
    Grant all = session().preview(new Demand(List.of(), 0, false, executors));
    return demand.reads().stream().map(read -> all.place(read.split())).toList();
  }

  @Override
  public void close() {
    resources.close();
  }
}

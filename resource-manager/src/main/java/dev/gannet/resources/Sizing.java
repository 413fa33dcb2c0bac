package dev.gannet.resources;

import dev.gannet.metadata.cluster.Warehouse;

/** How many executors a query could use, and why. */
record Sizing(int wanted, boolean requested, String reason) {
  /** With less than one of these to do, an executor costs more in motions than it saves. */
  private static final double BYTES_PER_EXECUTOR = 32 << 20;

  private static final double WORK_PER_EXECUTOR = 1_000_000;

  static Sizing of(Demand demand) {
    int requested = demand.requestedExecutors();
    if (requested != Demand.AUTOMATIC) {
      return new Sizing(requested, true, "executors is set to " + requested);
    } else if (demand.isLoad()) {
      return new Sizing(Warehouse.MAX_EXECUTORS, false, "a load uses every executor");
    }
    long bytes = demand.bytes();
    long rows = Math.round(demand.work());
    double wanted = Math.max(bytes / BYTES_PER_EXECUTOR, demand.work() / WORK_PER_EXECUTOR);
    return new Sizing(
        Math.clamp((long) Math.ceil(wanted), 1, Warehouse.MAX_EXECUTORS),
        false,
        size(bytes) + " to read, about " + rows + (rows == 1 ? " row" : " rows") + " of work");
  }

  /** The reason for the number that it got. */
  String explain(int granted, int available, String queue) {
    if (granted != Math.min(wanted, available)) {
      return reason + ", but queue " + queue + " gives it " + granted;
    }
    return requested && wanted > available
        ? reason + ", but the warehouse has " + available
        : reason;
  }

  private static String size(long bytes) {
    if (bytes < 10 << 10) {
      return bytes + " bytes";
    }
    return bytes < 10 << 20 ? (bytes >> 10) + " kB" : (bytes >> 20) + " MB";
  }
}

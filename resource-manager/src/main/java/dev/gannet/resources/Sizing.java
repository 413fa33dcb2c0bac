package dev.gannet.resources;

/** How many executors a query gets, and why. */
record Sizing(int executors, String reason) {
  /** With less than one of these to do, an executor costs more in motions than it saves. */
  private static final double BYTES_PER_EXECUTOR = 32 << 20;

  private static final double WORK_PER_EXECUTOR = 1_000_000;

  static Sizing of(Demand demand, int available) {
    int requested = demand.requestedExecutors();
    if (requested != Demand.AUTOMATIC) {
      return new Sizing(
          Math.clamp(requested, 1, available),
          "executors is set to "
              + requested
              + (requested > available ? ", but the warehouse has " + available : ""));
    } else if (demand.isLoad()) {
      return new Sizing(available, "a load uses every executor");
    }
    long bytes = demand.bytes();
    long rows = Math.round(demand.work());
    double wanted = Math.max(bytes / BYTES_PER_EXECUTOR, demand.work() / WORK_PER_EXECUTOR);
    return new Sizing(
        Math.clamp((long) Math.ceil(wanted), 1, available),
        size(bytes) + " to read, about " + rows + (rows == 1 ? " row" : " rows") + " of work");
  }

  private static String size(long bytes) {
    if (bytes < 10 << 10) {
      return bytes + " bytes";
    }
    return bytes < 10 << 20 ? (bytes >> 10) + " kB" : (bytes >> 20) + " MB";
  }
}

package dev.gannet.executor.task;

import dev.gannet.bus.ForwardBus;
import dev.gannet.core.control.Rpc;
import dev.gannet.executor.scan.RowGroupLoader;
import dev.gannet.objectstore.ObjectStore;

/** What an executor's tasks reach the rest of the system through. */
public record Services(ObjectStore store, RowGroupLoader loader, ForwardBus bus, Rpc rpc) {}

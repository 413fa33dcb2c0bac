package dev.gannet.core.control;

import dev.gannet.core.storage.Split;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What an executor asks of the coordinator of its task. No call blocks. */
public interface CoordinatorCalls {
  /** A split of a scan that no executor has had yet: the caller's own first, then a stolen one. */
  CompletableFuture<Optional<Split>> nextSplit(Attempt attempt, int scan, NodeId executor);
}

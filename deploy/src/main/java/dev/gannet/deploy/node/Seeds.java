package dev.gannet.deploy.node;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Rpc;
import dev.gannet.core.error.SqlError;
import dev.gannet.resources.membership.MembershipCalls;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the coordinators that a node was told to join. */
final class Seeds {
  private static final Logger LOG = LoggerFactory.getLogger(Seeds.class);
  private static final Duration RETRY = Duration.ofMillis(200);
  private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(15);

  private Seeds() {}

  /** The first answer. It waits as long as it takes, since nodes may start in any order. */
  static <T> T await(
      Rpc rpc, List<NodeId> seeds, Function<MembershipCalls, CompletableFuture<T>> question) {
    Stopwatch quiet = Stopwatch.createStarted();
    for (NodeId seed : Iterables.cycle(seeds)) {
      try {
        return question.apply(rpc.client(seed, MembershipCalls.class)).join();
      } catch (CompletionException e) {
        if (quiet.elapsed().compareTo(BETWEEN_WARNINGS) > 0) {
          LOG.warn("waiting for a coordinator: {}", SqlError.from(e).getMessage());
          quiet.reset().start();
        }
        Uninterruptibles.sleepUninterruptibly(RETRY);
      }
    }
    throw new IllegalArgumentException("no coordinator to join");
  }
}

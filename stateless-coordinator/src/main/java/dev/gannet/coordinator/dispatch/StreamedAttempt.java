package dev.gannet.coordinator.dispatch;

import dev.gannet.bus.ForwardBus;
import dev.gannet.bus.Inbox;
import dev.gannet.bus.Outbox;
import dev.gannet.bus.StreamId;
import dev.gannet.core.control.NodeId;
import dev.gannet.core.control.Stage;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.plan.PlanNode;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The coordinator's ends of the streams of one attempt. One thread uses it. */
final class StreamedAttempt {
  private final TaskGroup tasks;

  /** Each is served from its head, which then goes to its tail. */
  private final ArrayDeque<Inbox> results = new ArrayDeque<>();

  private final ArrayDeque<Outbox> loaders = new ArrayDeque<>();

  StreamedAttempt(TaskGroup tasks, ForwardBus bus, NodeId self) {
    this.tasks = tasks;
    for (Stage stage : tasks.stages()) {
      int fragment = stage.fragment().id();
      if (stage.senders().contains(self)) {
        for (NodeId receiver : stage.receivers()) {
          loaders.add(bus.outbox(new StreamId(tasks.attempt(), fragment, self, receiver)));
        }
      } else if (stage.receivers().contains(self)
          && !(stage.fragment().root() instanceof PlanNode.Write)) {
        for (NodeId sender : stage.senders()) {
          results.add(bus.inbox(new StreamId(tasks.attempt(), fragment, sender, self)));
        }
      }
    }
  }

  TaskGroup tasks() {
    return tasks;
  }

  /** Blocks for a frame. It gives {@code null} once there are no more and all tasks succeeded. */
  byte @Nullable [] nextFrame() {
    while (true) {
      tasks.throwIfFailed();
      results.removeIf(Inbox::isDrained);
      if (results.isEmpty()) {
        tasks.reports();
        return null;
      }
      for (int i = 0; i < results.size(); i++) {
        byte[] frame = rotate(results).poll();
        if (frame != null) {
          return frame;
        }
      }
      tasks.awaitAny(results.stream().map(Inbox::readable));
    }
  }

  /** Sends a frame to the next executor that has room, and blocks while none has. */
  void send(byte[] frame) {
    if (loaders.isEmpty()) {
      throw SqlError.internal("the query takes no input");
    }
    while (true) {
      tasks.throwIfFailed();
      for (int i = 0; i < loaders.size(); i++) {
        Outbox loader = rotate(loaders);
        if (loader.writable().isDone()) {
          loader.send(frame);
          return;
        }
      }
      tasks.awaitAny(loaders.stream().map(Outbox::writable));
    }
  }

  void endInput() {
    loaders.forEach(Outbox::finish);
    loaders.clear();
  }

  /** Whether all its tasks have ended and all their rows were taken. */
  boolean isOver() {
    return tasks.ended().isDone() && results.isEmpty();
  }

  private static <T> T rotate(ArrayDeque<T> queue) {
    queue.addLast(queue.removeFirst());
    return queue.getLast();
  }
}

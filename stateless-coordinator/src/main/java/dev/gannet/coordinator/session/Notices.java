package dev.gannet.coordinator.session;

import dev.gannet.core.error.SqlError;
import dev.gannet.pgwire.message.Severity;

/** Where a session's notices and warnings go. */
public interface Notices {
  void send(Severity severity, SqlError notice);
}

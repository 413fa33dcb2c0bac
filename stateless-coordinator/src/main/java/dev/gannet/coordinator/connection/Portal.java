package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.statement.Command;
import dev.gannet.coordinator.statement.Outcome;
import dev.gannet.coordinator.statement.ResultColumn;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.vector.Batch;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.Format;
import dev.gannet.pgwire.message.RowEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A statement with values for its parameters, whose rows can be fetched a few at a time. */
final class Portal implements AutoCloseable {
  private final String name;
  private final String sql;
  private final Command command;
  private final List<Expr.Literal> parameters;
  private final List<Format> formats;
  private final Supplier<Zone> zone;
  private boolean started;
  private @Nullable Cursor cursor;

  Portal(
      String name,
      String sql,
      Command command,
      List<Expr.Literal> parameters,
      List<Format> formats,
      Supplier<Zone> zone) {
    this.zone = zone;
    this.name = name;
    this.sql = sql;
    this.command = command;
    this.parameters = parameters;
    this.formats = formats;
  }

  static BackendMessage describe(Optional<List<ResultColumn>> columns, List<Format> formats) {
    if (columns.isEmpty()) {
      return BackendMessage.Signal.NO_DATA;
    }
    List<BackendMessage.Field> fields = new ArrayList<>();
    for (ResultColumn column : columns.get()) {
      // Drivers look up a column's table in pg_attribute, so none is named while that is missing.
      fields.add(
          new BackendMessage.Field(
              column.name(),
              column.type(),
              column.tableOid(),
              column.columnNumber(),
              Format.at(formats, fields.size())));
    }
    return new BackendMessage.RowDescription(fields);
  }

  String sql() {
    return sql;
  }

  boolean isStarted() {
    return started;
  }

  BackendMessage description() {
    return describe(command.columns(), formats);
  }

  /** Starts a query, so that it reads the tables as they are now. Other commands wait. */
  void startIfQuery() {
    if (command.isQuery()) {
      start();
    }
  }

  /** Sends up to so many rows, or all for 0 or less, and gives the message that must follow. */
  BackendMessage execute(int maxRows, ClientChannel client) {
    BackendMessage completion = started ? null : start();
    if (completion != null) {
      return completion;
    }
    if (cursor == null) {
      throw SqlError.of(
          SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "portal \"%s\" cannot be run", name);
    }
    return cursor.fetch(maxRows > 0 ? maxRows : Long.MAX_VALUE, client);
  }

  @Override
  public void close() {
    if (cursor != null) {
      cursor.rows.source().close();
      cursor = null;
    }
  }

  /** Runs the command, and gives its last message unless it has rows to fetch. */
  private @Nullable BackendMessage start() {
    Outcome outcome = command.run(parameters);
    started = !(outcome instanceof Outcome.Empty);
    return switch (outcome) {
      case Outcome.Empty() -> BackendMessage.Signal.EMPTY_QUERY;
      case Outcome.Done(String tag) -> new BackendMessage.CommandComplete(tag);
      case Outcome.Rows rows -> {
        cursor = new Cursor(rows, encoder());
        yield null;
      }
    };
  }

  private RowEncoder encoder() {
    return new RowEncoder(
        command.columns().orElseThrow().stream().map(ResultColumn::type).toList(),
        formats,
        zone.get());
  }

  /** A place in a result. */
  private static final class Cursor {
    private final Outcome.Rows rows;
    private final RowEncoder encoder;
    private int batchSize;
    private int nextRow;
    private boolean exhausted;

    Cursor(Outcome.Rows rows, RowEncoder encoder) {
      this.rows = rows;
      this.encoder = encoder;
    }

    BackendMessage fetch(long limit, ClientChannel client) {
      long sent = 0;
      while (sent < limit) {
        if (nextRow == batchSize && !loadBatch()) {
          return new BackendMessage.CommandComplete(rows.tag().apply(sent));
        }
        int count = (int) Math.min(batchSize - nextRow, limit - sent);
        client.send(encoder, nextRow, nextRow + count);
        nextRow += count;
        sent += count;
      }
      return BackendMessage.Signal.PORTAL_SUSPENDED;
    }

    private boolean loadBatch() {
      Batch batch = exhausted ? null : rows.source().next();
      if (batch == null) {
        exhausted = true;
        return false;
      }
      encoder.load(batch);
      batchSize = batch.size();
      nextRow = 0;
      return true;
    }
  }
}

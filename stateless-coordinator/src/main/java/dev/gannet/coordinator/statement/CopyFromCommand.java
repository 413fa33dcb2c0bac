package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.dispatch.RunningQuery;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.Optimizer;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.Bytes;
import dev.gannet.formats.delimited.TextCutter;
import dev.gannet.formats.delimited.TextPiece;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;

/** COPY FROM. The coordinator only cuts the input between records; executors parse and write it. */
final class CopyFromCommand {
  private static final int FILE_READ_BYTES = 256 << 10;

  private final Session session;
  private final Engine engine;
  private final CopyClient client;

  CopyFromCommand(Session session, Engine engine, CopyClient client) {
    this.session = session;
    this.engine = engine;
    this.client = client;
  }

  Command bind(Statement.CopyFrom copy) {
    return Command.utility(() -> "COPY " + run(copy));
  }

  private long run(Statement.CopyFrom copy) {
    SchemaObject relation = engine.namespace().relation(copy.table());
    if (!(relation instanceof Table table)) {
      throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "cannot copy to view \"%s\"", relation.name());
    }
    List<StoredColumn> fields = Binder.columns(table, copy.columns());
    List<String> names = fields.stream().map(StoredColumn::name).toList();
    session.transaction().requireWritable("COPY FROM");
    TextFormat format =
        CopyOptions.format(
            copy.options(),
            CopyOptions.Direction.FROM,
            names,
            table,
            session.settings().timeZone());
    TextCutter cutter = new TextCutter(table.name(), names, format);
    try (Execution load = engine.start(request(table, fields, format))) {
      String file = copy.file();
      if (file == null) {
        readClient(fields.size(), cutter, load.query());
      } else {
        readFile(file, cutter, load.query());
      }
      send(cutter.finish(), load.query());
      return engine.append(table, load);
    }
  }

  private QueryRequest request(Table table, List<StoredColumn> fields, TextFormat format) {
    List<StoredColumn> omitted = new ArrayList<>(table.columns());
    omitted.removeAll(new HashSet<>(fields));
    BoundQuery defaults = engine.binder().defaults(table, omitted);
    Iterator<Expr> defaultValues = Optimizer.defaults(defaults.relation()).iterator();
    List<Expr> row = new ArrayList<>();
    for (StoredColumn column : table.columns()) {
      int field = fields.indexOf(column);
      row.add(field < 0 ? defaultValues.next() : new Expr.Column(field, column.type()));
    }
    LogicalPlan plan = Optimizer.copy(table.name(), fields, format, row);
    return engine.request(plan, List.of(), defaults.sessionValues(), engine.into(table));
  }

  private void readClient(int fields, TextCutter cutter, RunningQuery load) {
    // An executor may find a bad row while this thread waits for a client that has paused.
    load.onFailure(session.interrupts().canceller());
    client.beginInput(fields);
    for (Bytes data = client.read(); data != null; data = client.read()) {
      send(cutter.add(ByteBuffer.wrap(data.array())), load);
    }
  }

  private void readFile(String name, TextCutter cutter, RunningQuery load) {
    byte[] buffer = new byte[FILE_READ_BYTES];
    try (InputStream in = ServerFiles.read(name)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        session.interrupts().check();
        send(cutter.add(ByteBuffer.wrap(buffer, 0, count)), load);
      }
    } catch (IOException e) {
      throw ServerFiles.failure("could not read from COPY file", e);
    }
  }

  private static void send(List<TextPiece> pieces, RunningQuery load) {
    pieces.forEach(piece -> load.send(piece.firstLine(), piece.bytes().array()));
  }
}

package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.TableQueries;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.BoundWrite;
import dev.gannet.coordinator.dispatch.RunningQuery;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.LogicalPlan;
import dev.gannet.coordinator.optimizer.Optimizer;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.plan.WriteTarget;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.storage.WriteResult;
import dev.gannet.core.type.Bytes;
import dev.gannet.formats.delimited.TextCutter;
import dev.gannet.formats.delimited.TextPiece;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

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
    if (table.query() != null) {
      throw SqlError.of(
          SqlState.WRONG_OBJECT_TYPE, "cannot copy to materialized view \"%s\"", table.name());
    }
    List<StoredColumn> fields = TableQueries.copied(table, copy.columns());
    List<String> names = fields.stream().map(StoredColumn::name).toList();
    session.transaction().requireWritable("COPY FROM", table);
    TextFormat format =
        CopyOptions.format(
            copy.options(),
            CopyOptions.Direction.FROM,
            names,
            table,
            session.settings().timeZone());
    TextCutter cutter = new TextCutter(table.name(), names, format);
    session.locks().forAppend(table);
    BoundQuery rows = new TableQueries(engine.binder(), table).copy(fields);
    BoundWrite write = rows.writes().getFirst();
    WriteTarget target =
        new WriteTarget(
            write.rules(), engine.transaction().writePrefix(table), engine.keeping(), Map.of());
    LogicalPlan plan = Optimizer.copy(table.name(), fields, format, write.rows());
    WriteResult written;
    try (Execution load =
        engine.start(
            engine.request(plan, List.of(), rows.sessionValues(), new Destination.Table(target)))) {
      String file = copy.file();
      if (file == null) {
        readClient(fields.size(), cutter, load.query());
      } else {
        readFile(file, cutter, load.query());
      }
      send(cutter.finish(), load.query());
      written = load.query().written();
    }
    new UniqueKeys(engine, table).append(written.files(), write.keys(), false);
    return written.rows();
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
    session.role().requireSuperuser("COPY from a file");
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

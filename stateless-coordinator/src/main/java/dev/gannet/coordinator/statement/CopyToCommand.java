package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.binder.TableQueries;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.dispatch.QueryRequest;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.storage.TextFormat;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.delimited.TextWriter;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** COPY TO. */
final class CopyToCommand {
  private static final int FILE_WRITE_BYTES = 256 << 10;

  private final Session session;
  private final Engine engine;
  private final CopyClient client;

  /** Takes one line at a time, and must copy it. */
  private interface Lines<E extends Exception> {
    void add(ByteSink line) throws E;
  }

  /** What to write, and how. */
  private record Export(BoundQuery query, TextFormat format) {}

  CopyToCommand(Session session, Engine engine, CopyClient client) {
    this.session = session;
    this.engine = engine;
    this.client = client;
  }

  Command bind(Statement.CopyTo copy) {
    return Command.utility(() -> "COPY " + run(copy));
  }

  private long run(Statement.CopyTo copy) {
    Export export = export(copy);
    QueryPlan plan = new QueryPlan(export.query());
    QueryRequest request =
        export.query().writes().isEmpty()
            ? engine.request(plan, List.of(), Destination.CLIENT)
            : Writing.of(session, engine, plan, List.of()).finish(Destination.CLIENT).orElseThrow();
    try (Execution rows = engine.start(request)) {
      String file = copy.file();
      return file == null ? toClient(export, rows) : toFile(file, export, rows);
    }
  }

  private Export export(Statement.CopyTo copy) {
    return switch (copy.source()) {
      case Query source -> {
        BoundQuery query = engine.binder().statement(source, ParameterTypes.NONE);
        if (!query.returnsRows()) {
          throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED, "COPY query must have a RETURNING clause");
        }
        yield new Export(
            query,
            CopyOptions.format(
                copy.options(),
                CopyOptions.Direction.TO,
                names(query),
                null,
                session.settings().timeZone()));
      }
      case Statement.CopyTable(QualifiedName name, List<Name> columns) -> {
        SchemaObject relation = engine.namespace().readable(name);
        if (!(relation instanceof Table table)) {
          throw SqlError.of(
                  SqlState.WRONG_OBJECT_TYPE, "cannot copy from view \"%s\"", relation.name())
              .hint("Try the COPY (SELECT ...) TO variant.");
        }
        BoundQuery query = scan(table, TableQueries.copied(table, columns));
        yield new Export(
            query,
            CopyOptions.format(
                copy.options(),
                CopyOptions.Direction.TO,
                names(query),
                table,
                session.settings().timeZone()));
      }
    };
  }

  private static BoundQuery scan(Table table, List<StoredColumn> chosen) {
    Map<StoredColumn, Variable> variables = new LinkedHashMap<>();
    table
        .columns()
        .forEach(
            column ->
                variables.put(
                    column, new Variable(variables.size(), column.name(), column.type())));
    Relation all =
        new Relation.Scan(
            table.oid(),
            table.name(),
            table.name(),
            table.columns(),
            List.copyOf(variables.values()));
    List<Variable> outputs = chosen.stream().map(variables::get).toList();
    return new BoundQuery(
        new Relation.Project(
            all, outputs.stream().map(output -> new Relation.Assignment(output, output)).toList()),
        outputs.stream().map(output -> new BoundQuery.Column(output.name(), output, 0, 0)).toList(),
        List.of(),
        List.of());
  }

  private long toClient(Export export, RowSource rows) {
    client.beginOutput(export.query().columns().size());
    long count = write(export, rows, client::write);
    client.endOutput();
    return count;
  }

  private long toFile(String name, Export export, RowSource rows) {
    session.role().requireSuperuser("COPY to a file");
    try (OutputStream out = new BufferedOutputStream(ServerFiles.write(name), FILE_WRITE_BYTES)) {
      return write(export, rows, line -> out.write(line.array(), 0, line.size()));
    } catch (IOException e) {
      throw ServerFiles.failure("could not write to COPY file", e);
    }
  }

  private <E extends Exception> long write(Export export, RowSource rows, Lines<E> out) throws E {
    List<SqlType> types = export.query().columns().stream().map(BoundQuery.Column::type).toList();
    TextWriter writer = new TextWriter(types, export.format());
    ByteSink line = new ByteSink();
    if (export.format().header() != TextFormat.Header.NONE) {
      writer.writeHeader(names(export.query()), line);
      out.add(line);
    }
    long count = 0;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      FlatVector[] columns =
          Arrays.stream(batch.columns())
              .map(column -> column.flatten(Scratch.OWNED))
              .toArray(FlatVector[]::new);
      for (int row = 0; row < batch.size(); row++) {
        session.interrupts().check();
        line.truncate(0);
        writer.writeRow(columns, row, line);
        out.add(line);
      }
      count += batch.size();
    }
    return count;
  }

  private static List<String> names(BoundQuery query) {
    return query.columns().stream().map(BoundQuery.Column::name).toList();
  }
}

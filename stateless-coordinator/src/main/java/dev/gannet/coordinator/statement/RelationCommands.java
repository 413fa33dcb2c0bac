package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.Transaction;
import dev.gannet.metadata.View;
import dev.gannet.metadata.ViewDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The statements that create, drop and analyze tables and views. */
final class RelationCommands {
  private static final String CREATE_TABLE = "CREATE TABLE";
  private static final String CREATE_TABLE_AS = "CREATE TABLE AS";
  private static final String CREATE_VIEW = "CREATE VIEW";

  private final Session session;
  private final Engine engine;

  RelationCommands(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  Command createTable(Statement.CreateTable create) {
    return Command.utility(
        CREATE_TABLE,
        () -> {
          session.transaction().requireWritable(CREATE_TABLE);
          if (!isSkipped(create.name(), create.ifNotExists())) {
            define(create);
          }
        });
  }

  Command createTableAs(Statement.CreateTableAs create, ParameterTypes parameters) {
    QueryPlan plan = new QueryPlan(engine.binder().query(create.query(), parameters));
    return Command.withoutRows(
        plan.query().parameterTypes(),
        values ->
            createFor(create, plan.query())
                .filter(_ -> create.withData())
                .map(table -> "SELECT " + engine.insert(table, plan, values))
                .orElse(CREATE_TABLE_AS));
  }

  /** Creates the empty table of a CREATE TABLE AS, unless IF NOT EXISTS finds one. */
  Optional<Table> createFor(Statement.CreateTableAs create, BoundQuery query) {
    session.transaction().requireWritable(CREATE_TABLE_AS);
    if (isSkipped(create.name(), create.ifNotExists())) {
      return Optional.empty();
    }
    return Optional.of(add(create.name(), columnsFor(create, query), Map.of()));
  }

  static List<StoredColumn> columnsFor(Statement.CreateTableAs create, BoundQuery query) {
    return columns(query, create.columns(), "too many column names were specified");
  }

  Command createView(Statement.CreateView create) {
    return Command.utility(
        CREATE_VIEW,
        () -> {
          session.transaction().requireWritable(CREATE_VIEW);
          var stored = new DefinitionBinder(engine.namespace()).query(create.query());
          BoundQuery query = stored.query();
          List<StoredColumn> columns =
              columns(
                  query, create.columns(), "CREATE VIEW specifies more column names than columns");
          store(create, new ViewDefinition(stored.sql(), columns, Map.of()));
        });
  }

  Command drop(Statement.Drop drop) {
    String tag = "DROP " + drop.kind();
    return Command.utility(
        tag,
        () -> {
          session.transaction().requireWritable(tag);
          List<SchemaObject> doomed =
              drop.names().stream()
                  .flatMap(name -> doomed(drop, name).stream())
                  .distinct()
                  .toList();
          if (!doomed.isEmpty()) {
            transaction()
                .drop(doomed, drop.ifExists(), drop.cascade(), session.settings().searchPath())
                .ifPresent(session::notice);
          }
        });
  }

  /** Writers record statistics, so only the names and options are left to check. */
  Command analyze(Statement.Analyze analyze) {
    return Command.utility(
        "ANALYZE",
        () -> {
          for (Statement.Option option : analyze.options()) {
            switch (option.name()) {
              case "verbose", "skip_locked" -> Options.flag(option);
              case "buffer_usage_limit" -> Options.text(option);
              default -> throw Options.unrecognized("ANALYZE", option);
            }
          }
          for (Statement.AnalyzeTarget target : analyze.targets()) {
            Binder.columns(engine.namespace().relation(target.table()), target.columns());
          }
        });
  }

  private void define(Statement.CreateTable create) {
    List<StoredColumn> columns = new ArrayList<>();
    Map<Integer, ColumnDefault> defaults = new HashMap<>();
    DefinitionBinder binder = new DefinitionBinder(engine.namespace());
    for (Statement.ColumnSpec spec : create.columns()) {
      StoredColumn column =
          new StoredColumn(
              columns.size() + 1, spec.name().text(), Binder.type(spec.type()), spec.notNull());
      columns.add(column);
      Written<Expression> value = spec.defaultValue();
      if (value != null) {
        defaults.put(
            column.id(),
            new ColumnDefault(ColumnDefault.Kind.DEFAULT, binder.columnDefault(column, value)));
      }
    }
    add(create.name(), columns, defaults);
  }

  private Table add(
      QualifiedName name, List<StoredColumn> columns, Map<Integer, ColumnDefault> defaults) {
    return transaction()
        .createTable(
            engine.namespace().schemaFor(name),
            name.name(),
            CatalogObject.SUPERUSER,
            columns,
            defaults);
  }

  private boolean isSkipped(QualifiedName name, boolean ifNotExists) {
    boolean skipped = ifNotExists && inTheWay(name).isPresent();
    if (skipped) {
      session.notice(
          SqlError.of(
              SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists, skipping", name.name()));
    }
    return skipped;
  }

  private Optional<SchemaObject> inTheWay(QualifiedName name) {
    return transaction().relation(engine.namespace().schemaFor(name).oid(), name.name());
  }

  private void store(Statement.CreateView create, ViewDefinition definition) {
    QualifiedName name = create.name();
    Optional<SchemaObject> old = create.orReplace() ? inTheWay(name) : Optional.empty();
    if (old.isEmpty()) {
      transaction()
          .createView(
              engine.namespace().schemaFor(name), name.name(), CatalogObject.SUPERUSER, definition);
    } else if (old.get() instanceof View view) {
      transaction().replaceView(view, definition);
    } else {
      throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a view", name.name());
    }
  }

  private Optional<SchemaObject> doomed(Statement.Drop drop, QualifiedName name) {
    String kind = drop.kind().name().toLowerCase(Locale.ROOT);
    Optional<SchemaObject> found = engine.namespace().find(name);
    if (found.isEmpty()) {
      SqlError missing = missing(kind, name);
      if (!drop.ifExists()) {
        throw missing;
      }
      session.notice(
          SqlError.of(SqlState.SUCCESSFUL_COMPLETION, "%s, skipping", missing.getMessage()));
    } else if (!found.get().kind().toString().equals(kind)) {
      String actual = found.get().kind().toString();
      throw SqlError.of(SqlState.WRONG_OBJECT_TYPE, "\"%s\" is not a %s", name.name(), kind)
          .hint("Use DROP %s to remove a %s.", actual.toUpperCase(Locale.ROOT), actual);
    }
    return found;
  }

  private SqlError missing(String kind, QualifiedName name) {
    if (!name.qualifiers().isEmpty()) {
      String schema = name.qualifiers().getLast();
      if (transaction().schema(session.database().oid(), schema).isEmpty()) {
        return SqlError.of(SqlState.INVALID_SCHEMA_NAME, "schema \"%s\" does not exist", schema);
      }
    }
    return SqlError.of(SqlState.UNDEFINED_TABLE, "%s \"%s\" does not exist", kind, name.name());
  }

  /** A query's columns, of which the first may be renamed. */
  private static List<StoredColumn> columns(BoundQuery query, List<Name> names, String tooMany) {
    if (names.size() > query.columns().size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s", tooMany);
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (BoundQuery.Column column : query.columns()) {
      int index = columns.size();
      String name = index < names.size() ? names.get(index).text() : column.name();
      columns.add(new StoredColumn(index + 1, name, column.type(), false));
    }
    return columns;
  }

  private Transaction transaction() {
    return session.transaction().metadata();
  }
}

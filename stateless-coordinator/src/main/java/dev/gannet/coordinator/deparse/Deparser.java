package dev.gannet.coordinator.deparse;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.binder.DefinitionBinder.Traced;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Constraint;
import dev.gannet.metadata.DefinedType;
import dev.gannet.metadata.Index;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes definitions as SQL that means the same when it is read with the same search path.
 *
 * @param pretty whether to leave out the parentheses that are not needed
 */
public record Deparser(Namespace namespace, boolean pretty) {
  /** The query of a view or a materialized view, with its semicolon. */
  public Optional<String> view(CatalogObject object) {
    StoredSql sql =
        object instanceof View view
            ? view.definition().query()
            : object instanceof Table table ? table.query() : null;
    if (sql == null) {
      return Optional.empty();
    }
    Traced<Query> query = new DefinitionBinder(namespace).traced(sql);
    List<String> names =
        ((SchemaObject) object).columns().stream().map(StoredColumn::name).toList();
    return Optional.of(
        Place.finished(new QueryPrinter(place(query), true, true).query(query.tree(), names).text())
            + ";");
  }

  /** A column's default, or what it is generated from. */
  public Optional<String> columnDefault(Table table, StoredColumn column) {
    return table
        .defaultOf(column)
        .map(
            value -> {
              Traced<Expression> traced =
                  new DefinitionBinder(namespace).traced(table, value.expression(), column);
              return Place.finished(place(traced).expressions().bare(traced.tree()));
            });
  }

  /** A check, or an index's key or predicate. */
  public String expression(Table table, StoredSql sql) {
    return Place.finished(piece(table, sql).text());
  }

  private Piece piece(Table table, StoredSql sql) {
    Traced<Expression> traced = new DefinitionBinder(namespace).traced(table, sql, null);
    return place(traced).expressions().own(traced.tree());
  }

  /** A domain's default, or the condition of one of its checks. */
  public String inDomain(DefinedType domain, StoredSql sql, boolean isDefault) {
    Traced<Expression> traced =
        new DefinitionBinder(namespace).tracedInDomain(domain, sql, isDefault);
    return Place.finished(place(traced).expressions().bare(traced.tree()));
  }

  private Place place(Traced<?> traced) {
    return new Place(traced.namespace(), traced.trace(), pretty, new Labels(null), false, 0);
  }

  /** What follows a constraint's name in ADD CONSTRAINT. */
  public String constraint(Constraint constraint) {
    Optional<DefinedType> domain =
        namespace.catalog().object(constraint.table(), DefinedType.class);
    StoredSql condition = constraint.condition();
    if (domain.isPresent()) {
      return condition == null
          ? "NOT NULL"
          : "CHECK ("
              + inDomain(domain.get(), condition, false)
              + ")"
              + (constraint.validated() ? "" : " NOT VALID");
    }
    Table table = table(constraint.table());
    String columns = columns(table, constraint.columns());
    String text =
        switch (constraint.type()) {
          case NOT_NULL -> "NOT NULL " + columns;
          case CHECK -> "CHECK (" + expression(table, requireNonNull(constraint.condition())) + ")";
          case PRIMARY_KEY -> "PRIMARY KEY (" + columns + ")" + included(index(constraint));
          case UNIQUE ->
              "UNIQUE"
                  + nulls(index(constraint))
                  + " ("
                  + columns
                  + ")"
                  + included(index(constraint));
          case FOREIGN_KEY ->
              "FOREIGN KEY ("
                  + columns
                  + ") REFERENCES "
                  + reference(requireNonNull(constraint.reference()));
        };
    return constraint.validated() ? text : text + " NOT VALID";
  }

  private String reference(Constraint.Reference reference) {
    Table table = table(reference.table());
    return Constraint.Reference.CLAUSES.stream()
        .filter(reference.clauses()::containsKey)
        .map(clause -> (" " + clause + " " + reference.clauses().get(clause)).stripTrailing())
        .collect(
            Collectors.joining(
                "",
                namespace.shortest(table) + "(" + columns(table, reference.columns()) + ")",
                ""));
  }

  /** The whole CREATE INDEX. */
  public String index(Index index) {
    Table table = table(index.table());
    String keys =
        Place.list(
            index.keys(),
            key ->
                key(table, key)
                    + (key.operatorClass() == null
                        ? ""
                        : " " + Identifiers.quote(key.operatorClass()))
                    + CallPrinter.direction(key.descending(), key.nullsFirst()));
    return "CREATE "
        + (index.unique() ? "UNIQUE INDEX " : "INDEX ")
        + Identifiers.quote(index.name())
        + " ON "
        + (pretty ? namespace.shortest(table) : namespace.qualified(table))
        + " USING "
        + index.method()
        + " ("
        + keys
        + ")"
        + included(index)
        + nulls(index)
        + (index.predicate() == null ? "" : " WHERE " + expression(table, index.predicate()));
  }

  /** One of an index's keys or included columns, counted from 1; empty if there is no such. */
  public String indexColumn(Index index, int number) {
    List<Index.Key> all =
        Stream.concat(index.keys().stream(), index.included().stream().map(Index.Key::of)).toList();
    return number < 1 || number > all.size() ? "" : key(table(index.table()), all.get(number - 1));
  }

  private String key(Table table, Index.Key key) {
    if (key.expression() == null) {
      return columns(table, List.of(key.column()));
    }
    Piece value = piece(table, key.expression());
    return Place.finished(
        value.shape() == Piece.Shape.CALL ? value.text() : "(" + value.text() + ")");
  }

  private String included(Index index) {
    return index.included().isEmpty()
        ? ""
        : " INCLUDE (" + columns(table(index.table()), index.included()) + ")";
  }

  private static String nulls(Index index) {
    return index.nullsNotDistinct() ? " NULLS NOT DISTINCT" : "";
  }

  private static String columns(Table table, List<Integer> ids) {
    return Place.names(ids.stream().map(id -> table.column(id).orElseThrow().name()).toList());
  }

  private Index index(Constraint key) {
    return namespace.catalog().object(key.index(), Index.class).orElseThrow();
  }

  private Table table(int oid) {
    return namespace.catalog().object(oid, Table.class).orElseThrow();
  }
}

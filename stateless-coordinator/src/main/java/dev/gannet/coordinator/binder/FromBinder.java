package dev.gannet.coordinator.binder;

import dev.gannet.coordinator.binder.Range.Field;
import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.coordinator.syntax.FromItem.Alias;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import dev.gannet.metadata.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the items of a FROM clause. */
final class FromBinder {
  /** Some bound FROM items: their rows, and the names that they bring, the outermost last. */
  record Sources(Relation relation, List<Range> ranges) {}

  private final Scope scope;

  /** The scope's ranges are the items to the left, which a LATERAL item may read. */
  FromBinder(Scope scope) {
    this.scope = scope;
  }

  Sources list(List<FromItem> items) {
    Sources sources = new Sources(Relations.ONE_ROW, List.of());
    for (int i = 0; i < items.size(); i++) {
      scope.pass().enter();
      Sources next = new FromBinder(scope.seeing(sources.ranges())).item(items.get(i));
      Relation relation =
          i == 0
              ? next.relation()
              : new Relation.Join(
                  Relation.Join.Kind.INNER, sources.relation(), next.relation(), Scalar.TRUE);
      sources = new Sources(relation, combine(sources.ranges(), next.ranges()));
    }
    // Each item is one more join above the first, so all of them count as nesting.
    items.forEach(_ -> scope.pass().leave());
    return sources;
  }

  /** The names of two groups of items, none of which may be in both. */
  static List<Range> combine(List<Range> left, List<Range> right) {
    for (Range range : right) {
      String name = range.name();
      if (name != null && left.stream().anyMatch(other -> name.equals(other.name()))) {
        throw SqlError.of(
            SqlState.DUPLICATE_ALIAS, "table name \"%s\" specified more than once", name);
      }
    }
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  Sources item(FromItem item) {
    Sources sources = bind(item);
    scope.trace().ifPresent(trace -> trace.brings(item, sources.ranges().getLast()));
    return sources;
  }

  private Sources bind(FromItem item) {
    return switch (item) {
      case FromItem.Named named -> named(named);
      case FromItem.Derived derived -> derived(derived);
      case FromItem.FunctionCall function -> function(function);
      case FromItem.Joined join -> new JoinBinder(scope).join(join);
    };
  }

  private Sources named(FromItem.Named named) {
    QualifiedName name = named.name();
    String label = named.alias() == null ? name.name() : named.alias().name().text();
    if (name.qualifiers().isEmpty()) {
      for (Scope level : scope.chain()) {
        CommonTable table = level.commonTables().get(name.name());
        if (table != null && named.sample() != null) {
          throw SampleBinder.notOfTable(name.position());
        } else if (table != null && named.asOf() != null) {
          throw SqlError.of(
                  SqlState.WRONG_OBJECT_TYPE, "WITH query \"%s\" has no history", name.name())
              .at(name.position());
        } else if (table != null) {
          return sources(table.read(label, name.position(), scope), label, null, named.alias());
        }
      }
    }
    Expression asOf = named.asOf();
    if (asOf != null) {
      // It is computed apart from the statement, but gives its types to the statement's parameters.
      time(Scope.root(scope.pass(), scope.namespace()), asOf);
      TimeTravel.PastTable past = scope.pass().travel().table(name, asOf);
      return sources(
          sampled(scan(past.table(), past.scanOid(), label, name.position()), named),
          label,
          past.table(),
          named.alias());
    }
    SchemaObject relation = scope.namespace().readable(name);
    Output output =
        switch (relation) {
          case Table table -> scan(table, table.oid(), label, name.position());
          case View view -> new ViewBinder(scope).expand(view, name.position());
        };
    Output seen =
        scope.namespace().pins().asSeen(sampled(output, named), name.position(), scope.pass());
    return sources(seen, label, relation, named.alias());
  }

  private Output sampled(Output rows, FromItem.Named named) {
    return named.sample() == null ? rows : new SampleBinder(scope).bind(rows, named.sample());
  }

  /** The time of an AS OF. */
  static Scalar time(Scope root, Expression time) {
    Scope scope = root.in(Clause.AS_OF);
    return scope.coercion().explicit(scope.bind(time), SqlType.TIMESTAMPTZ, time.position());
  }

  private Output scan(Table table, int oid, String label, int position) {
    Expression source = new Expression.Star(List.of(), position);
    List<Output.Item> columns = new ArrayList<>();
    for (StoredColumn column : table.columns()) {
      Variable variable = scope.pass().variable(label + "." + column.name(), column.type());
      Operand operand = new Operand(variable, source);
      columns.add(new Output.Item(column.name(), variable, operand, table.oid(), column.id()));
    }
    List<Variable> outputs = columns.stream().map(Output.Item::variable).toList();
    return new Output(
        new Relation.Scan(oid, table.name(), label, table.columns(), outputs), columns);
  }

  private Sources derived(FromItem.Derived derived) {
    Scope around = derived.lateral() ? scope : scope.seeing(List.of());
    Output output = new QueryBinder(around).query(derived.query());
    Alias alias = derived.alias();
    return sources(output, alias == null ? null : alias.name().text(), null, alias);
  }

  private Sources function(FromItem.FunctionCall function) {
    FromFunctionBinder binder = new FromFunctionBinder(scope, function);
    Sources sources = sources(binder.bind(), binder.name(), null, function.alias());
    scope.pass().wholeRows().function(sources.ranges().getLast());
    return sources;
  }

  /** Gives the columns of a query the names under which the clauses of this one see them. */
  Sources sources(
      Output output,
      @Nullable String name,
      @Nullable SchemaObject relation,
      @Nullable Alias alias) {
    List<Field> fields = new ArrayList<>();
    List<String> names =
        aliased("table", output.columns().stream().map(Output.Item::name).toList(), alias);
    for (Output.Item column : output.columns()) {
      String field = names.get(fields.size());
      String label = (name == null ? "unnamed_subquery" : name) + "." + field;
      fields.add(
          new Field(field, column.variable(), label, column.tableOid(), column.columnNumber()));
    }
    Range range = Range.of(name, relation, fields);
    scope.level().ranges().add(range);
    return new Sources(output.relation(), List.of(range));
  }

  /** The names of an item's columns, with the first of them replaced by those of its alias. */
  static List<String> aliased(String noun, List<String> names, @Nullable Alias alias) {
    if (alias == null) {
      return names;
    } else if (alias.columns().size() > names.size()) {
      throw SqlError.of(
          SqlState.INVALID_COLUMN_REFERENCE,
          "%s \"%s\" has %d columns available but %d columns specified",
          noun,
          alias.name().text(),
          names.size(),
          alias.columns().size());
    }
    return Stream.concat(
            alias.columns().stream().map(Name::text), names.stream().skip(alias.columns().size()))
        .toList();
  }
}

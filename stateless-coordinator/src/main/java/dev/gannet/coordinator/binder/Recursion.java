package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.bound.Relation;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One query of WITH RECURSIVE while it is being bound, when it may read itself. */
final class Recursion {
  private final Query.Cte syntax;
  private final Scope scope;
  private final int table;

  /** The columns of the work table, once the last operand of the UNION is being bound. */
  private @Nullable List<Output.Item> columns;

  private @Nullable QueryLevel level;
  private @Nullable Traversal traversal;

  /** Where the text names the query. A WITH query may repeat what it reads at one place. */
  private final SortedSet<Integer> readings = new TreeSet<>();

  Recursion(Query.Cte syntax, Scope scope) {
    this.syntax = syntax;
    this.scope = scope;
    table = scope.pass().variable(name(), SqlType.INT4).id();
  }

  private String name() {
    return syntax.name().text();
  }

  /** Notes that the operands before the last are bound, at a level, and give these columns. */
  void beginStep(Output initial, QueryLevel around) {
    columns = initial.columns();
    level = around;
    if (syntax.search() != null || syntax.cycle() != null) {
      traversal = new Traversal(scope, syntax, CommonTable.named(syntax, initial));
    }
  }

  /** The rows of the round before. */
  @SuppressWarnings("ReferenceEquality") // The scopes of the queries of one clause are equal.
  Output read(String alias, int position, Scope reader) {
    if (reader.chain().stream().noneMatch(around -> around == scope)) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED,
              "mutual recursion between WITH items is not implemented")
          .at(syntax.name().position());
    } else if (columns == null || level == null) {
      boolean union =
          syntax.query().body() instanceof QueryBody.Combination body
              && body.kind() == QueryBody.Combination.Kind.UNION;
      throw union
          ? misplaced("within its non-recursive term", position)
          : SqlError.of(
                  SqlState.INVALID_RECURSION,
                  "recursive query \"%s\" does not have the form non-recursive-term UNION [ALL]"
                      + " recursive-term",
                  name())
              .at(syntax.name().position());
    }
    readings.add(position);
    List<Output.Item> read =
        columns.stream()
            .map(
                column ->
                    column.as(
                        scope
                            .pass()
                            .variable(alias + "." + column.name(), column.variable().type())))
            .toList();
    // It is then not shared by a WITH query that reads it, as with a column of an outer query.
    scope
        .references()
        .use(
            References.Kind.WORK_TABLE,
            new Variable(table, name(), SqlType.INT4),
            level,
            name(),
            position);
    return new Output(
        new Relation.WorkTable(
            table,
            name(),
            Stream.concat(
                    read.stream().map(Output.Item::variable),
                    traversal == null ? Stream.empty() : traversal.before().stream())
                .toList()),
        read);
  }

  boolean readsItself() {
    return !readings.isEmpty();
  }

  /** Checks the types that the UNION would have against those that the work table was given. */
  void checkTypes(List<SqlType> overall) {
    List<Output.Item> initial = requireNonNull(columns);
    for (int i = 0; i < overall.size(); i++) {
      SqlType type = initial.get(i).variable().type();
      if (!type.equals(overall.get(i))) {
        throw SqlError.of(
                SqlState.DATATYPE_MISMATCH,
                "recursive query \"%s\" column %d has type %s in non-recursive term but type %s"
                    + " overall",
                name(),
                i + 1,
                type,
                overall.get(i))
            .hint("Cast the output of the non-recursive term to the correct type.")
            .at(initial.get(i).operand().position());
      }
    }
  }

  /**
   * The recursion of the rows that began the step, which gives some columns and any that are added.
   */
  Output of(Relation initial, Output step, boolean all, List<Output.Item> own) {
    Query query = syntax.query();
    if (!query.orderBy().isEmpty() || query.offset() != null || query.limit() != null) {
      String clause =
          !query.orderBy().isEmpty() ? "ORDER BY" : query.offset() != null ? "OFFSET" : "LIMIT";
      throw SqlError.of(
          SqlState.FEATURE_NOT_SUPPORTED, "%s in a recursive query is not implemented", clause);
    } else if (!all && own.isEmpty()) {
      throw SqlError.unsupported("a recursive UNION without columns");
    }
    if (readings.size() > 1) {
      throw misplaced("more than once", readings.getLast());
    } else if (readings(step.relation()) == 0) {
      throw misplaced("within a subquery", readings.getFirst());
    }
    List<Output.Item> result = new ArrayList<>(own);
    if (traversal != null) {
      traversal.initial().columns().stream()
          .skip(own.size())
          .forEach(
              added ->
                  result.add(
                      added.as(scope.pass().variable(added.name(), added.variable().type()))));
    }
    return new Output(
        new Relation.Recursion(
            table,
            name(),
            traversal == null ? initial : traversal.initial().relation(),
            traversal == null ? step.relation() : traversal.step(step),
            all,
            result.stream().map(Output.Item::variable).toList()),
        result);
  }

  /** Counts the readings outside subqueries, and refuses those where more rows could give fewer. */
  private int readings(Relation relation) {
    List<Integer> counts = relation.inputs().stream().map(this::readings).toList();
    int total = counts.stream().mapToInt(count -> count).sum();
    int position = readings.getFirst();
    if (relation instanceof Relation.WorkTable work && work.table() == table) {
      return 1;
    } else if (total == 0) {
      return 0;
    } else if (relation instanceof Relation.Join join) {
      Relation.Join.Kind kind = join.kind();
      if (kind == Relation.Join.Kind.FULL
          || (kind != Relation.Join.Kind.INNER
              && counts.get(kind == Relation.Join.Kind.LEFT ? 1 : 0) > 0)) {
        throw misplaced("within an outer join", position);
      }
    } else if (relation instanceof Relation.SetOperation operation
        && operation.kind() != Relation.SetOperation.Kind.UNION) {
      if (operation.all()
          || (operation.kind() == Relation.SetOperation.Kind.EXCEPT && counts.getLast() > 0)) {
        throw misplaced("within " + operation.kind(), position);
      }
    } else if (relation instanceof Relation.Aggregate aggregate
        && !aggregate.measures().isEmpty()
        && isRead(aggregate.input())) {
      throw SqlError.of(
              SqlState.INVALID_RECURSION,
              "aggregate functions are not allowed in a recursive query's recursive term")
          .at(position);
    }
    return total;
  }

  /** Whether a FROM clause names the work table itself, rather than a subquery that reads it. */
  private boolean isRead(Relation from) {
    return from instanceof Relation.WorkTable work
        ? work.table() == table
        : (from instanceof Relation.Join || from instanceof Relation.Filter)
            && from.inputs().stream().anyMatch(this::isRead);
  }

  private SqlError misplaced(String where, int position) {
    return SqlError.of(
            SqlState.INVALID_RECURSION,
            "recursive reference to query \"%s\" must not appear %s",
            name(),
            where)
        .at(position);
  }
}

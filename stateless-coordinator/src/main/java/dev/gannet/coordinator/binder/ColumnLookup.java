package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.binder.Range.Field;
import dev.gannet.coordinator.bound.Scalar;
import dev.gannet.coordinator.bound.Variable;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.QualifiedName;
import dev.gannet.coordinator.system.SystemTable;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Form;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the columns that names denote, from the innermost query level outwards. */
final class ColumnLookup {
  private static final String TABLE_OID = "tableoid";
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("ctid", "tableoid", "xmin", "xmax", "cmin", "cmax");

  /** A column, and its value at the place that names it. */
  record Found(Field field, Scalar value) {}

  private record Located(Range range, QueryLevel level) {}

  private final Scope scope;

  ColumnLookup(Scope scope) {
    this.scope = scope;
  }

  Found column(QualifiedName name) {
    if (scope.clause() == Clause.DEFAULT) {
      throw SqlError.of(
              SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression")
          .at(name.position());
    }
    return name.qualifiers().isEmpty() ? unqualified(name) : qualified(name);
  }

  /** Whether this level has a column of a name. */
  boolean hasLocal(QualifiedName name) {
    return find(name, scope.ranges().stream().filter(Range::exposed).toList()) != null;
  }

  /** A FROM item as one value. */
  Scalar whole(Expression.Star star) {
    Located located = range(new QualifiedName(star.qualifiers(), star.position()));
    WholeRows rows = scope.pass().wholeRows();
    if (rows.isSoleValue(located.range())) {
      return expand(star).getFirst().value();
    }
    Scalar row = new RowBinder(scope).of(expand(star));
    return rows.marker(located.range())
        .map(
            marker ->
                Scalars.when(
                    use(
                        marker,
                        star.qualifiers().getLast() + ".*",
                        located.level(),
                        star.position()),
                    row,
                    Scalars.nullOf(row.type())))
        .orElse(row);
  }

  List<Found> expand(Expression.Star star) {
    List<Located> ranges =
        star.qualifiers().isEmpty()
            ? scope.ranges().stream()
                .filter(Range::exposed)
                .map(range -> new Located(range, scope.level()))
                .toList()
            : List.of(range(new QualifiedName(star.qualifiers(), star.position())));
    if (ranges.isEmpty()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "SELECT * with no tables specified is not valid")
          .at(star.position());
    }
    List<Found> columns = new ArrayList<>();
    for (Located located : ranges) {
      for (Field field : located.range().fields()) {
        columns.add(use(field, located.level(), star.position()));
      }
    }
    return columns;
  }

  private Found unqualified(QualifiedName name) {
    for (Scope level : scope.chain()) {
      Field field = find(name, level.ranges().stream().filter(Range::exposed).toList());
      if (field != null) {
        return use(field, level.level(), name.position());
      }
    }
    List<Range> tables =
        scope.ranges().stream().filter(range -> range.relation() instanceof Table).toList();
    if (name.name().equals(TABLE_OID) && tables.size() == 1) {
      return tableOid(tables.getFirst(), scope.level(), name);
    }
    List<Range> visible = scope.chain().stream().flatMap(s -> s.ranges().stream()).toList();
    if (visible.stream().anyMatch(range -> name.name().equals(range.name()))) {
      Scalar row = whole(new Expression.Star(name.parts(), name.position()));
      return new Found(new Field(name.name(), row, name.name(), 0, 0), row);
    }
    throw missingColumn(name, "\"" + name + "\"", visible);
  }

  private Found qualified(QualifiedName name) {
    Located located = range(new QualifiedName(name.qualifiers(), name.position()));
    Field field = find(name, List.of(located.range()));
    if (field == null
        && name.name().equals(TABLE_OID)
        && located.range().relation() instanceof Table) {
      return tableOid(located.range(), located.level(), name);
    } else if (field == null) {
      String spelling = name.qualifiers().getLast() + "." + name.name();
      throw missingColumn(name, spelling, List.of(located.range()));
    }
    return use(field, located.level(), name.position());
  }

  /**
   * A table's OID, or NULL in a row that an outer join has padded. Such a row is known by a column
   * that is otherwise never NULL, which a system table's first column is.
   */
  private Found tableOid(Range range, QueryLevel level, QualifiedName name) {
    SchemaObject table = requireNonNull(range.relation());
    Field witness =
        range.fields().stream()
            .filter(
                field ->
                    SystemTable.isSystem(table.oid())
                        || table
                            .column(field.columnNumber())
                            .filter(StoredColumn::notNull)
                            .isPresent())
            .findFirst()
            .orElseThrow(
                () ->
                    SqlError.unsupported("tableoid of a table without a NOT NULL column")
                        .at(name.position()));
    Scalar padded =
        new Scalar.Apply(
            Form.IS_NULL, List.of(use(witness, level, name.position()).value()), SqlType.BOOL);
    Scalar value =
        new Scalar.Apply(
            Form.CASE,
            List.of(
                padded,
                Scalars.nullOf(SqlType.OID),
                new Scalar.Constant((long) table.oid(), SqlType.OID)),
            SqlType.OID);
    return new Found(new Field(TABLE_OID, value, TABLE_OID, 0, 0), value);
  }

  private static @Nullable Field find(QualifiedName name, List<Range> ranges) {
    Field found = null;
    for (Range range : ranges) {
      for (Field field : range.fieldsNamed(name.name())) {
        if (found != null) {
          throw SqlError.of(
                  SqlState.AMBIGUOUS_COLUMN, "column reference \"%s\" is ambiguous", name.name())
              .at(name.position());
        }
        checkReadable(range, name.position());
        found = field;
      }
    }
    return found;
  }

  private Located range(QualifiedName name) {
    for (Scope level : scope.chain()) {
      for (Range range : level.ranges()) {
        if (name.name().equals(range.name())
            && (name.qualifiers().isEmpty()
                || (range.relation() != null
                    && scope.namespace().denotes(name, range.relation())))) {
          checkReadable(range, name.position());
          return new Located(range, level.level());
        }
      }
    }
    throw missingRange(name.name()).at(name.position());
  }

  private static void checkReadable(Range range, int position) {
    if (!range.readable()) {
      throw invalidReference(
              SqlState.INVALID_COLUMN_REFERENCE,
              range.name() == null ? "unnamed_join" : range.name())
          .detail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.")
          .at(position);
    }
  }

  private Found use(Field field, QueryLevel level, int position) {
    scope.namespace().pins().use(field, position);
    return new Found(field, use(field.value(), field.label(), level, position));
  }

  private Scalar use(Scalar value, String label, QueryLevel level, int position) {
    if (value instanceof Scalar.Apply merged) {
      List<Scalar> arguments =
          merged.arguments().stream().map(side -> use(side, label, level, position)).toList();
      return new Scalar.Apply(merged.operator(), arguments, merged.type());
    }
    return scope.references().use(References.Kind.COLUMN, (Variable) value, level, label, position);
  }

  private List<Range> allRanges() {
    return scope.chain().stream().flatMap(level -> level.level().ranges().stream()).toList();
  }

  private SqlError missingRange(String name) {
    for (Range range : allRanges()) {
      if (name.equals(range.name())) {
        return invalidReference(SqlState.UNDEFINED_TABLE, name)
            .detail(
                "There is an entry for table \"%s\", but it cannot be referenced from this part of"
                    + " the query.",
                name);
      } else if (range.relation() != null && range.relation().name().equals(name)) {
        return invalidReference(SqlState.UNDEFINED_TABLE, name)
            .hint("Perhaps you meant to reference the table alias \"%s\".", range.name());
      }
    }
    return SqlError.of(
        SqlState.UNDEFINED_TABLE, "missing FROM-clause entry for table \"%s\"", name);
  }

  private static SqlError invalidReference(SqlState state, String table) {
    return SqlError.of(state, "invalid reference to FROM-clause entry for table \"%s\"", table);
  }

  private SqlError missingColumn(QualifiedName name, String spelling, List<Range> searched) {
    if (SYSTEM_COLUMNS.contains(name.name())
        && searched.stream().anyMatch(range -> range.relation() instanceof Table)) {
      return SqlError.unsupported("system column \"" + name.name() + "\"").at(name.position());
    }
    SqlError error = SqlError.of(SqlState.UNDEFINED_COLUMN, "column %s does not exist", spelling);
    Optional<Range> hidden =
        allRanges().stream()
            .filter(range -> range.name() != null && !range.fieldsNamed(name.name()).isEmpty())
            .findFirst();
    if (hidden.isPresent() && name.qualifiers().isEmpty()) {
      error.detail(
          "There is a column named \"%s\" in table \"%s\", but it cannot be referenced from this"
              + " part of the query.",
          name.name(), hidden.get().name());
    } else {
      Spelling.closest(name.name(), allRanges())
          .ifPresent(
              label -> error.hint("Perhaps you meant to reference the column \"%s\".", label));
    }
    return error.at(name.position());
  }
}

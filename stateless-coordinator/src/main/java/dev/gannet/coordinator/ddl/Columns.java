package dev.gannet.coordinator.ddl;

import dev.gannet.coordinator.binder.DefinitionBinder;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.parser.Identifiers;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.SequenceOptions;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.coordinator.syntax.Written;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.metadata.Address;
import dev.gannet.metadata.ColumnDefault;
import dev.gannet.metadata.ColumnDefault.Kind;
import dev.gannet.metadata.Copies;
import dev.gannet.metadata.Sequence;
import dev.gannet.metadata.StoredSql;
import dev.gannet.metadata.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a table its columns, and them their defaults, identities and generated values. */
record Columns(TableDraft draft) {
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("ctid", "tableoid", "xmin", "xmax", "cmin", "cmax");

  static void checkName(String name) {
    if (SYSTEM_COLUMNS.contains(name)) {
      throw SqlError.of(
          SqlState.DUPLICATE_COLUMN,
          "column name \"%s\" conflicts with a system column name",
          name);
    }
  }

  static void checkType(String name, SqlType type) {
    SqlType element = type.isArray() ? type.element() : type;
    boolean anonymous = element.kind() == TypeKind.ROW && element.oid() == TypeKind.ROW.oid();
    if (anonymous || element.kind() == TypeKind.UNKNOWN || element.kind() == TypeKind.VOID) {
      throw SqlError.of(
          SqlState.INVALID_TABLE_DEFINITION, "column \"%s\" has pseudo-type %s", name, type);
    }
  }

  static StoredColumn define(int id, String name, SqlType type) {
    checkName(name);
    if (id > Short.MAX_VALUE) {
      throw SqlError.of(
          SqlState.TOO_MANY_COLUMNS, "a table can have had at most %d columns", Short.MAX_VALUE);
    }
    checkType(name, type);
    return new StoredColumn(id, name, type, false);
  }

  /** The columns for a query's result, the first of which may be given other names. */
  static List<StoredColumn> of(BoundQuery query, List<Name> names, String tooMany) {
    if (names.size() > query.columns().size()) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "%s", tooMany);
    }
    List<StoredColumn> columns = new ArrayList<>();
    for (BoundQuery.Column column : query.columns()) {
      int index = columns.size();
      columns.add(
          new StoredColumn(
              index + 1,
              index < names.size() ? names.get(index).text() : column.name(),
              column.type(),
              false));
    }
    columns.forEach(column -> checkType(column.name(), column.type()));
    return columns;
  }

  void setValue(StoredColumn column, TableElement.ValueSpec spec) {
    DefinitionBinder binder = draft.editing().binder();
    set(
        column,
        switch (spec) {
          case TableElement.DefaultValue(Written<Expression> value) ->
              value.tree() instanceof Expression.NullLiteral
                  ? null
                  : new ColumnDefault(Kind.DEFAULT, binder.columnDefault(column, value));
          case TableElement.Serial() ->
              counted(column, Kind.DEFAULT, sequence(column, SequenceOptions.NONE));
          case TableElement.Identity(boolean always, SequenceOptions options) ->
              counted(column, identityKind(always), sequence(column, options));
          case TableElement.Generated(Written<Expression> value, boolean virtual) ->
              new ColumnDefault(
                  Kind.GENERATED, binder.generated(draft.table(), column, value), virtual);
        });
  }

  void set(StoredColumn column, @Nullable ColumnDefault value) {
    draft.edit(table -> table.setDefault(column.id(), value));
  }

  /** Gives a column an identity that counts like another's, from its start. */
  void copyIdentity(StoredColumn column, Kind kind, Sequence.Steps steps) {
    Sequence fresh = sequence(column, SequenceOptions.NONE);
    set(
        column,
        counted(
            column, kind, Copies.with(Copies.with(fresh, "steps", steps), "first", steps.start())));
  }

  static Kind identityKind(boolean always) {
    return always ? Kind.IDENTITY_ALWAYS : Kind.IDENTITY_BY_DEFAULT;
  }

  static Sequence identityOf(Editing editing, Table table, StoredColumn column) {
    return editing.sequencesOf(table).stream()
        .filter(
            sequence ->
                sequence.identity()
                    && Address.ofColumn(table.oid(), column.id()).equals(sequence.ownedBy()))
        .findFirst()
        .orElseThrow();
  }

  static void requireCountable(SqlType type) {
    if (!Sequences.canCount(type)) {
      throw SqlError.of(
          SqlState.INVALID_PARAMETER_VALUE,
          "identity column type must be smallint, integer, or bigint");
    }
  }

  /** A generated column is computed from the columns that statements give. */
  void checkGenerated() {
    Table table = draft.table();
    for (ColumnDefault value : table.columnDefaults().values()) {
      for (int id : value.expression().columnsOf(table.oid())) {
        StoredColumn read = table.column(id).orElseThrow();
        if (table.defaultOf(read).filter(ColumnDefault::isGenerated).isPresent()) {
          throw SqlError.of(
                  SqlState.INVALID_OBJECT_DEFINITION,
                  "cannot use generated column \"%s\" in column generation expression",
                  read.name())
              .detail("A generated column cannot reference another generated column.");
        }
      }
    }
  }

  private Sequence sequence(StoredColumn column, SequenceOptions options) {
    requireCountable(column.type());
    if (options.type() != null || options.ownedBy() != null) {
      throw SqlError.of(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
    }
    Table table = draft.table();
    String name =
        options.name() == null
            ? ChosenNames.choose(table.name(), List.of(column.name()), "seq", draft::hasRelation)
            : options.name().name();
    return new Sequences(draft.editing())
        .define(table.schema(), name, table.owner(), column.type(), options);
  }

  private ColumnDefault counted(StoredColumn column, Kind kind, Sequence sequence) {
    draft.own(column, Copies.with(sequence, "identity", kind != Kind.DEFAULT));
    String call = "nextval(";
    StoredSql.Pin pin =
        new StoredSql.Pin(call.length(), sequence.oid(), sequence.name(), List.of());
    return new ColumnDefault(
        kind,
        new StoredSql(
            call + Identifiers.literal(Identifiers.quote(sequence.name())) + ")", List.of(pin)));
  }
}

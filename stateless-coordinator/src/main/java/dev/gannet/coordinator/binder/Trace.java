package dev.gannet.coordinator.binder;

import static java.util.Objects.requireNonNull;

import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.FromItem;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.SchemaObject;
import dev.gannet.metadata.StoredSql;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** What binding found out about the nodes of a syntax tree, for writing the tree back as SQL. */
public final class Trace {
  /** An item of FROM, or the row that a table's own expression reads. Each is its own object. */
  public static final class Source {
    private final Range range;

    private final boolean row;

    private Source(Range range, boolean row) {
      this.range = range;
      this.row = row;
    }

    /** Whether it is no item of FROM. */
    public boolean isRow() {
      return row;
    }

    /** What the text calls it, if anything. */
    public @Nullable String name() {
      return range.name();
    }

    /** The table or view that it reads, if any. */
    public @Nullable SchemaObject relation() {
      return range.relation();
    }

    /** What the text calls its columns. */
    public List<String> columnNames() {
      return range.fields().stream().map(Range.Field::name).toList();
    }

    /** The id in {@link #relation} of the column at an index, or 0 once that is dropped. */
    public int columnId(int index) {
      return range.fields().get(index).columnNumber();
    }
  }

  /**
   * A column that the text reads.
   *
   * @param source null for one that USING has merged into a value of neither side
   * @param name what the text calls it
   */
  public record Column(@Nullable Source source, int index, String name) {}

  private final IdentityHashMap<Expression, SqlType> types = new IdentityHashMap<>();
  private final IdentityHashMap<Expression, SqlType> conversions = new IdentityHashMap<>();
  private final IdentityHashMap<FromItem, Source> sources = new IdentityHashMap<>();
  private final IdentityHashMap<Range.Field, Column> origins = new IdentityHashMap<>();
  private final Map<Integer, SequencedSet<Column>> reads = new HashMap<>();
  private final Map<Integer, Integer> named = new HashMap<>();

  private boolean ofDomain;

  Trace(StoredSql sql) {
    sql.pins().forEach(pin -> named.put(pin.start(), pin.oid()));
  }

  /** UNKNOWN for a bare string or NULL, and for a node that has no type of its own. */
  public SqlType type(Expression node) {
    return types.getOrDefault(node, SqlType.UNKNOWN);
  }

  /** The type that its place turned a node's value into, which may be its own. */
  public SqlType converted(Expression node) {
    return conversions.getOrDefault(node, type(node));
  }

  /** Whether a name is the keyword for the value that a domain's constraint tests. */
  public boolean isDomainValue(Expression.ColumnName name) {
    return ofDomain && name.name().name().equals("value");
  }

  void ofDomain() {
    ofDomain = true;
  }

  public Source source(FromItem item) {
    return requireNonNull(sources.get(item));
  }

  /** What the name or star at a position reads. Nothing if it denotes a column of the result. */
  public List<Column> columns(int position) {
    return List.copyOf(reads.getOrDefault(position, new LinkedHashSet<>()));
  }

  /** The OID of what the name at a position denotes, or 0 if that is built in. */
  public int object(int position) {
    return named.getOrDefault(position, 0);
  }

  /** The name that a select list gives an expression, given those of its subqueries by position. */
  public static String nameOf(Expression node, Map<Integer, String> subqueries) {
    return ColumnNames.of(node, subqueries);
  }

  void typed(Operand operand) {
    types.put(operand.source(), operand.type());
  }

  /** Only the first conversion is of the node's own value. */
  void converts(Operand operand, SqlType type) {
    if (operand.type().equals(types.get(operand.source()))) {
      conversions.putIfAbsent(operand.source(), type);
    }
  }

  /** An item may be bound several times, with new fields each time. */
  void brings(@Nullable FromItem item, Range range) {
    Source source =
        item == null
            ? new Source(range, true)
            : sources.computeIfAbsent(item, _ -> new Source(range, false));
    boolean transparent = item instanceof FromItem.Joined join && join.alias() == null;
    for (int i = 0; i < range.fields().size(); i++) {
      Range.Field field = range.fields().get(i);
      origins.putIfAbsent(
          field,
          transparent ? new Column(null, 0, field.name()) : new Column(source, i, field.name()));
    }
  }

  /** A field of no item is a column of a set operation's result. */
  void reads(Range.Field field, int position) {
    Column origin = origins.get(field);
    if (origin != null) {
      reads.computeIfAbsent(position, _ -> new LinkedHashSet<>()).add(origin);
    }
  }
}

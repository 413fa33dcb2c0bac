package dev.gannet.functions.registry;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.functions.set.SetKernel;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A function that gives any number of rows for one row of arguments.
 *
 * @param result the kind of its column, if it has one; it is not used in planning
 * @param strict whether any NULL argument gives no rows
 * @param zoned whether the name of the session's time zone is a further, last argument
 * @param columns given the types of the arguments; none if the caller must define them
 */
public record SetFunction(
    Signature signature,
    TypeKind result,
    boolean variadic,
    boolean strict,
    boolean zoned,
    Function<List<SqlType>, List<SetFunction.Column>> columns,
    SetKernel.Factory kernel)
    implements SqlFunction {
  /**
   * One column of the rows.
   *
   * @param name empty for a sole column that takes the name of the function or of its alias
   */
  public record Column(String name, SqlType type) {}

  /** A strict function with one unnamed column of a fixed kind. */
  public static SetFunction of(Signature signature, TypeKind result, SetKernel.Factory kernel) {
    List<Column> columns = List.of(new Column("", SqlType.of(result)));
    return new SetFunction(signature, result, false, true, false, _ -> columns, kernel);
  }

  public SetFunction withZone() {
    return new SetFunction(signature, result, variadic, strict, true, columns, kernel);
  }

  /** The columns that the fields of a row type make. */
  public static List<Column> columnsOf(SqlType row) {
    return IntStream.range(0, row.fields().names().size())
        .mapToObj(i -> new Column(row.fields().names().get(i), row.fields().types().get(i)))
        .toList();
  }
}

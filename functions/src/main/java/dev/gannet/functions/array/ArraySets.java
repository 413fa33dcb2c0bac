package dev.gannet.functions.array;

import static dev.gannet.core.type.TypeKind.ANYELEMENT;
import static dev.gannet.core.type.TypeKind.ARRAY;
import static dev.gannet.core.type.TypeKind.BOOL;
import static dev.gannet.core.type.TypeKind.INT4;
import static dev.gannet.core.type.TypeKind.ROW;
import static dev.gannet.core.type.TypeKind.TEXT;
import static java.util.Objects.requireNonNull;

import dev.gannet.core.expression.Signature;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Items;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.BytesVector;
import dev.gannet.core.vector.Vector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.kernel.RowKernel;
import dev.gannet.functions.registry.FunctionRegistry;
import dev.gannet.functions.registry.SetFunction;
import dev.gannet.functions.set.ListKernel;
import dev.gannet.functions.set.SetKernel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The functions that turn arrays into rows. */
final class ArraySets {
  private ArraySets() {}

  static void register(FunctionRegistry.Builder registry) {
    registry.add(
        new SetFunction(
            Signature.of("unnest", ARRAY),
            ANYELEMENT,
            false,
            true,
            false,
            types -> columns(types.getFirst().element()),
            (types, _) ->
                types.getFirst().element().kind() == ROW
                    ? fields(types.getFirst().element())
                    : new Unnest()));
    SetKernel.Factory subscripts = (_, _) -> new ListKernel(ArraySets::subscripts);
    registry.add(
        SetFunction.of(Signature.of("generate_subscripts", ARRAY, INT4), INT4, subscripts));
    registry.add(
        SetFunction.of(Signature.of("generate_subscripts", ARRAY, INT4, BOOL), INT4, subscripts));
    for (Signature signature :
        List.of(
            Signature.of("string_to_table", TEXT, TEXT),
            Signature.of("string_to_table", TEXT, TEXT, TEXT))) {
      registry.add(
          new SetFunction(
              signature,
              TEXT,
              false,
              false,
              false,
              _ -> columns(SqlType.TEXT),
              (_, _) ->
                  new ListKernel(
                      row ->
                          Objects.requireNonNullElse(ArrayFunctions.split(row), ArrayValue.EMPTY)
                              .elements())));
    }
  }

  /** A row's fields are columns of their own. */
  private static List<SetFunction.Column> columns(SqlType element) {
    return element.kind() == ROW
        ? SetFunction.columnsOf(element)
        : List.of(new SetFunction.Column("", element));
  }

  private static SetKernel fields(SqlType type) {
    return new ListKernel(
        row -> {
          List<@Nullable Object> values = new ArrayList<>();
          for (Object element : row.array(0).elements()) {
            values.addAll(
                element instanceof Bytes fields
                    ? RowValue.read(fields).fields()
                    : Collections.<@Nullable Object>nCopies(type.fields().types().size(), null));
          }
          return values;
        });
  }

  private static List<Long> subscripts(RowKernel.Row row) {
    List<ArrayValue.Dimension> dimensions =
        ArrayValue.shape(row.bytes(0).array(), row.bytes(0).length());
    if (row.number(1) < 1 || row.number(1) > dimensions.size()) {
      return List.of();
    }
    ArrayValue.Dimension dimension = dimensions.get((int) row.number(1) - 1);
    List<Long> subscripts =
        LongStream.rangeClosed(dimension.lower(), dimension.upper()).boxed().toList();
    return row.size() > 2 && row.truth(2) ? subscripts.reversed() : subscripts;
  }

  /** Reads the elements in place. */
  private static final class Unnest implements SetKernel {
    private byte[] data = {Items.END};
    private int at;

    @Override
    public void open(Vector[] arguments, int row) {
      if (arguments[0] instanceof BytesVector arrays) {
        data = arrays.data();
        at = arrays.starts()[row];
      } else {
        data = ((Bytes) requireNonNull(arguments[0].get(row))).array();
        at = 0;
      }
    }

    @Override
    public int emit(VectorBuilder[] columns, int limit) {
      int count = 0;
      for (; count < limit && data[at] != Items.END; count++, at = Items.next(data, at)) {
        Items.addTo(columns[0], data, at);
      }
      return count;
    }
  }
}

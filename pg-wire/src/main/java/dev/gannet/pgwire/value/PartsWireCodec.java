package dev.gannet.pgwire.value;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.expression.Form;
import dev.gannet.core.type.ArrayValue;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Encoded;
import dev.gannet.core.type.RowValue;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.VectorBuilder;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.functions.evaluation.Folding;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The binary format of arrays and rows: a header, then each part after its length. */
final class PartsWireCodec implements WireCodec {
  private static final int NULL_LENGTH = -1;

  private final SqlType type;
  private final List<SqlType> partTypes;
  private final List<WireCodec> parts;

  PartsWireCodec(SqlType type) {
    this.type = type;
    partTypes = type.isArray() ? List.of(type.element()) : type.fields().types();
    parts = partTypes.stream().map(part -> WireCodec.of(part, true, Zone.UTC)).toList();
  }

  @Override
  public void write(FlatVector vector, int row, ByteSink out) {
    Bytes value = (Bytes) requireNonNull(vector.get(row));
    if (type.isArray()) {
      writeArray(ArrayValue.read(value), out);
      return;
    }
    List<@Nullable Object> fields = RowValue.read(value).fields();
    putInt(fields.size(), out);
    for (int i = 0; i < fields.size(); i++) {
      putInt(partTypes.get(i).oid(), out);
      writePart(i, ConstantVector.of(partTypes.get(i), fields.get(i), 1).value(), 0, out);
    }
  }

  private void writeArray(ArrayValue array, ByteSink out) {
    VectorBuilder builder = VectorBuilder.of(type.element());
    array.elements().forEach(builder::addValue);
    FlatVector elements = builder.build();
    List<ArrayValue.Dimension> dimensions =
        array.dimensions().isEmpty() && type.kind() != TypeKind.ARRAY
            ? List.of(new ArrayValue.Dimension(0, 0))
            : array.dimensions();
    putInt(dimensions.size(), out);
    putInt(elements.mayHaveNulls() ? 1 : 0, out);
    putInt(type.element().oid(), out);
    for (ArrayValue.Dimension dimension : dimensions) {
      putInt(dimension.length(), out);
      putInt(dimension.lower(), out);
    }
    for (int i = 0; i < elements.size(); i++) {
      writePart(0, elements, i, out);
    }
  }

  private void writePart(int part, FlatVector values, int row, ByteSink out) {
    int lengthAt = out.size();
    putInt(NULL_LENGTH, out);
    if (!values.isNull(row)) {
      parts.get(part).write(values, row, out);
      ByteBuffer.wrap(out.array()).putInt(lengthAt, out.size() - lengthAt - Integer.BYTES);
    }
  }

  private static void putInt(int value, ByteSink out) {
    BinaryWireCodec.put(value, Integer.BYTES, out);
  }

  @Override
  public Object read(byte[] data, int start, int length) {
    ByteBuffer in = ByteBuffer.wrap(data, start, length);
    Encoded value = type.isArray() ? readArray(in) : readRow(in);
    BinaryWireCodec.requireRemaining(in, 0);
    return value.toBytes();
  }

  private ArrayValue readArray(ByteBuffer in) {
    int rank = readInt(in);
    require(rank >= 0, "invalid number of dimensions");
    ArrayValue.checkDimensions(rank);
    require(readInt(in) >>> 1 == 0, "invalid array flags");
    requireType(readInt(in), 0);
    List<ArrayValue.Dimension> dimensions = new ArrayList<>();
    for (int i = 0; i < rank; i++) {
      int length = readInt(in);
      dimensions.add(new ArrayValue.Dimension(readInt(in), length));
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (int left = ArrayValue.size(dimensions); left > 0; left--) {
      elements.add(readPart(0, in));
    }
    require(
        type.kind() == TypeKind.ARRAY
            || (rank == 1 && dimensions.getFirst().lower() == 0 && !elements.contains(null)),
        "invalid " + type + " data");
    return new ArrayValue(elements, dimensions);
  }

  private RowValue readRow(ByteBuffer in) {
    int count = readInt(in);
    if (count != parts.size()) {
      throw SqlError.of(
          SqlState.DATATYPE_MISMATCH,
          "wrong number of columns: %d, expected %d",
          count,
          parts.size());
    }
    List<@Nullable Object> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      requireType(readInt(in), i);
      fields.add(readPart(i, in));
    }
    return new RowValue(fields);
  }

  private @Nullable Object readPart(int part, ByteBuffer in) {
    int length = readInt(in);
    require(length >= NULL_LENGTH && length <= in.remaining(), "insufficient data left in message");
    if (length == NULL_LENGTH) {
      return null;
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    SqlType partType = partTypes.get(part);
    Object value = parts.get(part).read(bytes, 0, length);
    // A named row's fields have modifiers, which no later cast applies.
    return partType.hasModifier()
        ? Folding.evaluate(
            new Expr.Apply(
                Form.ASSIGN,
                List.of(new Expr.Literal(value, partType.withoutModifier())),
                partType))
        : value;
  }

  private void requireType(int oid, int part) {
    SqlType expected = partTypes.get(part);
    if (oid != expected.oid() && oid != expected.base().oid()) {
      throw SqlError.of(
          SqlState.DATATYPE_MISMATCH,
          "binary data has type %s instead of expected %d (%s)",
          Integer.toUnsignedString(oid),
          expected.oid(),
          expected);
    }
  }

  private static int readInt(ByteBuffer in) {
    if (in.remaining() < Integer.BYTES) {
      BinaryWireCodec.requireRemaining(in, Integer.BYTES);
    }
    return in.getInt();
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw SqlError.of(SqlState.INVALID_BINARY_REPRESENTATION, "%s", problem);
    }
  }
}

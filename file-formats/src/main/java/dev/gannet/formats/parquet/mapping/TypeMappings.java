package dev.gannet.formats.parquet.mapping;

import static java.util.Objects.requireNonNull;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.type.Decimals;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.IntervalVector;
import dev.gannet.formats.parquet.page.MalformedFile;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Chooses the mapping of a column, for writing and for reading. */
public final class TypeMappings {
  private static final int MAX_DECIMAL_DIGITS = 38;

  private TypeMappings() {}

  /** The mapping that holds every value of a type. */
  public static TypeMapping general(SqlType type) {
    return switch (type.kind()) {
      case BOOL -> IntegerMapping.BOOL;
      case INT2 -> IntegerMapping.INT2;
      case INT4 -> IntegerMapping.INT4;
      case INT8 -> IntegerMapping.INT8;
      case FLOAT4 -> FloatMapping.FLOAT4;
      case FLOAT8 -> FloatMapping.FLOAT8;
      case DATE -> new DateMapping();
      case OID -> IntegerMapping.OID;
      case TIME -> IntegerMapping.TIME;
      case TIMESTAMP, TIMESTAMPTZ -> new TimestampMapping(type.kind() == TypeKind.TIMESTAMPTZ);
      case CHAR, BYTEA -> BinaryMapping.PLAIN;
      case UUID -> BinaryMapping.UUID;
      case ENUM -> BinaryMapping.ENUM;
      case JSON, JSONB -> BinaryMapping.JSON;
      case BPCHAR, VARCHAR, TEXT, NAME -> new StringMapping();
      case NUMERIC -> numeric(type);
      case INTERVAL -> new IntervalTextMapping();
      case UNKNOWN -> throw SqlError.internal("a stored column has no type");
      default -> new TextFormMapping(type);
    };
  }

  private static TypeMapping numeric(SqlType type) {
    if (!type.hasModifier()) {
      return new NumericTextMapping();
    }
    // Parquet wants a scale from 0 up to the precision; PostgreSQL allows any.
    int scale = Math.max(0, type.scale());
    int precision = Math.max(scale, type.precision() - Math.min(0, type.scale()));
    return precision > MAX_DECIMAL_DIGITS ? new NumericTextMapping() : decimal(precision, scale);
  }

  private static TypeMapping decimal(int precision, int scale) {
    return precision <= Decimals.MAX_LONG_DIGITS
        ? new NarrowDecimalMapping(precision, scale)
        : new WideDecimalMapping(precision, scale);
  }

  /**
   * The mapping that suits other readers best among those that hold these values, none of which is
   * NULL. It differs from the general one only where that falls back on text.
   */
  public static TypeMapping fitting(SqlType type, FlatVector values) {
    TypeMapping general = general(type);
    if (general instanceof IntervalTextMapping && IntervalMapping.holds((IntervalVector) values)) {
      return new IntervalMapping();
    } else if (general instanceof NumericTextMapping) {
      int scale = firstScale(values);
      if (scale >= 0 && scale <= MAX_DECIMAL_DIGITS) {
        WideDecimalMapping decimal = new WideDecimalMapping(MAX_DECIMAL_DIGITS, scale);
        return decimal.holds(values) ? decimal : general;
      }
    }
    return general;
  }

  /** The display scale of the first value: 0 if there is none, and -1 if it is not finite. */
  private static int firstScale(FlatVector values) {
    if (values.size() == 0) {
      return 0;
    }
    Numeric first = (Numeric) requireNonNull(values.get(0));
    return first.isFinite() ? first.decimal().scale() : -1;
  }

  /** Every column is optional: which ones bar NULL is the catalog's to say, and to change. */
  public static SchemaElement describe(int id, String name, TypeMapping mapping) {
    SchemaElement element =
        new SchemaElement(name)
            .setField_id(id)
            .setRepetition_type(FieldRepetitionType.OPTIONAL)
            .setType(mapping.physical().kind());
    if (mapping.physical().isBinary() && mapping.physical().width() > 0) {
      element.setType_length(mapping.physical().width());
    }
    mapping.annotate(element);
    return element;
  }

  /**
   * The mapping that a column was written with.
   *
   * @throws MalformedFile if it is not one of this type's
   */
  public static TypeMapping written(SqlType type, SchemaElement element) {
    TypeMapping mapping = general(type);
    if (type.kind() == TypeKind.INTERVAL && element.converted_type == ConvertedType.INTERVAL) {
      mapping = new IntervalMapping();
    } else if (type.kind() == TypeKind.NUMERIC
        && element.converted_type == ConvertedType.DECIMAL
        && element.scale >= 0
        && element.precision >= Math.max(1, element.scale)
        && element.precision <= MAX_DECIMAL_DIGITS) {
      mapping = decimal(element.precision, element.scale);
    }
    MalformedFile.unless(
        describe(element.field_id, element.name, mapping).equals(element),
        "Column \"" + element.name + "\" does not hold values of type " + type + ".");
    return mapping;
  }
}

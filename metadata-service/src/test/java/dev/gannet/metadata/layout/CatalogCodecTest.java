package dev.gannet.metadata.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.apple.foundationdb.tuple.Tuple;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogCodecTest {
  private static final Schema SCHEMA = new Schema(2, 1, "s", CatalogObject.SUPERUSER);

  @Test
  void keepsEveryDigitOfTheValuesOfAddedColumns() {
    List<StoredColumn> columns = new ArrayList<>();
    for (Map.Entry<SqlType, Object> value :
        List.<Map.Entry<SqlType, Object>>of(
            Map.entry(SqlType.INT8, Long.MIN_VALUE),
            Map.entry(SqlType.FLOAT8, -0.0),
            Map.entry(SqlType.FLOAT8, Double.NaN),
            Map.entry(SqlType.FLOAT8, Double.MIN_VALUE),
            Map.entry(SqlType.NUMERIC, Numeric.of(new BigDecimal("-0.000000001000"))),
            Map.entry(SqlType.NUMERIC, new Numeric(Numeric.Kind.MINUS_INFINITY, BigDecimal.ZERO)),
            Map.entry(SqlType.BYTEA, Bytes.wrap(new byte[] {0, -1})),
            Map.entry(SqlType.TEXT, Bytes.of("")),
            Map.entry(SqlType.INTERVAL, new Interval(-1, 2, -3)))) {
      columns.add(
          new StoredColumn(
              columns.size() + 1, "c" + columns.size(), value.getKey(), true, value.getValue()));
    }
    Table table = Table.of(3, SCHEMA.oid(), "t \"é\"", CatalogObject.SUPERUSER, columns, 4);
    assertThat(CatalogCodec.decode(CatalogCodec.encode(table))).isEqualTo(table);
  }

  @Test
  void refusesWhatItWouldLoseByWritingItBack() {
    String json = CatalogCodec.encode(SCHEMA).getString(2);
    assertThat(CatalogCodec.decode(Tuple.from(1, "SCHEMA", json))).isEqualTo(SCHEMA);
    for (Tuple newer :
        List.of(
            Tuple.from(2, "SCHEMA", json),
            Tuple.from(1, "PLANET", json),
            Tuple.from(1, "SCHEMA", json.replace("{", "{\"colour\":1,")))) {
      assertThatThrownBy(() -> CatalogCodec.decode(newer))
          .isInstanceOf(SqlError.class)
          .hasMessageContaining("unknown");
    }
  }
}

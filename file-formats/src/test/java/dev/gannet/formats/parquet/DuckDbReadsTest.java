package dev.gannet.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.core.storage.DataFile;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.Interval;
import dev.gannet.core.type.Numeric;
import dev.gannet.core.type.SqlType;
import dev.gannet.formats.SampleColumn;
import dev.gannet.functions.codec.TextCodec;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** DuckDB, an independent reader, must see in our files what we wrote. */
class DuckDbReadsTest extends FileTestBed {
  private Connection duckDb;

  @BeforeEach
  void connect() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
  }

  @AfterEach
  void disconnect() throws SQLException {
    duckDb.close();
  }

  static IntStream seeds() {
    return IntStream.range(0, 16);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void contentsAreEqual(int seed) throws SQLException {
    Random random = new Random(seed * 104_729L);
    List<SampleColumn> columns = SampleColumn.ofEachType(random, seed * seed * 20, false);
    DataFile file = write(columns, 3000, Long.MAX_VALUE, random);

    for (SampleColumn sample : columns) {
      StoredColumn column = sample.column();
      List<@Nullable Object> seen = new ArrayList<>();
      for (String text : query(file, "SELECT " + asText(column) + " FROM %s")) {
        seen.add(text == null ? null : fromText(column.type(), text));
      }
      assertThat(seen).as("%s", column).isEqualTo(sample.values());
    }
  }

  private static String asText(StoredColumn column) {
    String expression =
        switch (column.type().kind()) {
          case BOOL -> "#::int";
          case FLOAT4 -> "#::double";
          case DATE -> "# - date '2000-01-01'";
          case TIMESTAMP -> "epoch_us(#) - epoch_us(timestamp '2000-01-01')";
          default -> "#";
        };
    return "(" + expression.replace("#", column.name()) + ")::varchar";
  }

  private static Object fromText(SqlType type, String text) {
    return switch (type.representation()) {
      case LONG -> Long.valueOf(text);
      case DOUBLE -> TextCodec.of(SqlType.FLOAT8).parse(text);
      case BYTES -> Bytes.of(text);
      case NUMERIC -> Numeric.of(new BigDecimal(text));
      case INTERVAL -> TextCodec.of(type).parse(text);
    };
  }

  @Test
  void typesAreTheStandardOnes() throws SQLException {
    Random random = new Random(0);
    DataFile file = write(SampleColumn.ofEachType(random, 0, false), 10, 1000, random);

    assertThat(String.join(" ", query(file, "SELECT column_type FROM (DESCRIBE FROM %s)")))
        .isEqualTo(
            "BOOLEAN SMALLINT INTEGER BIGINT FLOAT DOUBLE DATE TIMESTAMP INTERVAL VARCHAR VARCHAR"
                + " VARCHAR DECIMAL(38,0) DECIMAL(9,2) DECIMAL(18,4) DECIMAL(19,0) DECIMAL(38,10)"
                + " DECIMAL(38,0) DECIMAL(8,0) DECIMAL(7,7)");
  }

  @Test
  void numericsAreDecimalsWhileTheyShareAScale() throws SQLException {
    String sql = "SELECT typeof(c) || ' ' || c FROM %s WHERE c IS NOT NULL";
    List<Numeric> values = Arrays.asList(null, Numeric.of(150, 2), Numeric.of(25, 2));
    assertThat(query(write(column(SqlType.NUMERIC, values), 1), sql))
        .containsExactly("DECIMAL(38,2) 1.50", "DECIMAL(38,2) 0.25");

    values.set(2, Numeric.of(25, 1));
    assertThat(query(write(column(SqlType.NUMERIC, values), 1), sql))
        .containsExactly("VARCHAR 1.50", "VARCHAR 2.5");
  }

  @Test
  void intervalsHeldAsTextCanBeCast() throws SQLException {
    List<Interval> values = List.of(new Interval(1, 0, 0), new Interval(14, -3, 500));

    assertThat(
            query(
                write(column(SqlType.INTERVAL, values), 1), "SELECT c::interval::varchar FROM %s"))
        .containsExactly("1 month", "1 year 2 months -3 days 00:00:00.0005");
  }

  @Test
  void infinitiesAndNaNSurviveItsPruning() throws SQLException {
    String sql = "SELECT c::varchar FROM %s WHERE c <> '2000-01-01'";
    List<Long> dates = List.of((long) Integer.MIN_VALUE, 0L, (long) Integer.MAX_VALUE);
    assertThat(query(write(column(SqlType.DATE, dates), 1), sql))
        .containsExactly("-infinity", "infinity");
    List<Long> timestamps = List.of(Long.MIN_VALUE, 0L, Long.MAX_VALUE);
    assertThat(query(write(column(SqlType.TIMESTAMP, timestamps), 1), sql))
        .containsExactly("-infinity", "infinity");
    SampleColumn floats = column(SqlType.FLOAT8, List.of(1.0, Double.NaN));
    assertThat(query(write(floats, 2), "SELECT c::varchar FROM %s WHERE c > 5"))
        .containsExactly("nan");
  }

  /** The first column of a query, in which {@code %s} stands for the file. */
  private List<@Nullable String> query(DataFile file, String sql) throws SQLException {
    String table = "read_parquet('" + directory.resolve(file.location()) + "')";
    List<@Nullable String> values = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet rows = statement.executeQuery(sql.replace("%s", table))) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}

package dev.gannet.deploy.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.type.TypeKind;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.core.vector.ConstantVector;
import dev.gannet.core.vector.FlatVector;
import dev.gannet.core.vector.Scratch;
import dev.gannet.formats.parquet.mapping.TypeMapping;
import dev.gannet.formats.parquet.mapping.TypeMappings;
import dev.gannet.functions.codec.TextCodec;
import dev.gannet.functions.datetime.Zone;
import dev.gannet.pgwire.value.WireCodec;
import dev.gannet.testing.Postgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Gives each type's input routine damaged copies of good values. PostgreSQL must accept the same
 * ones, with the same text and bytes; what is accepted must survive the wire and a file.
 */
class InputFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 400);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final Zone ZONE = Zone.named("America/New_York");

  private record Subject(SqlType type, String send, List<String> samples) {}

  private static final List<Subject> SUBJECTS =
      List.of(
          subject(SqlType.BOOL, "boolsend", "true", " off", "1"),
          subject(SqlType.INT4, "int4send", "-2147483648", " 0x1F", "1_000"),
          subject(SqlType.OID, "oidsend", "4294967295", "-12", " 0x1f"),
          subject(SqlType.FLOAT8, "float8send", "-1.5e10", "NaN", ".25"),
          subject(SqlType.NUMERIC, "numeric_send", "-12.50", "1e3", "Infinity"),
          subject(SqlType.NAME, "namesend", "é".repeat(32), "a b"),
          subject(SqlType.CHAR, "charsend", "\\101", "é", "a"),
          subject(SqlType.BYTEA, "byteasend", "\\x00 01ff", "a\\\\\\001"),
          subject(
              SqlType.UUID,
              "uuid_send",
              "{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}",
              "a0eebc999c0b4ef8bb6d6bb9bd380a11"),
          subject(SqlType.DATE, "date_send", "2020-02-29", "8 Jan 1999"),
          subject(SqlType.TIME, "time_send", "04:05:06.789", "4:05 PM", "040506"),
          subject(SqlType.TIMETZ, "timetz_send", "04:05:06+02:30", "23:59 PST"),
          subject(SqlType.TIMESTAMP, "timestamp_send", "2020-02-29 04:05:06.7"),
          subject(
              SqlType.TIMESTAMPTZ,
              "timestamptz_send",
              "2021-03-14 02:30:00",
              "2020-06-01T12:00:00.5+02"),
          subject(SqlType.INTERVAL, "interval_send", "1 year 2 days 03:04:05", "P1Y2M3DT4H"),
          subject(
              SqlType.JSON,
              "json_send",
              "{\"a\": [1, -2.5e3, true], \"b\": null}",
              "\"x\\n\\u00e9\""),
          subject(
              SqlType.JSONB,
              "jsonb_send",
              "{\"b\": [1, -2.5e3, true], \"a\": null}",
              "\"x\\n\\ud83d\\ude00\""),
          subject(
              SqlType.of(TypeKind.JSONPATH),
              "jsonpath_send",
              "$.a[*] ? (@.b > 1.5 && @ != \"x\")",
              "strict -$[0 to last].size() * 2"),
          subject(SqlType.of(TypeKind.INT2VECTOR), "int2vectorsend", "1 -2 30"),
          subject(SqlType.INT4.array(), "array_send", "{{1,NULL},{\"3\", 4}}", "[0:1]={1,2}"),
          subject(SqlType.TEXT.array(), "array_send", "{a b,\"c,\\\"\",null,\"\"}", "{{a},{\\ b}}"),
          subject(SqlType.NUMERIC.array(), "array_send", "{1.50,NaN}"));

  @AutoClose private Postgres postgres;

  private static Subject subject(SqlType type, String send, String... samples) {
    return new Subject(type, send, List.of(samples));
  }

  @TestFactory
  Stream<DynamicTest> types() throws IOException {
    postgres = Postgres.start();
    return SUBJECTS.stream()
        .map(subject -> dynamicTest(subject.type().toString(), () -> compare(subject)));
  }

  private void compare(Subject subject) throws SQLException {
    Random random = new Random(SEED);
    List<String> inputs =
        Stream.concat(
                subject.samples().stream(),
                Stream.generate(() -> damaged(subject.samples(), random)).limit(ROUNDS))
            .distinct()
            .toList();
    List<String> differences = new ArrayList<>();
    String sql =
        "SELECT x, CASE WHEN pg_input_is_valid(x, '%s') THEN concat(x::%1$s, ' ', encode(%s(x::%1$s), 'hex')) ELSE 'refused' END FROM unnest(?::text[]) x"
            .formatted(subject.type(), subject.send());
    try (Connection connection = postgres.endpoint().connect();
        Statement setting = connection.createStatement();
        PreparedStatement query = connection.prepareStatement(sql)) {
      setting.execute("SET TimeZone = '" + ZONE.name() + "'");
      query.setObject(1, inputs.toArray(String[]::new));
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          String outcome = outcome(subject.type(), rows.getString(1), random);
          if (!outcome.equals(rows.getString(2))) {
            differences.add(
                "<%s>: %s, not %s".formatted(rows.getString(1), outcome, rows.getString(2)));
          }
        }
      }
    }
    assertThat(differences).as("seed %d", SEED).isEmpty();
  }

  private static String damaged(List<String> samples, Random random) {
    String alphabet = String.join("", samples) + " 09-é";
    List<String> characters = alphabet.codePoints().mapToObj(Character::toString).toList();
    StringBuilder text = new StringBuilder(samples.get(random.nextInt(samples.size())));
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      text.replace(
          at,
          at + random.nextInt(2),
          random.nextInt(3) == 0 ? "" : characters.get(random.nextInt(characters.size())));
    }
    return text.toString();
  }

  private static String outcome(SqlType type, String input, Random random) {
    TextCodec codec = TextCodec.of(type, ZONE);
    Object value;
    try {
      value = codec.parse(input);
    } catch (SqlError error) {
      assertThat(error.state()).as(input).isNotEqualTo(SqlState.INTERNAL_ERROR);
      return "refused";
    }
    FlatVector vector = ConstantVector.of(type, value, 1).value();
    WireCodec wire = WireCodec.of(type, true, ZONE);
    ByteSink bytes = new ByteSink();
    wire.write(vector, 0, bytes);
    assertThat(wire.read(bytes.array(), 0, bytes.size())).as(input).isEqualTo(value);
    TypeMapping mapping = TypeMappings.general(type);
    assertThat(mapping.load(mapping.store(vector, Scratch.OWNED)).get(0))
        .as(input)
        .isEqualTo(value);
    readDamaged(wire, bytes.toArray(), random);
    return codec.format(value) + " " + HexFormat.of().formatHex(bytes.toArray());
  }

  /** Any exception but a client's error fails the test. */
  private static void readDamaged(WireCodec wire, byte[] bytes, Random random) {
    byte[] damaged = Arrays.copyOf(bytes, Math.max(1, bytes.length + random.nextInt(3) - 1));
    damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
    try {
      wire.read(damaged, 0, damaged.length);
    } catch (SqlError error) {
      assertThat(error.state()).isNotEqualTo(SqlState.INTERNAL_ERROR);
    }
  }
}

package dev.gannet.deploy.random;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgResultSet;

/**
 * What a server said to a query, in a form that is equal for equal answers: numbers without their
 * trailing zeros or the sign of zero, since either of two equal values may stand for its group.
 *
 * @param rows sorted; for an error, its message
 * @param failure the SQLSTATE, if there was an error
 */
record Answer(List<Integer> types, List<String> rows, Optional<String> failure) {
  private static final int SHOWN_ROWS = 8;

  static Answer of(Connection connection, String sql) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<Integer> types = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        types.add(result.unwrap(PgResultSet.class).getColumnOID(column));
      }
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int column = 1; column <= types.size(); column++) {
          row.add(canonical(result.getString(column), types.get(column - 1)));
        }
        rows.add(row.toString());
      }
      Collections.sort(rows);
      return new Answer(types, rows, Optional.empty());
    } catch (SQLException e) {
      return new Answer(
          List.of(), List.of(String.valueOf(e.getMessage())), Optional.of(e.getSQLState()));
    }
  }

  private static String canonical(@Nullable String value, int type) {
    if (value == null) {
      return "NULL";
    }
    return switch (type) {
      case Oid.BPCHAR -> "'" + value.stripTrailing() + "'";
      case Oid.NUMERIC, Oid.FLOAT4, Oid.FLOAT8 ->
          Character.isDigit(value.charAt(value.length() - 1))
              ? new BigDecimal(value).stripTrailingZeros().toPlainString()
              : value;
      default -> "'" + value + "'";
    };
  }

  /** Some of the rows that this has more often than another answer. */
  String beyond(Answer other) {
    Multiset<String> extra =
        Multisets.difference(LinkedHashMultiset.create(rows), HashMultiset.create(other.rows));
    return "%s%s, %d rows, with %s"
        .formatted(
            failure.orElse(""), types, rows.size(), extra.stream().limit(SHOWN_ROWS).toList());
  }
}

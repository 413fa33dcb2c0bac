package dev.gannet.deploy.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.testing.Endpoint;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The driver's metadata calls give what they give for PostgreSQL. */
class JdbcMetadataTest extends Colony {
  interface Call {
    ResultSet on(DatabaseMetaData metadata) throws SQLException;
  }

  private static Named<Call> call(String name, Call call) {
    return Named.of(name, call);
  }

  static Stream<Named<Call>> alike() {
    return Stream.of(
        call("tables", m -> m.getTables(null, "public", "%", null)),
        call("tables by type", m -> m.getTables(null, null, "%", new String[] {"TABLE"})),
        call("columns", m -> m.getColumns(null, "public", "%", "%")),
        call("columns of a quoted name", m -> m.getColumns(null, "field", "%", "%")),
        call("schemas", m -> m.getSchemas(null, "%l%")),
        call("table types", DatabaseMetaData::getTableTypes),
        call("primary keys", m -> m.getPrimaryKeys(null, "field", "Sightings")),
        call("imported keys", m -> m.getImportedKeys(null, "field", "Sightings")),
        call("exported keys", m -> m.getExportedKeys(null, "public", "species")),
        call(
            "cross reference",
            m -> m.getCrossReference(null, "public", "species", null, "field", "Sightings")),
        call(
            "best row identifier", m -> m.getBestRowIdentifier(null, "public", "species", 0, true)),
        call("table privileges", m -> m.getTablePrivileges(null, "public", "species")),
        call("column privileges", m -> m.getColumnPrivileges(null, "public", "species", "name")),
        call("procedures", m -> m.getProcedures(null, "public", "%")),
        call("functions", m -> m.getFunctions(null, "public", "%")),
        call("function columns", m -> m.getFunctionColumns(null, "public", "%", "%")),
        call("procedure columns", m -> m.getProcedureColumns(null, "public", "%", "%")),
        call("user types", m -> m.getUDTs(null, "public", "%", null)),
        call("version columns", m -> m.getVersionColumns(null, "public", "species")),
        call("client properties", DatabaseMetaData::getClientInfoProperties));
  }

  @ParameterizedTest
  @MethodSource("alike")
  void givesTheSameRows(Call call) throws SQLException {
    assertThat(rows(gannet, call)).isEqualTo(rows(postgres, call));
  }

  @Test
  void listsIndexes() throws SQLException {
    Call indexes = m -> m.getIndexInfo(null, "field", "Sightings", false, true);
    // The last columns hold sizes.
    assertThat(rows(gannet, indexes))
        .map(row -> row.subList(0, 10))
        .isEqualTo(rows(postgres, indexes).stream().map(row -> row.subList(0, 10)).toList());
  }

  @Test
  void describesTheServer() throws SQLException {
    assertThat(rows(gannet, DatabaseMetaData::getTypeInfo))
        .map(List::getFirst)
        .contains("int4", "serial", "_text", "jsonb");
    assertThat(rows(gannet, DatabaseMetaData::getCatalogs)).map(List::getFirst).contains(database);
    try (Connection connection = gannet.connect(database, Map.of())) {
      DatabaseMetaData metadata = connection.getMetaData();
      assertThat(metadata.getSQLKeywords()).contains("ilike");
      assertThat(metadata.getMaxColumnNameLength()).isEqualTo(63);
      assertThat(metadata.getMaxIndexLength()).isZero();
      assertThat(metadata.getMaxColumnsInIndex()).isEqualTo(32);
      assertThat(metadata.getDefaultTransactionIsolation())
          .isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
    }
  }

  @Test
  void tellsWhereAResultsColumnsComeFrom() throws SQLException {
    assertThat(origins(gannet)).isEqualTo(origins(postgres));
  }

  private List<String> origins(Endpoint side) throws SQLException {
    try (Connection connection = side.connect(database, Map.of());
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery("SELECT id, name AS bird, tags, wingspan + 1 FROM species")) {
      ResultSetMetaData columns = rows.getMetaData();
      List<String> origins = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        origins.add(
            String.join(
                " ",
                columns.getTableName(i),
                columns.getColumnTypeName(i),
                "" + columns.isNullable(i),
                "" + columns.isAutoIncrement(i),
                "" + columns.getPrecision(i)));
      }
      return origins;
    }
  }

  private List<List<String>> rows(Endpoint side, Call call) throws SQLException {
    try (Connection connection = side.connect(database, Map.of());
        ResultSet result = call.on(connection.getMetaData())) {
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          // A function's specific name ends in its OID.
          row.add(String.valueOf(result.getString(i)).replaceAll("_\\d{5}$", ""));
        }
        rows.add(row);
      }
      return rows;
    }
  }
}

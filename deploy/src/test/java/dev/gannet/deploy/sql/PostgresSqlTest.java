package dev.gannet.deploy.sql;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gannet.testing.Postgres;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Checks that the files expect what PostgreSQL does, or with {@code -Dsql.record} makes it so. */
class PostgresSqlTest {
  @AutoClose private Postgres postgres;

  @TestFactory
  Stream<DynamicTest> files() throws IOException {
    postgres = Postgres.start();
    FileRunner runner = new FileRunner(postgres.endpoint(), Mode.POSTGRES);
    return SqlFile.selected().stream()
        .map(
            path ->
                dynamicTest(
                    path.getFileName().toString(),
                    () -> {
                      if (Boolean.getBoolean("sql.record")) {
                        runner.record(SqlFile.read(path));
                      } else {
                        runner.verify(SqlFile.read(path));
                      }
                    }));
  }
}

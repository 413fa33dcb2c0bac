package dev.gannet.deploy.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.testing.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plain dumps go both ways. */
class DumpTest extends Colony {
  @Test
  void aDumpOfGannetRestoresIntoPostgresql(@TempDir Path directory) throws Exception {
    String copy = newDatabase();
    restore(dump(gannet, database), postgres, copy, directory);
    assertThat(dump(postgres, copy)).isEqualTo(dump(postgres, database));
  }

  @Test
  void aDumpOfPostgresqlRestoresIntoGannetAndComesBack(@TempDir Path directory) throws Exception {
    String copy = newDatabase();
    restore(dump(postgres, database), gannet, copy, directory);
    restore(dump(gannet, copy), postgres, copy, directory);
    assertThat(dump(postgres, copy)).isEqualTo(dump(postgres, database));
  }

  @Test
  void pgbenchRunsItsDefaultScript() throws SQLException {
    String bank = newDatabase();
    run("pgbench", gannet, bank, "--initialize").successfulOutput();
    assertThat(run("pgbench", gannet, bank, "--client=2", "--transactions=5").successfulOutput())
        .contains("actually processed: 10/10");
    String balanced =
        "SELECT sum(abalance) = (SELECT sum(delta) FROM pgbench_history) FROM pgbench_accounts";
    assertThat(psql(gannet, bank, "-Atc", balanced).successfulOutput()).isEqualTo("t\n");
  }

  /**
   * Without comments, the lines that hold a random key, and those on who owns the schema {@code
   * public}.
   */
  private static String dump(Endpoint side, String name) {
    return run("pg_dump", side, name)
        .successfulOutput()
        .replaceAll("(?m)^(\\\\(un)?restrict .*|--.*|.* SCHEMA public .*|)\\n", "");
  }

  private static void restore(String dump, Endpoint side, String name, Path directory)
      throws IOException {
    Path file = Files.writeString(directory.resolve("dump.sql"), dump);
    psql(side, name, "--quiet", "--set=ON_ERROR_STOP=1", "--file=" + file).successfulOutput();
  }
}

package dev.gannet.deploy.clients;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** psql's backslash commands print what they print for PostgreSQL. */
class PsqlDescribeTest extends Colony {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\d",
        "\\dt *.spec*",
        "\\dv field.*",
        "\\dm",
        "\\di",
        "\\ds",
        "\\dn field",
        "\\d fix",
        "\\df",
        "\\dT",
        "\\dD",
        "\\dp",
        "\\ddp",
        "\\dy",
        "\\det",
        "\\dd",
        "\\d species",
        "\\d+ species",
        "\\d field.\"Sightings\"",
        "\\d large",
        "\\d totals",
        "\\d rings",
        "\\d field.by_day",
        "\\d species_id_seq",
        "\\d absent"
      })
  void printsTheSame(String command) {
    assertThat(psql(gannet, database, "--command=" + command))
        .isEqualTo(psql(postgres, database, "--command=" + command));
  }

  /** These show sizes, servers' own objects or the layout of SQL, which differ. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\\dt+ | Seabirds",
        "\\l | C.UTF-8",
        "\\du | Superuser",
        "\\dn+ | Work outdoors",
        "\\dx | gannet",
        "\\sv large | wingspan > 150",
        "\\d+ large | wingspan > 150",
        "\\df+ lower | immutable",
        "\\da sum | numeric",
        "\\dconfig search* | public",
        "\\dTS int* | integer"
      })
  void shows(String command, String expected) {
    assertThat(psql(gannet, database, "--command=" + command).successfulOutput())
        .contains(expected);
  }
}

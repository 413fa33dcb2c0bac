package dev.gannet.deploy.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.sql.SqlCase.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The test bed must be able to fail. */
class SqlFileTest {
  private static SqlFile parse(String text) {
    return SqlFile.parse(Path.of("example.test"), text);
  }

  private static boolean accepts(String text, Kind kind, String... lines) {
    return parse(text).cases().getFirst().accepts(new Outcome(kind, List.of(lines)));
  }

  @Test
  void orderMattersOnlyWhenAskedFor() {
    String body = "\nSELECT a FROM t\n----\na int4\n1\n2";
    assertThat(accepts("query" + body, Kind.QUERY, "a int4", "2", "1")).isTrue();
    assertThat(accepts("query ordered" + body, Kind.QUERY, "a int4", "2", "1")).isFalse();
    assertThat(accepts("query" + body, Kind.QUERY, "a int4", "1", "2", "2")).isFalse();
    assertThat(accepts("query" + body, Kind.QUERY, "a int8", "1", "2")).isFalse();
  }

  @Test
  void messageMattersOnlyWhenAskedFor() {
    String body = "\nSELECT 1/0\n----\n22012 division by zero";
    assertThat(accepts("error" + body, Kind.ERROR, "22012 other")).isTrue();
    assertThat(accepts("error message" + body, Kind.ERROR, "22012 other")).isFalse();
    assertThat(accepts("error" + body, Kind.ERROR, "22003 division by zero")).isFalse();
  }

  @Test
  void unrecordedCasesFail() {
    assertThat(accepts("query\nSELECT 1", Kind.QUERY, "?column? int4", "1")).isFalse();
    assertThat(accepts("error\nSELECT 1", Kind.ERROR, "XX000 broken")).isFalse();
    assertThat(accepts("error\nCREATE TABLE t ()", Kind.STATEMENT)).isFalse();
  }

  @Test
  void cellsThatLookAlikeDiffer() {
    assertThat(
            Stream.of(null, "NULL", "\"NULL\"", "", " ", "\n", "\\n", "a", "a ")
                .map(CaseRunner::cell))
        .doesNotHaveDuplicates()
        .noneMatch(String::isBlank);
  }

  @Test
  void recordingKeepsCommentsAndInput() {
    String source = "# why\nstatement\nCOPY t FROM STDIN\n<<<<\na\n\n>>>>\n";
    SqlFile file = parse(source + "----\n9 rows\n\n# end\n");
    SqlCase copy = file.cases().getFirst();
    assertThat(copy.input()).isEqualTo("a\n\n");
    assertThat(file.with(Map.of(copy, new Outcome(Kind.STATEMENT, List.of("2 rows")))))
        .isEqualTo(source + "----\n2 rows\n\n# end\n");
  }

  @Test
  void mistakesNameTheirLine() {
    assertThatThrownBy(() -> parse("\nquery sorted\nSELECT 1"))
        .hasMessageStartingWith("example.test:2:");
  }
}

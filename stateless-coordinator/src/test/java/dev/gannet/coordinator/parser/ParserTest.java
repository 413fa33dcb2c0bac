package dev.gannet.coordinator.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.coordinator.syntax.Definition;
import dev.gannet.coordinator.syntax.Expression;
import dev.gannet.coordinator.syntax.Name;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.coordinator.syntax.QueryBody;
import dev.gannet.coordinator.syntax.Statement;
import dev.gannet.coordinator.syntax.Statement.Option;
import dev.gannet.coordinator.syntax.Statement.Setting;
import dev.gannet.coordinator.syntax.TableElement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import java.util.List;
import java.util.concurrent.FutureTask;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ParserTest {
  private static Statement one(String sql) {
    List<ParsedStatement> statements = Parser.parse(sql);
    assertThat(statements).hasSize(1);
    return statements.getFirst().statement();
  }

  private static List<String> spelled(List<Option> options) {
    return options.stream()
        .map(o -> o.name() + "=" + o.value() + o.columns().stream().map(Name::text).toList())
        .toList();
  }

  @Test
  void splitsStatementsAtSemicolonsOutsideQuotesAndComments() {
    String sql = "; SELECT ';' /* ; */ ;; -- ;\n SHOW \"a;b\" ";
    assertThat(Parser.parse(sql).stream().map(s -> sql.substring(s.start(), s.end())))
        .containsExactly("SELECT ';'", "SHOW \"a;b\"");
    assertThat(Parser.parse(" -- nothing")).isEmpty();
  }

  @Test
  void keepsTheTextOfDefaultsAndViews() {
    Definition.CreateTable table =
        (Definition.CreateTable) one("CREATE TABLE t (a int DEFAULT (1 + 2) * 3 NOT NULL)");
    TableElement.ColumnSpec column = (TableElement.ColumnSpec) table.elements().getFirst();
    assertThat(((TableElement.DefaultValue) column.value()).expression().text())
        .isEqualTo("(1 + 2) * 3");
    assertThat(column.constraints()).hasSize(1);
    Definition.CreateView view = (Definition.CreateView) one("CREATE VIEW v AS (TABLE t) -- why");
    assertThat(view.query().text()).isEqualTo("(TABLE t)");
  }

  @Test
  void readsBothSpellingsOfCopyOptionsAlike() {
    Statement.CopyFrom old =
        (Statement.CopyFrom)
            one("COPY t FROM STDIN WITH DELIMITER AS '|' CSV HEADER FORCE NOT NULL a, b");
    Statement.CopyFrom modern =
        (Statement.CopyFrom)
            one("COPY t FROM STDIN (DELIMITER '|', FORMAT csv, HEADER, FORCE_NOT_NULL (a, b))");
    assertThat(spelled(old.options()))
        .isEqualTo(spelled(modern.options()))
        .containsExactly(
            "delimiter=|[]", "format=csv[]", "header=null[]", "force_not_null=null[a, b]");
  }

  @Test
  void namesTheSettingsThatKeywordsStandFor() {
    assertThat(one("SET LOCAL TIME ZONE -8"))
        .isEqualTo(new Statement.Set("timezone", List.of("-8"), true));
    assertThat(one("SET SESSION \"DateStyle\" TO ISO, 'MDY'"))
        .isEqualTo(new Statement.Set("datestyle", List.of("iso", "MDY"), false));
    assertThat(one("SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY, NOT DEFERRABLE"))
        .isEqualTo(
            new Statement.SetTransaction(
                List.of(
                    new Setting("transaction_read_only", "on"),
                    new Setting("transaction_deferrable", "off")),
                true));
  }

  @Test
  void keepsLongChainsFlat() {
    int length = 20 * Tokens.MAX_NESTING;
    Query union = (Query) one("SELECT 1" + " UNION ALL SELECT 1".repeat(length));
    assertThat(((QueryBody.Combination) union.body()).operands()).hasSize(length + 1);
    Expression or = Parser.parseExpression("a" + " OR a AND b".repeat(length));
    assertThat(((Expression.Junction) or).operands()).hasSize(length + 1);
  }

  @Test
  void refusesNestingPastTheLimit() throws InterruptedException {
    int depth = Tokens.MAX_NESTING + 1;
    for (String sql :
        List.of(
            "SELECT " + "NOT ".repeat(depth) + "true",
            "(".repeat(depth) + "SELECT 1" + ")".repeat(depth),
            "SELECT * FROM " + "(".repeat(depth) + "a CROSS JOIN b" + ")".repeat(depth))) {
      FutureTask<List<ParsedStatement>> parse = new FutureTask<>(() -> Parser.parse(sql));
      // The limit is set for a session's stack, which is larger than a test's.
      Thread.ofPlatform().stackSize(16 << 20).start(parse).join();
      assertThat(parse.exceptionNow())
          .isInstanceOfSatisfying(
              SqlError.class, e -> assertThat(e.state()).isEqualTo(SqlState.STATEMENT_TOO_COMPLEX));
    }
  }

  @Provide
  Arbitrary<String> garbledSql() {
    Arbitrary<String> start =
        Arbitraries.of("", "SELECT ", "SELECT * FROM ", "CREATE TABLE t ", "COPY t ", "SET ");
    Arbitrary<String> rest =
        Arbitraries.of(
                """
                ( ) ( ) , . ; * - :: = ' " $ $1 $$ E' U&' \\ \\u 0x 1e 1 'a' a /* select from join on
                as in not between and case when interval day to with union order by default values
                """
                    .split("\\s+"))
            .list()
            .ofMaxSize(12)
            .map(words -> String.join(" ", words));
    return start.flatMap(first -> rest.map(first::concat));
  }

  @Property(tries = 3000, seed = "1")
  void garbledTextParsesOrFailsWithAPositionInIt(@ForAll("garbledSql") String sql) {
    try {
      Parser.parse(sql);
    } catch (SqlError e) {
      assertThat(e.position()).isBetween(0, sql.length());
    }
  }
}

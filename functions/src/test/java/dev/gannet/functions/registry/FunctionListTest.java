package dev.gannet.functions.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's list of functions equal to the registry. */
class FunctionListTest {
  private static final String MARKER = "<!-- generated -->\n";

  @Test
  void theManualListsEveryFunction() throws IOException {
    Path manual =
        Stream.of("docs/sql.md", "../docs/sql.md")
            .map(Path::of)
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    String text = Files.readString(manual);
    String wanted =
        text.substring(0, text.indexOf(MARKER))
            + MARKER
            + section("Operators", FunctionListTest::isOperator)
            + section(
                "Scalar functions",
                function -> function instanceof ScalarFunction && !isOperator(function))
            + section("Set-returning functions", SetFunction.class::isInstance)
            + section("Aggregates", AggregateFunction.class::isInstance);
    if (Boolean.getBoolean("docs.record")) {
      Files.writeString(manual, wanted);
    }
    assertThat(Files.readString(manual)).isEqualTo(wanted);
  }

  private static boolean isOperator(SqlFunction function) {
    return !Character.isJavaIdentifierStart(function.signature().name().charAt(0));
  }

  private static String section(String title, Predicate<SqlFunction> test) {
    return FunctionRegistry.builtIn().all().stream()
        .filter(test)
        .map(function -> function.signature().name())
        // These are the engine's own.
        .filter(name -> !name.startsWith("gannet_") && !name.contains(" "))
        .distinct()
        .sorted()
        .collect(Collectors.joining("`, `", "\n### " + title + "\n\n`", "`\n"));
  }
}

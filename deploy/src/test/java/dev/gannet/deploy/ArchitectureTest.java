package dev.gannet.deploy;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the modules to their boundaries. */
class ArchitectureTest {
  /** A module may use those listed, and what they may use. Keys are packages under dev.gannet. */
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          entry("core", List.of()),
          entry("functions", List.of("core")),
          entry("pgwire", List.of("functions")),
          entry("objectstore", List.of("core")),
          entry("cache", List.of("objectstore")),
          entry("formats", List.of("functions", "objectstore")),
          entry("metadata", List.of("objectstore")),
          entry("bus", List.of("core")),
          entry("resources", List.of("metadata")),
          entry("executor", List.of("formats", "cache", "bus", "pgwire")),
          entry("coordinator", List.of("pgwire", "formats", "resources", "bus")),
          entry("benchmarks", List.of()),
          entry("testing", List.of()),
          entry("deploy", List.of("executor", "coordinator", "benchmarks")));

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gannet");

  static Stream<String> modules() {
    return MAY_USE.keySet().stream().sorted();
  }

  private static Stream<String> reachableFrom(String module) {
    return Stream.concat(
        Stream.of(module), MAY_USE.get(module).stream().flatMap(ArchitectureTest::reachableFrom));
  }

  private static String[] packages(Stream<String> modules) {
    return modules.distinct().map(module -> "dev.gannet." + module + "..").toArray(String[]::new);
  }

  @Test
  void everyClassIsInAModule() {
    classes().should().resideInAnyPackage(packages(modules())).check(SOURCE);
  }

  @ParameterizedTest
  @MethodSource("modules")
  void moduleUsesOnlyWhatItMay(String module) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of(module)))
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.gannet..")
                .and(resideOutsideOfPackages(packages(reachableFrom(module)))))
        .check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "com.apple.foundationdb, dev.gannet.metadata",
    "org.apache.calcite, dev.gannet.coordinator.optimizer",
    "software.amazon.awssdk, dev.gannet.objectstore.s3",
    "org.duckdb, dev.gannet.benchmarks"
  })
  void libraryHasOneUser(String library, String user) {
    noClasses()
        .that()
        .resideOutsideOfPackage(user + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(SOURCE);
  }
}

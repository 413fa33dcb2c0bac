package dev.gannet.metadata.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code -Dlong} runs more and longer; {@code -Dseed=N} runs one seed. */
class SimulationTest {
  private static final boolean LONG = System.getProperty("long") != null;
  private static final int STEPS = 150;

  /** Injected faults would fill the output with the product's warnings. */
  private static final Logger PRODUCT = Logger.getLogger("dev.gannet.metadata");

  @BeforeAll
  static void silence() {
    PRODUCT.setLevel(Level.OFF);
  }

  @AfterAll
  static void restoreLogging() {
    PRODUCT.setLevel(null);
  }

  @Test
  void agreesWithTheModelUnderFaults() {
    Long only = Long.getLong("seed");
    SortedMap<String, Long> totals = new TreeMap<>();
    (only != null
            ? LongStream.of(only)
            : LongStream.range(0, Long.getLong("seeds", LONG ? 1_000 : 30)))
        .forEach(
            seed ->
                new Simulation(seed, Bug.NONE)
                    .withFaults(seed % 10 == 9 ? 5 * STEPS : STEPS)
                    .requireAgreement()
                    .counts()
                    .forEach((event, count) -> totals.merge(event, count, Long::sum)));
    System.out.println("simulated: " + totals);
    if (only == null) {
      assertThat(totals)
          .containsKeys(
              "crash",
              "freeze",
              "outage",
              "lost reply",
              "late commit",
              "unknown outcome",
              "dropped write",
              "collected object",
              "clone",
              "clone database",
              "undrop",
              "undrop database",
              "restore",
              "time travel",
              "restored backup");
    }
  }

  /**
   * A crash at a read leaves the stores as one at the next write does, so the quick run tries only
   * those before and after writes.
   */
  @Test
  void survivesACrashAtEveryStoreCall() {
    long runs = 0;
    for (long seed = 0; seed < (LONG ? 2 : 1); seed++) {
      for (long call = 0;
          new Simulation(seed, Bug.NONE)
              .withCrashAt(call, !LONG, 30)
              .requireAgreement()
              .counts()
              .containsKey("crash");
          call++) {
        runs++;
      }
    }
    System.out.println("crash points: " + runs);
    assertThat(runs).isGreaterThan(100);
  }

  @Test
  void aSeedAlwaysGivesTheSameRun() {
    assertThat(new Simulation(7, Bug.NONE).withFaults(STEPS).trace())
        .hasSizeGreaterThan(10)
        .isEqualTo(new Simulation(7, Bug.NONE).withFaults(STEPS).trace());
  }

  @ParameterizedTest
  @EnumSource(value = Bug.class, mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void catchesAPlantedBug(Bug bug) {
    for (long seed = 0; seed < 1_000; seed++) {
      Optional<AssertionError> violation = new Simulation(seed, bug).withFaults(STEPS).violation();
      if (violation.isPresent()) {
        System.out.println(
            bug
                + " caught at seed "
                + seed
                + ": "
                + Ascii.truncate(violation.get().getMessage(), 120, "..."));
        new Simulation(seed, Bug.NONE).withFaults(STEPS).requireAgreement();
        return;
      }
    }
    throw new AssertionError(bug + " went unnoticed");
  }
}

package dev.gannet.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.opentest4j.TestAbortedException;

/** What a test needs from the machine. Without it the test skips and says so, or in CI fails. */
public final class Prerequisite {
  private Prerequisite() {}

  /** Returns {@code found}, or ends the test because {@code what} is missing. */
  public static <T> T require(Optional<T> found, String what) {
    if (found.isPresent()) {
      return found.get();
    }
    if ("true".equals(System.getenv("CI"))) {
      throw new AssertionError("this test needs " + what + ", and CI=true allows no skipping");
    }
    throw skip(what);
  }

  /** What to throw to end a test because {@code what} is missing, even in CI. */
  static TestAbortedException skip(String what) {
    String reason = "this test needs " + what;
    System.err.println("Skipped: " + reason);
    return new TestAbortedException(reason);
  }

  /**
   * The executables called {@code program} in the directory that a variable names, then on PATH.
   */
  static Stream<Path> find(String program, String directoryVariable) {
    return Stream.of(directoryVariable, "PATH")
        .map(System::getenv)
        .filter(Objects::nonNull)
        .flatMap(directories -> Arrays.stream(directories.split(File.pathSeparator)))
        .map(directory -> Path.of(directory, program))
        .filter(Files::isExecutable);
  }
}

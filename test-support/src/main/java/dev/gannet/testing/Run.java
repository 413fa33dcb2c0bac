package dev.gannet.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A program that has run to its end. */
public record Run(int status, String out, String err) {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  public static Run of(ProcessBuilder program) {
    try {
      Path out = Files.createTempFile("gannet-test", ".out");
      Path err = Files.createTempFile("gannet-test", ".err");
      Process process = program.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        process.getOutputStream().close();
        if (!process.waitFor(LIMIT)) {
          throw new AssertionError(program.command() + " hangs:\n" + Files.readString(err));
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        process.destroyForcibly();
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  /** The standard output of a program that must have succeeded. */
  public String successfulOutput() {
    assertThat(status).as("exit status, after printing:%n%s%s", out, err).isZero();
    return out;
  }
}

package dev.gannet.deploy.testing;

import dev.gannet.deploy.command.GannetCommand;
import dev.gannet.testing.Endpoint;
import dev.gannet.testing.Run;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code gannet} command in a process of its own, from the tests' class path. */
public final class GannetProcess implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofMinutes(15);
  private static final Pattern READY =
      Pattern.compile("^ready: postgresql://gannet@127.0.0.1:(\\d+)/gannet$");

  private final Process process;
  private final BufferedReader output;
  private final StringBuilder printed = new StringBuilder();

  private GannetProcess(ProcessBuilder command) throws IOException {
    process = command.redirectErrorStream(true).start();
    output = process.inputReader();
    // A hung process would otherwise hang whoever reads its output.
    CompletableFuture.delayedExecutor(LIMIT.toSeconds(), TimeUnit.SECONDS)
        .execute(process::destroyForcibly);
  }

  /** Runs a command to its end, on a free port. */
  public static Run run(Path data, String... arguments) {
    return Run.of(command(data, arguments));
  }

  /** Starts a command on a free port. */
  public static GannetProcess start(Path data, String... arguments) throws IOException {
    return new GannetProcess(command(data, arguments));
  }

  /** Starts a command on a free port, with more environment variables. */
  public static GannetProcess start(Path data, Map<String, String> variables, String... arguments)
      throws IOException {
    ProcessBuilder command = command(data, arguments);
    command.environment().putAll(variables);
    return new GannetProcess(command);
  }

  private static ProcessBuilder command(Path data, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-ea",
            "-XX:+UseParallelGC",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            GannetCommand.class.getName());
    command.command().addAll(List.of(arguments));
    Map<String, String> environment = command.environment();
    environment.keySet().removeIf(name -> name.startsWith("GANNET_") || name.startsWith("AWS_"));
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    environment.put("GANNET_DATA", data.toString());
    environment.put("GANNET_PORT", "0");
    return command;
  }

  /** Waits for a line of output in which {@code pattern} is found. */
  public Matcher awaitLine(Pattern pattern) throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      printed.append(line).append('\n');
      Matcher matcher = pattern.matcher(line);
      if (matcher.find()) {
        return matcher;
      }
    }
    throw new AssertionError("gannet ended without printing " + pattern + ":\n" + printed);
  }

  /** Waits for the server, and from then on passes its output through to ours. */
  public Endpoint awaitReady() throws IOException {
    int port = Integer.parseInt(awaitLine(READY).group(1));
    Thread.ofPlatform().daemon().start(this::passOutputThrough);
    return new Endpoint(port, "gannet");
  }

  private void passOutputThrough() {
    output.lines().forEach(System.err::println);
  }

  /** What the process printed up to the last line waited for. */
  public String printed() {
    return printed.toString();
  }

  /** Sends SIGTERM, and returns the exit status. */
  public int terminate() {
    process.toHandle().destroy();
    return process.onExit().join().exitValue();
  }

  /** Sends SIGKILL. */
  public void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}

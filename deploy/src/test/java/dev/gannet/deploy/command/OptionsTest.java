package dev.gannet.deploy.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gannet.deploy.WarehouseConfig;
import dev.gannet.objectstore.StoreLocation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class OptionsTest {
  @TempDir Path directory;

  private static WarehouseConfig resolve(Map<String, String> environment, String... arguments) {
    CommandLine command = GannetCommand.commandLine(environment);
    StartCommand start =
        command.parseArgs(arguments).subcommand().commandSpec().commandLine().getCommand();
    return start.options.resolve();
  }

  private void assertRefused(String message, String... arguments) {
    Map<String, String> variables = Map.of("GANNET_PORT", "0", "GANNET_DATA", directory.toString());
    StringWriter err = new StringWriter();
    assertThat(GannetCommand.commandLine(variables).setErr(new PrintWriter(err)).execute(arguments))
        .isNotZero();
    assertThat(err.toString()).startsWith("gannet: ").contains(message).hasLineCount(1);
  }

  private String file(String text) throws IOException {
    return Files.writeString(directory.resolve("file"), text).toString();
  }

  @Test
  void defaults() {
    WarehouseConfig config = resolve(Map.of(), "start");
    assertThat(config.listeners()).hasToString("127.0.0.1:5480");
    assertThat(config.listeners().httpPort()).isEqualTo(8480);
    assertThat(config.store()).isEqualTo(new StoreLocation.Directory(Path.of("gannet-data/store")));
    assertThat(config.diskCache()).isEmpty();
    assertThat(config.executors()).isEmpty();
  }

  @Test
  void commandLineBeatsVariableWhichBeatsFile() throws IOException {
    String file = file("port = 1\nexecutors = 2\nmemory = 0.5GB \nhttp-port = 9\n");
    Map<String, String> variables = Map.of("GANNET_PORT", "3", "GANNET_EXECUTORS", "4");
    WarehouseConfig config = resolve(variables, "start", "--port=5", "--config", file);
    assertThat(config.listeners().port()).isEqualTo(5);
    assertThat(config.listeners().httpPort()).isEqualTo(9);
    assertThat(config.executors()).hasValue(4);
    assertThat(config.memoryBytes()).isEqualTo(512 << 20);
    assertThat(resolve(Map.of("GANNET_CONFIG", file), "start").executors()).hasValue(2);
  }

  @Test
  void passwordIsTheFirstLine() throws IOException {
    assertThat(
            resolve(Map.of(), "start", "--password-file", file("sea bird\r\n"))
                .listeners()
                .password())
        .contains("sea bird");
    assertRefused("is empty", "start", "--password-file", file("\n"));
  }

  @Test
  void listeningBeyondLoopbackNeedsAPassword() {
    // Only the options are resolved, so nothing listens even if the check is broken.
    assertThatThrownBy(() -> resolve(Map.of(), "start", "--listen", "0.0.0.0"))
        .hasMessageContaining("--password-file");
  }

  @ParameterizedTest
  @CsvSource({
    "start --memory lots, is not a size",
    "start --memory 1MB, --memory must be from 256MB",
    "start --port 70000, from 0 to 65535",
    "start --executors 0, from 1 to 256",
    "start --store gs://bucket/prefix, must be a directory or s3://",
    "start --store s3://bucket/../x, invalid object key",
    "start --cache-size lots, is not a size",
    "start --metadata fdb:absent, cluster file",
    "start --metadata fdb:, must be a SQLite file",
    "start --config absent, No such file",
    "start --password-file absent, No such file",
    "demo --scale NaN, is not a scale",
    "bench tpch --queries 23, from 1 to 22"
  })
  void badValueGetsOneLine(String arguments, String message) {
    assertRefused(message, arguments.split(" "));
  }

  @Test
  void diskCacheIsForS3UnlessAskedFor() {
    assertThat(resolve(Map.of(), "start", "--store", "s3://bucket/a").diskCache())
        .contains(new WarehouseConfig.DiskCache(Path.of("gannet-data/cache"), 10L << 30));
    assertThat(
            resolve(Map.of(), "start", "--store", "s3://bucket", "--cache-size", "0").diskCache())
        .isEmpty();
    assertThat(resolve(Map.of("GANNET_CACHE_DIR", "c"), "start").diskCache()).isPresent();
    assertThat(resolve(Map.of(), "start", "--cache-size", "1MB").diskCache()).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "--metadata, jdbc:postgresql://me:hush@127.0.0.1/db",
    "--metadata, jdbc:postgresql://127.0.0.1?password=hush",
    "--metadata, jdbc:postgresql://127.0.0.1/db;password=hush",
    "--metadata, jdbc:postgresql://127.0.0.1/db?user=me?password=hush",
    "--metadata, postgresql://me:hush@127.0.0.1/db",
    "--metadata, host=127.0.0.1 password=hush",
    "--store, s3://key:hush@bucket/prefix",
    "--metdata, jdbc:postgresql://127.0.0.1/db?password=hush",
    "--port, postgresql://me:hush@127.0.0.1/db"
  })
  void refusalsHidePasswords(String option, String value) {
    StringWriter err = new StringWriter();
    CommandLine command = GannetCommand.commandLine(Map.of()).setErr(new PrintWriter(err));
    // Only the options are read, so nothing connects even if the check is broken.
    assertThat(command.setExecutionStrategy(_ -> 0).execute("start", option, value)).isEqualTo(2);
    assertThat(err.toString()).contains(option).doesNotContain("hush");
  }

  @Test
  void unknownConfigKeyIsRefused() throws IOException {
    assertRefused("unknown key \"prot\"", "start", "--config", file("prot = 1"));
  }

  @Test
  void dataMustBeADirectory() throws IOException {
    assertRefused("Not a directory", "start", "--port=0", "--data", file(""));
  }

  @Test
  void busyPortIsRefused() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = String.valueOf(taken.getLocalPort());
      assertRefused(port, "start", "--port", port, "--data", directory.toString());
    }
  }
}

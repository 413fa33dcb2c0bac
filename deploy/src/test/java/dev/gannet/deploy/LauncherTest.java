package dev.gannet.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gannet.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code ./gannet} in a tiny checkout, whose java and mvn only say how they were called. */
class LauncherTest {
  @TempDir Path temporary;
  private Path checkout;
  private Path jdk;

  @BeforeEach
  void layOutCheckout() throws IOException {
    checkout = temporary.resolve("a checkout");
    jdk = temporary.resolve("jdk");
    for (String file : List.of("pom.xml", "deploy/pom.xml", "deploy/src/main/Source.java")) {
      write(checkout.resolve(file), "");
    }
    Files.copy(
        Path.of("../gannet"), checkout.resolve("gannet"), StandardCopyOption.COPY_ATTRIBUTES);
    write(jdk.resolve("release"), "JAVA_VERSION=\"25.0.1\"\n");
    script("javac", "");
    script("java", "printf '%s\\n' \"$@\"");
    script(
        "mvn",
        """
        echo build | tee -a builds
        mkdir -p deploy/target && cd deploy/target
        touch gannet-deploy.jar core.jar duckdb.jar
        printf %s "$PWD/core.jar" >runtime.classpath
        printf %s "$PWD/duckdb.jar" >peers.classpath
        """);
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private void script(String name, String body) throws IOException {
    Path file = write(jdk.resolve("bin/" + name), "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private Run launch(Map<String, String> variables, String... arguments) {
    ProcessBuilder launcher = new ProcessBuilder(checkout.resolve("gannet").toString());
    launcher.command().addAll(List.of(arguments));
    Map<String, String> environment = launcher.environment();
    environment.keySet().removeIf(name -> name.startsWith("GANNET_"));
    environment.put("JAVA_HOME", jdk.toString());
    environment.put("PATH", jdk.resolve("bin") + ":" + environment.get("PATH"));
    environment.putAll(variables);
    return Run.of(launcher.directory(temporary.toFile()));
  }

  private List<String> javaArguments(Map<String, String> variables, String... arguments) {
    return launch(variables, arguments).successfulOutput().lines().toList();
  }

  private int builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds")).size();
  }

  @Test
  void buildsOnlyWhenMissingOrStale() throws IOException {
    assertThat(javaArguments(Map.of(), "start", "--data", "my data"))
        .doesNotContain("build")
        .endsWith("start", "--data", "my data");
    javaArguments(Map.of(), "start");
    assertThat(builds()).isEqualTo(1);
    Files.setLastModifiedTime(
        checkout.resolve("deploy/src/main/Source.java"),
        FileTime.from(Instant.now().plusSeconds(60)));
    javaArguments(Map.of(), "start");
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void failedBuildStartsNothing() throws IOException {
    script("mvn", "exit 1");
    Run run = launch(Map.of(), "start");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("the build failed");
  }

  @Test
  void onlyBenchSeesPeers() {
    assertThat(javaArguments(Map.of(), "start")).noneMatch(word -> word.contains("/peers/"));
    assertThat(javaArguments(Map.of(), "bench")).anyMatch(word -> word.contains("/peers/"));
  }

  @ParameterizedTest
  @CsvSource({
    "10GB, -Xmx8192m",
    "2.5g, -Xmx2048m",
    "1000MiB, -Xmx800m",
    "1073741824, -Xmx819m",
    "lots, -XX:MaxRAMPercentage=40",
    "1kB, -XX:MaxRAMPercentage=40"
  })
  void heapFollowsMemory(String memory, String flag) {
    assertThat(javaArguments(Map.of(), "start", "--memory", memory)).contains(flag);
  }

  @Test
  void commandLineBeatsVariableWhichBeatsFile() throws IOException {
    write(temporary.resolve("conf"), "# memory = 9GB\nmemory = 1000MB\n");
    Map<String, String> variable = Map.of("GANNET_MEMORY", "2000MB");
    assertThat(javaArguments(Map.of("GANNET_CONFIG", "conf"), "start")).contains("-Xmx800m");
    assertThat(javaArguments(Map.of(), "start", "--config=conf")).contains("-Xmx800m");
    assertThat(javaArguments(variable, "start", "--config", "conf")).contains("-Xmx1600m");
    assertThat(javaArguments(variable, "start", "--memory=3000MB")).contains("-Xmx2400m");
  }
}

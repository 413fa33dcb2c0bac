package dev.gannet.testing;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.PortBinding;
import io.minio.MakeBucketArgs;
import io.minio.MinioClient;
import io.minio.errors.MinioException;
import java.io.Closeable;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.testcontainers.containers.MinIOContainer;

/** A real MinIO, from the {@code minio} program or else in Docker. */
public final class Minio implements Closeable {
  public static final String ACCESS_KEY = "gannet-test";
  public static final String SECRET_KEY = "gannet-test-secret";
  public static final String REGION = "us-east-1";

  private static final String BIN_VARIABLE = "GANNET_MINIO_BIN";
  private static final String IMAGE = "minio/minio:RELEASE.2025-01-20T14-49-07Z";
  private static final Map<String, String> SETTINGS =
      Map.of(
          "MINIO_ROOT_USER",
          ACCESS_KEY,
          "MINIO_ROOT_PASSWORD",
          SECRET_KEY,
          "MINIO_UPDATE",
          "off",
          "MINIO_BROWSER",
          "off");
  private static final Shared<Minio> SHARED = new Shared<>(Minio::start);

  private final URI endpoint;
  private final Closeable server;
  private final MinioClient client;

  private Minio(URI endpoint, Closeable server) {
    this.endpoint = endpoint;
    this.server = server;
    client =
        MinioClient.builder()
            .endpoint(endpoint.toString())
            .region(REGION)
            .credentials(ACCESS_KEY, SECRET_KEY)
            .build();
  }

  /** The server that all tests of this process share, each with buckets of its own. */
  public static Minio shared() {
    return SHARED.get();
  }

  private static Minio start() throws IOException {
    URI endpoint = URI.create("http://127.0.0.1:" + Loopback.freePort());
    Optional<Path> program = Prerequisite.find("minio", BIN_VARIABLE).findFirst();
    if (program.isEmpty() && Docker.isRunning()) {
      return new Minio(endpoint, startContainer(endpoint));
    }
    Path minio = Prerequisite.require(program, "Docker, or minio on PATH or in " + BIN_VARIABLE);
    ProcessBuilder command =
        new ProcessBuilder(
            minio.toString(),
            "server",
            "--address",
            endpoint.getAuthority(),
            "--certs-dir",
            "certs",
            "data");
    command.environment().keySet().removeIf(name -> name.startsWith("MINIO_"));
    command.environment().putAll(SETTINGS);
    Daemon daemon = new Daemon(Files.createTempDirectory("gannet-minio"), command);
    daemon.await(() -> isReady(endpoint));
    return new Minio(endpoint, daemon);
  }

  private static Closeable startContainer(URI endpoint) {
    MinIOContainer container =
        new MinIOContainer(IMAGE)
            .withUserName(ACCESS_KEY)
            .withPassword(SECRET_KEY)
            .withEnv(SETTINGS)
            .withCreateContainerCmdModifier(
                create ->
                    requireNonNull(create.getHostConfig())
                        .withPortBindings(
                            PortBinding.parse(endpoint.getAuthority() + ":9000"),
                            PortBinding.parse("127.0.0.1::9001")));
    container.start();
    return container::stop;
  }

  private static boolean isReady(URI endpoint) {
    try {
      var health =
          (HttpURLConnection)
              endpoint.resolve("/minio/health/cluster").toURL().openConnection(Proxy.NO_PROXY);
      health.setReadTimeout(5_000);
      return health.getResponseCode() == HttpURLConnection.HTTP_OK;
    } catch (IOException notYet) {
      return false;
    }
  }

  public URI endpoint() {
    return endpoint;
  }

  /** MinIO's own client, which shares no code with the one under test. */
  public MinioClient witness() {
    return client;
  }

  public String newBucket() {
    String bucket = "test-" + UUID.randomUUID();
    try {
      client.makeBucket(MakeBucketArgs.builder().bucket(bucket).build());
    } catch (MinioException e) {
      throw new IllegalStateException(e);
    }
    return bucket;
  }

  /** Points another process's AWS SDK at this server and at nothing else. */
  public Map<String, String> environment() {
    return Map.of(
        "AWS_ENDPOINT_URL",
        endpoint.toString(),
        "AWS_ACCESS_KEY_ID",
        ACCESS_KEY,
        "AWS_SECRET_ACCESS_KEY",
        SECRET_KEY,
        "AWS_REGION",
        REGION,
        "AWS_EC2_METADATA_DISABLED",
        "true");
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}

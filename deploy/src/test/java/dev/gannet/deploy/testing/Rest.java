package dev.gannet.deploy.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gannet.deploy.WarehouseConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A client of one coordinator's HTTP port. */
public record Rest(InetSocketAddress address, String token) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What came back. */
  public record Reply(HttpResponse<byte[]> response) {
    public int status() {
      return response.statusCode();
    }

    public String header(String name) {
      return response.headers().firstValue(name).orElse("");
    }

    public String text() {
      return new String(response.body(), UTF_8);
    }

    /** The body of a reply that must have this status. */
    public JsonNode json(int expectedStatus) throws IOException {
      assertThat(status()).as(text()).isEqualTo(expectedStatus);
      return JSON.readTree(response.body());
    }
  }

  public static Rest asAdmin(InetSocketAddress address, Path data) throws IOException {
    return new Rest(address, Files.readString(WarehouseConfig.adminToken(data)).strip());
  }

  public Rest withToken(String other) {
    return new Rest(address, other);
  }

  /** The reply to a GET under {@code /api/v1} that must succeed. */
  public JsonNode get(String route) throws IOException {
    return send("GET", "/api/v1" + route, "").json(200);
  }

  public JsonNode patch(String route, String body) throws IOException {
    return send("PATCH", "/api/v1" + route, body).json(200);
  }

  public Reply sql(String sql, String... headers) throws IOException {
    return send("POST", "/api/v1/sql", JSON.writeValueAsString(Map.of("sql", sql)), headers);
  }

  /** Headers are names and values in turn. An empty token is left out. */
  public Reply send(String method, String path, String body, String... headers) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
                URI.create(
                    "http://"
                        + address.getAddress().getHostAddress()
                        + ":"
                        + address.getPort()
                        + path))
            .timeout(Duration.ofMinutes(5))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (!token.isEmpty()) {
      request.header("Authorization", "Bearer " + token);
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    try {
      return new Reply(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }
}

package dev.gannet.deploy.cluster;

import static dev.gannet.deploy.testing.Sql.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gannet.deploy.testing.Eventually;
import dev.gannet.deploy.testing.Rest;
import dev.gannet.deploy.testing.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;

class RestTest extends ServerFixture {
  private static final String VALUES =
      "SELECT n, 12.50::numeric(6,2) AS d, 'a,\"é' AS t, date '1970-01-03' AS day, NULL::float8 AS"
          + " f, 'NaN'::float8 AS nan, true AS b FROM one_row";

  private static JsonNode problem(Rest.Reply reply, int status) throws IOException {
    JsonNode problem = reply.json(status);
    assertThat(reply.header("Content-Type")).startsWith("application/problem+json");
    assertThat(problem.get("status").asInt()).isEqualTo(status);
    return problem;
  }

  @Test
  void tokensStandForRoles() throws IOException, SQLException {
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(data.resolve("admin.token"))))
        .isEqualTo("rw-------");
    problem(rest.withToken("").send("GET", "/api/v1/nodes", ""), 401);
    problem(rest.withToken("").send("GET", "/api/v1/absent", ""), 401);
    problem(rest.withToken(rest.token().replaceFirst(".{8}$", "00000000")).sql("SELECT 1"), 401);
    Sql.execute(admin, "CREATE USER bird");
    Rest bird = rest.withToken(row(admin, "CREATE TOKEN reports FOR bird"));
    assertThat(bird.sql("SELECT current_user").json(200).get("rows")).hasToString("[[\"bird\"]]");
    assertThat(bird.get("/queries").findValuesAsText("role")).containsExactly("bird");
    problem(bird.send("POST", "/api/v1/warehouses/default/suspend", ""), 403);
    Sql.execute(admin, "DROP TOKEN reports");
    problem(bird.sql("SELECT 1"), 401);
  }

  @Test
  void managesWarehouses() throws IOException {
    String path = "/api/v1/warehouses";
    Rest.Reply created = rest.send("POST", path, "{\"name\": \"etl\", \"executors\": 3}");
    assertThat(created.json(201).get("executors").asInt()).isEqualTo(3);
    assertThat(created.header("Location")).isEqualTo(path + "/etl");
    Eventually.equal("ready", 3, () -> rest.get("/warehouses/etl").get("readyExecutors").asInt());
    assertThat(rest.get("/warehouses").findValuesAsText("name")).containsExactly("default", "etl");
    assertThat(rest.get("/nodes").findValuesAsText("warehouse"))
        .filteredOn("etl"::equals)
        .hasSize(3);
    assertThat(rest.send("POST", path + "/etl/suspend", "").json(200).get("executors").asInt())
        .isZero();
    Eventually.equal("state", "suspended", () -> rest.get("/warehouses/etl").get("state").asText());
    assertThat(rest.send("POST", path + "/etl/resume", "").json(200).get("executors").asInt())
        .isEqualTo(3);
    for (String body :
        List.of(
            "",
            "[]",
            "{",
            "{\"executors\": -1}",
            "{\"executors\": 1.5}",
            "{\"executors\": \"2\"}",
            "{\"executor\": 2}",
            "{\"executors\": 99999999999}",
            "{\"minExecutors\": 3, \"maxExecutors\": 2}",
            "[".repeat(5000))) {
      problem(rest.send("PATCH", path + "/etl", body), 400);
    }
    problem(rest.send("POST", path, "{\"name\": \"etl\"}"), 409);
    problem(rest.send("POST", path, "{\"name\": \"../up\"}"), 400);
    problem(rest.send("DELETE", path + "/default", ""), 409);
    problem(rest.send("PATCH", "/api/v1/coordinators", "{\"count\": 0}"), 400);
    assertThat(rest.send("DELETE", path + "/etl", "").status()).isEqualTo(204);
    problem(rest.send("GET", path + "/etl", ""), 404);
  }

  @Test
  void resultsComeInThreeFormats() throws IOException {
    assertThat(rest.sql(VALUES).text())
        .contains("{\"name\":\"d\",\"type\":\"numeric(6,2)\"}")
        .endsWith(
            "\"rows\":[[1,12.50,\"a,\\\"é\",\"1970-01-03\",null,\"NaN\",true]],\"rowCount\":1,\"command\":\"SELECT"
                + " 1\"}");
    assertThat(rest.sql(VALUES, "Accept", "application/json;q=0.5, text/csv").text())
        .isEqualTo("n,d,t,day,f,nan,b\n1,12.50,\"a,\"\"é\",1970-01-03,,NaN,t\n");
    assertThat(arrow(VALUES))
        .containsExactly("n\td\tt\tday\tf\tnan\tb\n1\t12.50\ta,\"é\t2\tnull\tNaN\ttrue\n");
    assertThat(
            arrow("SELECT nullif(g % 3, 0)::text FROM generate_series(1, 300000) g").stream()
                .flatMap(String::lines)
                .filter("null"::equals))
        .hasSize(100_000);
    assertThat(arrow("SELECT 1 WHERE false")).isEmpty();
    problem(rest.sql(VALUES, "Accept", "image/png"), 406);
  }

  private List<String> arrow(String sql) throws IOException {
    byte[] bytes = rest.sql(sql, "Accept", "application/vnd.apache.arrow.stream").response().body();
    List<String> batches = new ArrayList<>();
    try (BufferAllocator allocator = new RootAllocator();
        ArrowStreamReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator)) {
      while (reader.loadNextBatch()) {
        batches.add(reader.getVectorSchemaRoot().contentToTSVString());
      }
    }
    return batches;
  }

  @Test
  void aTextIsOneTransaction() throws IOException, SQLException {
    assertThat(
            rest.sql("INSERT INTO one_row VALUES (2); INSERT INTO one_row VALUES (3), (4)")
                .json(200)
                .get("command")
                .asText())
        .isEqualTo("INSERT 0 2");
    assertThat(
            problem(rest.sql("DELETE FROM one_row; SELECT 1 / (n - n) FROM (VALUES (1)) v(n)"), 400)
                .get("sqlstate")
                .asText())
        .isEqualTo("22012");
    problem(rest.sql("BEGIN; DELETE FROM one_row"), 400);
    problem(rest.sql("COPY one_row FROM STDIN"), 400);
    assertThat(problem(rest.sql("SELECT absent"), 400).get("position").asInt()).isEqualTo(8);
    assertThat(row(admin, "SELECT sum(n) FROM one_row")).isEqualTo("10");
    String bound =
        "{\"sql\": \"SELECT n, $2::text FROM one_row WHERE n = $1\", \"parameters\": [3, \"';"
            + " --\"]}";
    assertThat(rest.send("POST", "/api/v1/sql", bound).json(200).get("rows"))
        .hasToString("[[3,\"'; --\"]]");
    assertThatThrownBy(
            () ->
                rest.sql(
                    "SELECT g, 1 / (g - 900000) FROM generate_series(1, 1000000) g",
                    "Accept",
                    "text/csv"))
        .as("an error after rows were sent")
        .isInstanceOf(IOException.class);
  }

  @Test
  void showsAndCancelsQueries() throws IOException, SQLException {
    CompletableFuture<String> endless = Sql.inBackground(connect("gannet"), Sql.ENDLESS);
    Eventually.equal("running", 1, () -> rest.get("/queries?state=running").size());
    String path = "/queries/" + rest.get("/queries?state=running").get(0).get("id");
    assertThat(rest.send("DELETE", "/api/v1" + path, "").status()).isEqualTo(204);
    assertThat(endless.join()).isEqualTo("57014");
    assertThat(rest.get(path).get("state").asText()).isEqualTo("canceled");
    Sql.execute(admin, "SELECT * FROM one_row");
    assertThat(
            rest.get("/queries/" + rest.get("/queries").get(0).get("id")).get("profile").toString())
        .contains("one_row", "actual");
    problem(rest.send("GET", "/api/v1/queries/7", ""), 404);
  }

  @Test
  void aClientThatLeavesStopsItsQuery() throws IOException {
    String body = "{\"sql\": \"" + Sql.ENDLESS + "\"}";
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort())) {
      socket
          .getOutputStream()
          .write(
              "POST /api/v1/sql HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                  .formatted(rest.token(), body.length(), body)
                  .getBytes(UTF_8));
      Eventually.equal("running", 1, () -> rest.get("/queries?state=running").size());
    }
    Eventually.equal("running", 0, () -> rest.get("/queries?state=running").size());
  }

  @Test
  void theSpecificationNamesWhatIsServed() throws IOException {
    Rest anybody = rest.withToken("");
    JsonNode document = anybody.send("GET", "/openapi.json", "").json(200);
    for (Map.Entry<String, JsonNode> path : document.get("paths").properties()) {
      for (String method : List.of("get", "post", "patch", "delete")) {
        Rest.Reply reply =
            rest.send(method.toUpperCase(Locale.ROOT), path.getKey().replaceAll("\\{.*}", "0"), "");
        JsonNode operation = path.getValue().path(method);
        assertThat(
                operation.isMissingNode()
                    ? reply.status() == 405
                    : operation.get("responses").has(Integer.toString(reply.status())))
            .as("%s %s gave %s", method, path.getKey(), reply.status())
            .isTrue();
      }
    }
    Map<String, JsonNode> samples =
        Map.of(
            "Warehouse",
            rest.get("/warehouses/default"),
            "Node",
            rest.get("/nodes").get(0),
            "Coordinators",
            rest.get("/coordinators"),
            "Query",
            rest.get("/queries/" + rest.get("/queries").get(0).get("id")),
            "Result",
            rest.sql("SELECT 1").json(200));
    samples.forEach(
        (name, sample) ->
            assertThat(sample.fieldNames())
                .toIterable()
                .containsExactlyElementsOf(
                    document.at("/components/schemas/" + name + "/properties")::fieldNames));
    assertThat(anybody.send("GET", "/readyz", "").status()).isEqualTo(200);
    assertThat(anybody.send("GET", "/metrics", "").text())
        .contains("gannet_warehouse_ready_executors{warehouse=\"default\"} 2.0");
  }
}

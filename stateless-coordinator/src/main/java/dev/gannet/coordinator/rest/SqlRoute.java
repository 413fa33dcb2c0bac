package dev.gannet.coordinator.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.session.SessionTransaction;
import dev.gannet.coordinator.statement.Command;
import dev.gannet.coordinator.statement.CopyClient;
import dev.gannet.coordinator.statement.Outcome;
import dev.gannet.coordinator.statement.Prepared;
import dev.gannet.coordinator.statement.RowSource;
import dev.gannet.coordinator.statement.Services;
import dev.gannet.coordinator.statement.Statements;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.Bytes;
import dev.gannet.core.type.SqlType;
import dev.gannet.core.vector.Batch;
import dev.gannet.core.vector.ByteSink;
import dev.gannet.metadata.MetadataService;
import dev.gannet.metadata.cluster.Role;
import dev.gannet.pgwire.login.Login;
import dev.gannet.pgwire.value.WireCodec;
import io.javalin.http.BadRequestResponse;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;

/** {@code POST /sql}: a session that lasts for one text, and replies with its last result. */
final class SqlRoute {
  /** Until so much is ready nothing is sent, so that an error can still be a problem. */
  private static final int HELD_BYTES = 1 << 20;

  /** The request. Parameters are for {@code $1} and so on, in a text of one statement. */
  record Body(
      @Nullable String sql,
      @Nullable String database,
      @Nullable String warehouse,
      @Nullable List<JsonNode> parameters) {}

  private final Session session;
  private final Statements statements;
  private final Context context;
  private final ResultFormat format;

  private SqlRoute(Session session, Services services, Context context, ResultFormat format) {
    this.session = session;
    this.context = context;
    this.format = format;
    statements = new Statements(services, session, new NoCopy());
  }

  static void run(Context context, Services services) throws IOException {
    ResultFormat format = ResultFormat.accepted(context);
    Body body = Json.as(Json.body(context), Body.class);
    String sql = Json.required(body.sql(), "sql");
    if (Stream.of(sql, body.database(), body.warehouse())
        .anyMatch(
            text ->
                text != null && (text.indexOf(0) >= 0 || !UTF_8.newEncoder().canEncode(text)))) {
      throw SqlError.of(
          SqlState.CHARACTER_NOT_IN_REPERTOIRE,
          "text must be valid Unicode without zero characters");
    }
    Session session = open(context, services, body);
    try (DepartureWatch _ =
        new DepartureWatch(context, () -> session.interrupts().terminate(clientLost()))) {
      session.interrupts().setBusy(true);
      session.start(services.peers()::requireRoomFor);
      new SqlRoute(session, services, context, format)
          .run(sql, requireNonNullElse(body.parameters(), List.of()));
    } catch (IOException e) {
      Problem.send(clientLost(), sql, context);
    } catch (RuntimeException | Error e) {
      Problem.send(e, sql, context);
    } finally {
      session.end();
      services.sessions().close(session);
    }
  }

  private static SqlError clientLost() {
    return SqlError.of(SqlState.CONNECTION_FAILURE, "connection to client lost");
  }

  private static Session open(Context context, Services services, Body body) {
    Role role = Routes.caller(context);
    Map<String, String> settings = new HashMap<>(Map.of("application_name", "rest"));
    Optional.ofNullable(body.warehouse()).ifPresent(name -> settings.put("warehouse", name));
    Login.Client client =
        new Login.Client(
            role.name(),
            requireNonNullElse(body.database(), MetadataService.FIRST_DATABASE),
            settings);
    SocketAddress address =
        ServletContextRequest.getServletContextRequest(context.req())
            .getConnectionMetaData()
            .getRemoteSocketAddress();
    return services
        .sessions()
        .open(client, role, address, new Interrupts(), (_, _) -> {})
        .session();
  }

  private void run(String sql, List<JsonNode> parameters) throws IOException {
    if (!parameters.isEmpty()) {
      try (Interrupts.Scope _ = session.timeLimit()) {
        Prepared prepared = statements.prepare(sql, List.of());
        reply(statements.bind(prepared), values(parameters, prepared.parameterTypes()));
      }
      return;
    }
    List<ParsedStatement> parsed = Parser.parse(sql);
    if (parsed.isEmpty()) {
      throw new BadRequestResponse("property \"sql\" holds no statement");
    }
    for (int i = 0; i < parsed.size(); i++) {
      try (Interrupts.Scope _ = session.timeLimit()) {
        Command command = statements.bind(sql, parsed.get(i));
        if (parsed.size() > 1) {
          session.transaction().share();
        }
        if (i == parsed.size() - 1) {
          reply(command, List.of());
        } else {
          drain(command.run(List.of()), _ -> {});
        }
      }
    }
  }

  private List<Expr.Literal> values(List<JsonNode> parameters, List<SqlType> types) {
    if (parameters.size() != types.size()) {
      throw new BadRequestResponse(
          "the statement has %d parameters, and %d are given"
              .formatted(types.size(), parameters.size()));
    }
    return Streams.zip(parameters.stream(), types.stream(), this::value).toList();
  }

  private Expr.Literal value(JsonNode parameter, SqlType type) {
    if (parameter.isNull()) {
      return new Expr.Literal(null, type);
    }
    byte[] text =
        (parameter.isTextual() ? parameter.textValue() : parameter.toString()).getBytes(UTF_8);
    return new Expr.Literal(
        WireCodec.of(type, false, session.settings().timeZone()).read(text, 0, text.length), type);
  }

  /** The reply ends only after the commit, since a client takes a whole reply to mean success. */
  private void reply(Command command, List<Expr.Literal> parameters) throws IOException {
    context.contentType(format.contentType());
    OutputStream out = new BufferedOutputStream(context.res().getOutputStream(), HELD_BYTES);
    try (ResultFormat.Writer writer =
        format.writer(command.columns().orElse(List.of()), session.settings().timeZone(), out)) {
      String tag = drain(command.run(parameters), writer::write);
      session.transaction().finishImplicit();
      if (session.transaction().state() != SessionTransaction.State.NONE) {
        throw SqlError.of(
                SqlState.ACTIVE_SQL_TRANSACTION,
                "the text leaves a transaction open, so it was rolled back")
            .hint("End it with COMMIT.");
      }
      writer.finish(tag);
    }
    out.flush();
  }

  private interface BatchSink {
    void accept(Batch batch) throws IOException;
  }

  /** Passes on all rows, and gives the command tag. */
  private String drain(Outcome outcome, BatchSink sink) throws IOException {
    return switch (outcome) {
      case Outcome.Empty() -> "";
      case Outcome.Done(String tag) -> tag;
      case Outcome.Rows rows -> {
        long count = 0;
        try (RowSource source = rows.source()) {
          for (Batch batch = source.next(); batch != null; batch = source.next()) {
            session.interrupts().check();
            sink.accept(batch);
            count += batch.size();
          }
        }
        yield rows.tag().apply(count);
      }
    };
  }

  /** HTTP has no way to take turns with the client. */
  private static final class NoCopy implements CopyClient {
    private static SqlError refusal() {
      return SqlError.unsupported("COPY with STDIN or STDOUT over REST");
    }

    @Override
    public void beginInput(int columns) {
      throw refusal();
    }

    @Override
    public Bytes read() {
      throw refusal();
    }

    @Override
    public void beginOutput(int columns) {
      throw refusal();
    }

    @Override
    public void write(ByteSink line) {
      throw refusal();
    }

    @Override
    public void endOutput() {
      throw refusal();
    }
  }
}

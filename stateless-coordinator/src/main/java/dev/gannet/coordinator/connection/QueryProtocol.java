package dev.gannet.coordinator.connection;

import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.session.Interrupts;
import dev.gannet.coordinator.session.Session;
import dev.gannet.coordinator.statement.Command;
import dev.gannet.coordinator.statement.Prepared;
import dev.gannet.coordinator.statement.ResultColumn;
import dev.gannet.coordinator.statement.Statements;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import dev.gannet.core.expression.Expr;
import dev.gannet.core.type.SqlType;
import dev.gannet.pgwire.message.BackendMessage;
import dev.gannet.pgwire.message.BackendMessage.Signal;
import dev.gannet.pgwire.message.FrontendMessage;
import java.util.List;
import java.util.Optional;

/** Answers the messages of the simple and the extended query protocol. A failure is thrown. */
final class QueryProtocol {
  private static final String UNNAMED = "";

  private final ClientChannel client;
  private final Session session;
  private final Statements statements;
  private final Portals portals;
  private String sql = "";

  QueryProtocol(ClientChannel client, Session session, Statements statements) {
    this.client = client;
    this.session = session;
    this.statements = statements;
    portals = new Portals(session.transaction());
  }

  /** The text of the statements last worked on, which the positions of errors point into. */
  String sql() {
    return sql;
  }

  void simple(String text) {
    sql = text;
    statements.prepared().remove(UNNAMED);
    portals.close(UNNAMED);
    List<ParsedStatement> parsed = Parser.parse(text);
    if (parsed.isEmpty()) {
      session.transaction().finishImplicit();
      client.send(Signal.EMPTY_QUERY);
    }
    for (int i = 0; i < parsed.size(); i++) {
      BackendMessage completion = runSimple(parsed.get(i), parsed.size() > 1);
      if (i == parsed.size() - 1) {
        // A client takes the last command tag as the promise that the changes are durable.
        session.transaction().finishImplicit();
      }
      client.send(completion);
    }
  }

  void extended(FrontendMessage.Extended message) {
    sql = "";
    try (Interrupts.Scope _ = session.timeLimit()) {
      switch (message) {
        case FrontendMessage.Parse parse -> parse(parse);
        case FrontendMessage.Bind bind -> bind(bind);
        case FrontendMessage.Describe describe -> describe(describe);
        case FrontendMessage.Execute execute -> execute(execute);
        case FrontendMessage.Close close -> close(close);
        case FrontendMessage.Flush() -> client.flush();
      }
    }
  }

  private BackendMessage runSimple(ParsedStatement statement, boolean oneOfSeveral) {
    try (Interrupts.Scope _ = session.timeLimit()) {
      Command command = statements.bind(sql, statement);
      if (oneOfSeveral) {
        session.transaction().share();
      }
      try (Portal portal =
          new Portal(UNNAMED, sql, command, List.of(), List.of(), session.settings()::timeZone)) {
        if (command.columns().isPresent()) {
          client.send(portal.description());
        }
        return portal.execute(0, client);
      }
    }
  }

  private void parse(FrontendMessage.Parse message) {
    sql = message.sql();
    if (message.statement().isEmpty()) {
      statements.prepared().remove(UNNAMED);
    }
    List<SqlType> declared = Parameters.declaredTypes(message.parameterOids());
    statements.prepared().add(message.statement(), statements.prepare(sql, declared));
    client.send(Signal.PARSE_COMPLETE);
  }

  private void bind(FrontendMessage.Bind message) {
    Prepared prepared = statements.prepared().get(message.statement());
    sql = prepared.sql();
    Command command = statements.bind(prepared);
    List<Expr.Literal> values =
        Parameters.values(message, prepared.parameterTypes(), session.settings().timeZone());
    int formats = message.resultFormats().size();
    int columns = command.columns().map(List::size).orElse(formats);
    if (formats > 1 && formats != columns) {
      throw SqlError.of(
          SqlState.PROTOCOL_VIOLATION,
          "bind message has %d result formats but query has %d columns",
          formats,
          columns);
    }
    Portal portal =
        new Portal(
            message.portal(),
            sql,
            command,
            values,
            message.resultFormats(),
            session.settings()::timeZone);
    portals.add(message.portal(), portal);
    portal.startIfQuery();
    client.send(Signal.BIND_COMPLETE);
  }

  private void describe(FrontendMessage.Describe message) {
    switch (message.target()) {
      case STATEMENT -> {
        Prepared prepared = statements.prepared().get(message.name());
        client.send(new BackendMessage.ParameterDescription(prepared.parameterTypes()));
        client.send(Portal.describe(prepared.columns(), List.of()));
      }
      case PORTAL -> {
        Optional<List<ResultColumn>> cursor = statements.cursors().columns(message.name());
        client.send(
            cursor.isPresent()
                ? Portal.describe(cursor, List.of())
                : portals.get(message.name()).description());
      }
    }
  }

  private void execute(FrontendMessage.Execute message) {
    Portal portal = portals.get(message.portal());
    sql = portal.sql();
    client.send(portal.execute(message.maxRows(), client));
    session.transaction().share();
  }

  private void close(FrontendMessage.Close message) {
    switch (message.target()) {
      case STATEMENT -> statements.prepared().remove(message.name());
      case PORTAL -> portals.close(message.name());
    }
    client.send(Signal.CLOSE_COMPLETE);
  }
}

package dev.gannet.coordinator.rest;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.gannet.core.error.SqlError;
import dev.gannet.core.error.SqlState;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An error as RFC 9457 describes it. One that SQL would raise too has its SQLSTATE.
 *
 * @param position in the SQL text, counting characters from 1
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Problem(
    String type,
    String title,
    int status,
    String detail,
    @Nullable String sqlstate,
    @Nullable String explanation,
    @Nullable String hint,
    @Nullable Integer position) {
  private static final Logger LOG = LoggerFactory.getLogger(Problem.class);
  private static final String CONTENT_TYPE = "application/problem+json";
  private static final String GENERIC = "about:blank";

  static void send(Exception failure, Context context) {
    send(failure, "", context);
  }

  /** For a failure of some SQL text. */
  static void send(Throwable failure, String sql, Context context) {
    Problem problem;
    if (failure instanceof HttpResponseException refusal) {
      HttpStatus status = HttpStatus.forStatus(refusal.getStatus());
      problem =
          new Problem(
              GENERIC,
              status.getMessage(),
              status.getCode(),
              String.valueOf(refusal.getMessage()),
              null,
              null,
              null,
              null);
    } else {
      problem = of(SqlError.from(failure), sql);
    }
    if (context.res().isCommitted()) {
      // Only a broken connection tells the client that the rows it has are not all.
      ServletContextRequest.getServletContextRequest(context.req())
          .getConnectionMetaData()
          .getConnection()
          .getEndPoint()
          .close();
    } else {
      Json.send(context.status(problem.status()), problem);
      context.contentType(CONTENT_TYPE);
    }
  }

  private static Problem of(SqlError error, String sql) {
    if (error.state() == SqlState.INTERNAL_ERROR) {
      LOG.error("internal error in a REST call", error);
    }
    HttpStatus status = status(error.state());
    Integer position =
        error.position() >= 0 && error.position() <= sql.length()
            ? sql.codePointCount(0, error.position()) + 1
            : null;
    return new Problem(
        GENERIC,
        status.getMessage(),
        status.getCode(),
        error.getMessage(),
        error.state().code(),
        error.detail(),
        error.hint(),
        position);
  }

  private static HttpStatus status(SqlState state) {
    if (state == SqlState.INSUFFICIENT_PRIVILEGE) {
      return HttpStatus.FORBIDDEN;
    }
    return switch (state.code().substring(0, 2)) {
      case "2B", "40", "55" -> HttpStatus.CONFLICT;
      case "08", "53" -> HttpStatus.SERVICE_UNAVAILABLE;
      case "57" ->
          state == SqlState.QUERY_CANCELED
              ? HttpStatus.BAD_REQUEST
              : HttpStatus.SERVICE_UNAVAILABLE;
      case "58", "XX" -> HttpStatus.INTERNAL_SERVER_ERROR;
      default -> HttpStatus.BAD_REQUEST;
    };
  }
}

package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.core.type.SqlType;
import java.util.List;
import java.util.Optional;

/**
 * A statement that outlives transactions. It holds no plan, only what the client has been told,
 * which must stay true whenever it is bound again.
 *
 * @param statement none if the text holds none
 * @param declaredTypes of its parameters, unknown where the client left them open
 */
public record Prepared(
    String sql,
    Optional<ParsedStatement> statement,
    List<SqlType> declaredTypes,
    List<SqlType> parameterTypes,
    Optional<List<ResultColumn>> columns) {}

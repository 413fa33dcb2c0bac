package dev.gannet.coordinator.statement;

import dev.gannet.coordinator.binder.Binder;
import dev.gannet.coordinator.binder.Namespace;
import dev.gannet.coordinator.binder.ParameterTypes;
import dev.gannet.coordinator.bound.BoundQuery;
import dev.gannet.coordinator.optimizer.Destination;
import dev.gannet.coordinator.optimizer.Optimizer;
import dev.gannet.coordinator.optimizer.TableStatistics;
import dev.gannet.coordinator.parser.Parser;
import dev.gannet.coordinator.syntax.ParsedStatement;
import dev.gannet.coordinator.syntax.Query;
import dev.gannet.core.storage.StoredColumn;
import dev.gannet.core.type.SqlType;
import dev.gannet.metadata.CatalogObject;
import dev.gannet.metadata.Database;
import dev.gannet.metadata.Schema;
import dev.gannet.metadata.Transaction;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Plans some queries so that the JVM loads and compiles the parser, binder and optimizer before a
 * client needs them. Its tables exist only in a transaction that is rolled back.
 */
public final class WarmUp implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
  private static final int ROUNDS = 5;
  private static final int EXECUTORS = 2;
  private static final TableStatistics STATISTICS = new TableStatistics(1_000_000, Map.of());

  private static final List<StoredColumn> COLUMNS =
      List.of(
          new StoredColumn(1, "k", SqlType.INT8, true),
          new StoredColumn(2, "n", SqlType.numeric(15, 2), false),
          new StoredColumn(3, "s", SqlType.TEXT, false),
          new StoredColumn(4, "d", SqlType.DATE, false));

  private static final String QUERIES =
      """
      SELECT a.s, sum(b.n * (1 - c.n)), avg(b.n), count(DISTINCT c.k)
      FROM t a, t b, t c LEFT JOIN t e ON e.k = c.k AND e.s NOT LIKE '%x%'
      WHERE a.k = b.k AND b.k = c.k AND (a.s IN ('x', 'y') OR b.n BETWEEN 1 AND 2)
        AND c.d < date '2000-01-01' + interval '1' year
      GROUP BY 1 HAVING sum(b.n) > (SELECT max(n) FROM t) ORDER BY 2 DESC LIMIT 10;

      SELECT CASE WHEN n > 0 THEN substring(s FROM 1 FOR 2) END, extract(year FROM d) FROM t a
      WHERE EXISTS (SELECT FROM t WHERE k = a.k AND s <> a.s) AND k NOT IN (SELECT k FROM t)
        AND n < (SELECT 0.5 * sum(n) FROM t WHERE k = a.k);

      WITH w AS (SELECT k, min(n) AS n FROM t GROUP BY k)
      SELECT k FROM w WHERE n = (SELECT max(n) FROM w) UNION SELECT 1
      """;

  private final Supplier<Transaction> opener;

  public WarmUp(Supplier<Transaction> opener) {
    this.opener = opener;
  }

  @Override
  public void run() {
    try {
      planQueries(new Binder(namespace()));
    } catch (RuntimeException e) {
      LOG.warn("could not warm up the planner", e);
    }
  }

  /** The transaction ends before the planning, during which it would hold back a VACUUM. */
  private Namespace namespace() {
    try (Transaction transaction = opener.get()) {
      Database database =
          transaction.createDatabase(UUID.randomUUID().toString(), CatalogObject.SUPERUSER);
      Schema schema = transaction.schema(database.oid(), "public").orElseThrow();
      transaction.createTable(schema, "t", CatalogObject.SUPERUSER, COLUMNS, Map.of());
      return new Namespace(transaction.frozen(), database, List.of(schema.name()));
    }
  }

  private static void planQueries(Binder binder) {
    for (int round = 0; round < ROUNDS; round++) {
      for (ParsedStatement parsed : Parser.parse(QUERIES)) {
        BoundQuery query = binder.query((Query) parsed.statement(), ParameterTypes.NONE);
        Optimizer.optimize(query.relation(), _ -> STATISTICS)
            .distribute(EXECUTORS, Destination.CLIENT);
      }
    }
  }
}

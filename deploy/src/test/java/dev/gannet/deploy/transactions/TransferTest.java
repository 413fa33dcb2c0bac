package dev.gannet.deploy.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.gannet.deploy.testing.GannetProcess;
import dev.gannet.testing.Endpoint;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Eight clients move money between rows, and two watch the total, while the server is killed again
 * and again.
 */
class TransferTest {
  private static final boolean LONG = Boolean.getBoolean("long");
  private static final int KILLS = LONG ? 20 : 2;
  private static final int WRITERS = 8;
  private static final int ACCOUNTS = 50;
  private static final int OPENING_BALANCE = 1_000;

  /** Enough for checkpoints and compactions to be under way at some of the kills. */
  private static final int MOST_COMMITS_PER_LIFE = LONG ? 150 : 60;

  /** No server lives long enough to repay the optimizing compiler. */
  private static final Map<String, String> QUICK_START =
      Map.of("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");

  /** The accounts, and how many of them the ledger does not explain. */
  private static final String AUDIT =
      """
      SELECT count(*), sum(balance), sum(CASE WHEN balance = %d
          + coalesce((SELECT sum(amount) FROM ledger WHERE payee = a.id), 0)
          - coalesce((SELECT sum(amount) FROM ledger WHERE payer = a.id), 0) THEN 0 ELSE 1 END)
      FROM accounts a\
      """
          .formatted(OPENING_BALANCE);

  private static final String SOUND = ACCOUNTS + " " + ACCOUNTS * OPENING_BALANCE + " 0";

  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final Set<String> inDoubt = ConcurrentHashMap.newKeySet();
  private final AtomicInteger transfers = new AtomicInteger();
  private final AtomicInteger audits = new AtomicInteger();
  private volatile boolean killed;

  @Test
  @Timeout(1_800)
  void noAcknowledgedTransferIsLostAndNoTotalIsWrong(@TempDir Path data) throws Exception {
    Random random = new Random(Long.getLong("seed", 1));
    for (int life = 0; life <= KILLS; life++) {
      try (GannetProcess gannet = GannetProcess.start(data, QUICK_START, "start")) {
        Endpoint server = gannet.awaitReady();
        if (life == 0) {
          server.execute(
              "CREATE TABLE accounts (id integer PRIMARY KEY, balance integer NOT NULL)");
          server.execute(
              "CREATE TABLE ledger (id integer PRIMARY KEY, payer integer, payee integer, amount"
                  + " integer)");
          server.execute(
              "INSERT INTO accounts SELECT i, %d FROM generate_series(1, %d) i"
                  .formatted(OPENING_BALANCE, ACCOUNTS));
        }
        checkLedger(server);
        if (life < KILLS) {
          workUntilKilled(gannet, server, random);
        }
      }
    }
    assertThat(audits.get()).isPositive();
    System.out.printf(
        "%d kills: %d transfers acknowledged, %d in doubt, %d audits%n",
        KILLS, acknowledged.size(), inDoubt.size(), audits.get());
  }

  private void checkLedger(Endpoint server) throws SQLException {
    try (Client client = new Client(server)) {
      client.expect(AUDIT, SOUND);
      Set<String> recorded =
          new HashSet<>(
              Splitter.on(", ")
                  .omitEmptyStrings()
                  .splitToList(client.outcome("SELECT id FROM ledger")));
      assertThat(recorded).containsAll(acknowledged);
      recorded.removeAll(acknowledged);
      assertThat(inDoubt).containsAll(recorded);
    }
  }

  private void workUntilKilled(GannetProcess gannet, Endpoint server, Random random)
      throws Exception {
    killed = false;
    int goal =
        acknowledged.size()
            + MOST_COMMITS_PER_LIFE / 3
            + random.nextInt(2 * MOST_COMMITS_PER_LIFE / 3);
    List<Future<?>> clients = new ArrayList<>();
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (int i = 0; i < WRITERS + 2; i++) {
        Random own = new Random(random.nextLong());
        Client client = new Client(server);
        Runnable step = i < WRITERS ? () -> transfer(client, own) : () -> audit(client, own);
        clients.add(
            threads.submit(
                () -> {
                  try (client) {
                    while (!killed) {
                      step.run();
                    }
                  }
                  return client;
                }));
      }
      while (acknowledged.size() < goal && clients.stream().noneMatch(Future::isDone)) {
        Thread.sleep(3);
      }
      Thread.sleep(random.nextInt(100));
      killed = true;
      gannet.kill();
    }
    for (Future<?> client : clients) {
      client.get();
    }
  }

  private void transfer(Client client, Random random) {
    String id = String.valueOf(transfers.incrementAndGet());
    int payer = 1 + random.nextInt(ACCOUNTS);
    int payee = 1 + random.nextInt(ACCOUNTS);
    int amount = 1 + random.nextInt(100);
    String level =
        switch (random.nextInt(8)) {
          case 0 -> "REPEATABLE READ";
          case 1 -> "SERIALIZABLE";
          default -> "READ COMMITTED";
        };
    boolean prepared =
        Stream.of(
                "BEGIN ISOLATION LEVEL " + level,
                "UPDATE accounts SET balance = balance - %d WHERE id = %d".formatted(amount, payer),
                "UPDATE accounts SET balance = balance + %d WHERE id = %d".formatted(amount, payee),
                "INSERT INTO ledger VALUES (%s, %d, %d, %d)".formatted(id, payer, payee, amount))
            .allMatch(sql -> succeeded(client.outcome(sql), level));
    if (!prepared || random.nextInt(10) == 0) {
      client.outcome("ROLLBACK");
      return;
    }
    String outcome = client.outcome("COMMIT");
    if (succeeded(outcome, level)) {
      acknowledged.add(id);
    } else if (!outcome.equals("error 40001")) {
      inDoubt.add(id);
    }
  }

  /** Only a kill may fail a statement, or else an isolation level that allows it. */
  private boolean succeeded(String outcome, String level) {
    if (outcome.startsWith("error") && !killed) {
      assertThat(outcome).isEqualTo("error 40001");
      assertThat(level).isNotEqualTo("READ COMMITTED");
    }
    return !outcome.startsWith("error");
  }

  private void audit(Client client, Random random) {
    String outcome = client.outcome(AUDIT);
    if (succeeded(outcome, "READ COMMITTED")) {
      assertThat(outcome).isEqualTo(SOUND);
      audits.incrementAndGet();
    }
    if (random.nextInt(10) == 0) {
      succeeded(client.outcome("VACUUM accounts, ledger"), "READ COMMITTED");
    }
    LockSupport.parkNanos(random.nextInt(200_000_000));
  }
}

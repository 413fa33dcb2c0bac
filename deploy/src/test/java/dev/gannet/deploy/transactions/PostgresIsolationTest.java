package dev.gannet.deploy.transactions;

import dev.gannet.testing.Endpoint;
import dev.gannet.testing.Postgres;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;

/** Keeps the contract's expectations true. */
class PostgresIsolationTest extends IsolationContract {
  @AutoClose private Postgres postgres;

  @BeforeAll
  void start() throws IOException {
    postgres = Postgres.start();
  }

  @Override
  Endpoint first() {
    return postgres.endpoint();
  }

  @Override
  Endpoint second() {
    return postgres.endpoint();
  }
}
